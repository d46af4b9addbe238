import difflib
from random import Random

import pytest

from rules.definitions import file
from rules.starters import STARTERS
from tests.definitions.samples import CELLARS, TEXTS, changed

GAME = file.read(CELLARS)


def difference(change):
    data = file.as_data(GAME)
    change(data)
    lines = difflib.ndiff(CELLARS.splitlines(), file.write(file.from_data(data), CELLARS).splitlines())
    return [line for line in lines if line[0] in "+-" and line[1:].strip()]


def fields(data):
    return data["sections"][0]["fields"]


@pytest.mark.parametrize("seed", range(6))
def test_what_is_written_reads_the_same(seed):
    random, game, text = Random(seed), GAME, CELLARS
    for _ in range(12):
        for _ in range(random.randint(1, 3)):
            game = changed(game, random)
        text = file.write(game, text)
        assert file.read(text) == game
    assert file.read(file.write(game)) == game


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_can_be_written_afresh_or_over_another(key):
    game = STARTERS[key].game
    assert file.read(file.write(game)) == file.read(file.write(game, CELLARS)) == game


@pytest.mark.parametrize("text", TEXTS)
def test_any_text_is_written_as_it_is(text):
    game = file.from_data({"format": 1, "name": {"en": text}, "summary": text, "notice": f"\n{text}"})
    assert file.read(file.decode(file.write(game).encode())) == game


def test_a_new_file_is_laid_out_for_reading():
    traits = [{"key": "str", "label": "Strength"}, {"key": "dex"}]
    stats = {"traits": traits, "high": 10, "key": "stats", "kind": "ratings"}
    data = {
        "format": 1,
        "name": "Tiny",
        "summary": "One.\nTwo.",
        "sections": [{"key": "a", "fields": [stats]}],
    }
    assert file.write(file.from_data(data)).splitlines() == [
        *("format = 1", 'name = "Tiny"', 'summary = """', "One.", 'Two."""'),
        *("", "[[sections]]", 'key = "a"'),
        *("", "[[sections.fields]]", 'kind = "ratings"', 'key = "stats"'),
        *("traits = [", '  { key = "str", label = "Strength" },', '  { key = "dex" },', "]"),
    ]


def test_an_unchanged_game_keeps_its_file():
    assert file.write(GAME, CELLARS) == CELLARS


def test_a_changed_value_keeps_its_comment():
    assert difference(lambda data: fields(data)[1].update(maximum=6)) == [
        '- maximum = "3 + str.worth" # never much',
        "+ maximum = 6 # never much",
    ]


def test_a_list_changes_only_in_the_row_that_changed():
    assert difference(lambda data: fields(data)[0]["traits"].append({"key": "luck"})) == [
        '+   { key = "luck" },'
    ]


def test_a_language_written_with_a_dot_stays_so():
    assert difference(lambda data: data["summary"].update(pt="Desça.")) == ['+ summary.pt = "Desça."']


def test_a_comment_moves_and_goes_with_its_part():
    data = file.as_data(GAME)
    data["rolls"].reverse()
    del fields(data)[1]
    text = file.write(file.from_data(data), CELLARS)
    assert 0 < text.index('# No roll to hit.\n[[rolls]]\nkey = "attack"') < text.index("# Roll under.")
    assert "Hit points come back" not in text
    assert text.endswith("# The end.\n")


def test_a_default_that_was_typed_goes_when_the_kind_changes():
    data = file.as_data(GAME)
    fields(data)[0] = {"kind": "text", "key": "stats"}
    game = file.from_data(data)
    assert file.read(file.write(game, CELLARS)) == game
