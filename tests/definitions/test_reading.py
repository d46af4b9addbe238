import datetime
from random import Random

import pytest

from rules.definitions import file, limits
from rules.definitions.checked import CheckedGame
from rules.refusals import Invalid
from tests.definitions.samples import CELLARS, VALUES, mutate

START = 'format = 1\nname = "Tiny"\n'


def refusal(text):
    with pytest.raises(Invalid) as caught:
        CheckedGame(file.read(file.decode(text if isinstance(text, bytes) else text.encode())))
    return file.with_place(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_bom_and_line_ends_change_nothing(encoding, line_end):
    assert file.decode(CELLARS.replace("\n", line_end).encode(encoding)) == CELLARS


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (START.encode("utf-16"), "Line 1: This is not text in UTF-8"),
        (START.encode("utf-16-le"), "Line 1: This is not text in UTF-8"),
        (f'{START}summary = "Porões"'.encode("cp1252"), "Line 3: This is not text in UTF-8"),
        (b"#" * (limits.FILE_BYTES + 1), "200 kB at most"),
    ],
    ids=range(6),
)
def test_what_is_not_a_text_is_refused_with_the_cause(data, said):
    assert said in str(refusal(data))


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("summary = Words", "straight quotes"),
        ("summary = “Words”", "straight quotes"),
        ('summary = "Words\nnotice = ""', "closing quote"),
        ('summary = """Words\n\nnotice = ""\n', "closing quote"),
        ('summary = "C:\\games"', "backslash"),
        ('summary = "\\ud800"', "cannot be read"),
        ('summary = { en = "a", }', "no comma at its end"),
        ('summary = { ру = "a" }', "goes in quotes"),
        ("```", "Remove the lines"),
        ('summary =\xa0"Words"', "special space"),
        ('name = "Again"', "already"),
        ("sheets = [{ key = 'a' } { key = 'b' }]", "comma"),
        ("sheets = [\n{ key = 'a' },\n", "sheets = ["),
        ("summary = " + "[" * 90_000, "20 deep"),
        ("a." * 90_000 + "a = 1", "20 deep"),
        ("[" + "'a' . " * 30_000 + "a]", "20 deep"),
        ("summary = " + "9" * 90_000, "too long"),
        ('summary = "' + '\\"' * 90_000, "closing quote"),
    ],
    ids=range(18),
)
def test_broken_toml_is_refused_with_its_line(rest, said):
    sentence = str(refusal(START + rest))
    assert sentence.startswith("Line 3: ")
    assert said in sentence
    assert len(sentence) < 250


@pytest.mark.parametrize(
    ("old", "new", "place", "said"),
    [
        ("format = 1", "", "format", "format = 1"),
        ("format = 1", "format = 2\nmagic = 1", "format", "newer Destino"),
        ("format = 1", "format = 0", "format", "must be 1"),
        ("format = 1", 'format = "1"', "format", "a whole number"),
        ("pt-BR =", "Portuguese =", "name.Portuguese", "code of a language"),
        ('"Cellars"', '"\\u0000"', "name.en", "cannot be stored"),
        ('"Cellars"', f'"{"x" * 101}"', "name.en", "100 characters"),
        ("maximum =", "maximun =", "sections.body.fields.hp.maximun", "Did you mean “maximum”?"),
        ('"3 + str.worth"', "1.5", "sections.body.fields.hp.maximum", "a whole number or a text"),
        ('"3 + str.worth"', "2026-01-01", "sections.body.fields.hp.maximum", "a whole number"),
        ('"3 + str.worth"', "0x" + "f" * 99, "sections.body.fields.hp.maximum", "to 1000000"),
        ('"3 + str.worth"', '"3 + strr"', "sections.body.fields.hp.maximum", "Did you mean “str”?"),
        ('kind = "pool"', 'kind = "Pool"', "sections.body.fields.hp.kind", "Did you mean “pool”?"),
        ('kind = "pool"', "", "sections.body.fields.hp.kind", "one of: text, number"),
        ('key = "hp"', "", "sections.body.fields.2.key", "missing"),
        ("on_card = true", "on_card = 1", "sections.body.fields.hp.on_card", "true or false"),
        ("high = 18", "high = true", "sections.body.fields.stats.high", "a whole number"),
        ('["Hurt", "Down"]', "[]", "sections.body.fields.health.levels", "empty"),
        ('["Hurt", "Down"]', str(["a"] * 21), "sections.body.fields.health.levels", "20"),
        ("[12, 5]", "[12]", "tables.nerve.rows.2", "a pair"),
        ("[[resets]]", "[resets]", "resets", "[[ ]]"),
        ('at = "scene"', 'at = "scenes"', "resets.1.at", "Did you mean “scene”?"),
        ('do = "take_out"', 'do = "kill"', "harm.damage.effects.2.do", "take_out"),
    ],
    ids=range(23),
)
def test_a_wrong_value_is_refused_with_its_place(old, new, place, said):
    refused = refusal(CELLARS.replace(old, new))
    assert refused.field == place
    assert str(refused).startswith(f"At {place}: ")
    assert said in str(refused)


def test_any_data_is_a_game_or_is_refused_with_a_sentence_that_can_be_sent():
    random, game, refused = Random(1), file.read(CELLARS), []
    odd = [
        None,
        1.5,
        float("nan"),
        10**5000,
        datetime.date(2026, 1, 1),
        "\0",
        "\ud800",
        {"\ud800": 1},
        {1: 2},
    ]
    for _ in range(300):
        data = file.as_data(game)
        mutate(data, random, [*VALUES, *odd, *odd, [[[]]], {"en\n": "a"}])
        try:
            file.from_data(data)
        except Invalid as error:
            refused.append(error)
    assert 100 < len(refused) < 300
    assert all(each.field and f"{each.field}{each}".isprintable() for each in refused)
