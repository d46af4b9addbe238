"""The forms say exactly what the file says."""

import pytest
from django.http import QueryDict
from django.utils import translation
from msgspec import structs

from destino.editor import changes
from destino.editor.attributes import attributes_of
from destino.editor.forms import PartForm
from destino.editor.keys import key_from
from destino.editor.lines import origins
from destino.editor.offers import ICONS, OFFERS, offers_for
from destino.editor.outline import Line
from destino.editor.places import Placed, part_at
from destino.editor.wording import WORDING, wording_of
from destino.web.tags import icon
from rules.definitions import file
from rules.definitions.checks import is_key
from rules.definitions.fields import Clock
from rules.definitions.game import BuiltIn
from rules.definitions.parts import Named
from rules.starters import STARTERS
from tests.editor.conftest import GAME
from tests.overlays.additions import text_for

STATS, GEAR = "sections.main.fields.stats", "sections.pack.fields.gear"


def all_that_can_be_added(placed):
    yield placed
    for holder in placed.holders.values():
        offered = [holder.new(each.part(placed)) for each in offers_for(holder).values()]
        for each in offered if holder.is_list else holder.placed:
            yield from all_that_can_be_added(each)


GAMES = [GAME, text_for("fate-core"), text_for("werewolf")]
EVERY_KIND = [each for game in map(file.read, GAMES) for each in all_that_can_be_added(Placed(game))]


def kinds_within(kind):
    return {kind}.union(*(kinds_within(each) for held in attributes_of(kind).values() for each in held.kinds))


def test_every_kind_of_part_can_be_added():
    assert {type(each.part) for each in EVERY_KIND} == kinds_within(type(EVERY_KIND[0].part))


@pytest.mark.parametrize(
    "kind", {type(each.part): None for each in EVERY_KIND}, ids=lambda kind: kind.__name__
)
def test_every_attribute_has_a_control_a_label_and_a_hint(kind):
    of_kind = [each for each in EVERY_KIND if type(each.part) is kind]
    settable = {name for each in of_kind for name in [*PartForm(each).names, *each.holders]}
    with_one_value = {"format", "base"}
    # Refused wherever these kinds can stand.
    meaningless = {"fields": {"folded"}, "inputs": {"on_card", "seen_by", "set_by"}}
    only_in = {each.holder.attribute.name for each in of_kind if each.holder}
    left_out = meaningless.get(only_in.pop(), set()) if len(only_in) == 1 else set()
    # A clock takes no hits, and a built-in part is chosen by its line in the outline.
    left_out |= {Clock: {"hits"}, BuiltIn: {"part", "key"}}.get(kind, set())
    assert settable == {each.name for each in structs.fields(kind)} - with_one_value - left_out
    for name, attribute in attributes_of(kind).items():
        wording = wording_of(kind)[name]
        assert wording.label, name
        assert wording.hint, name
        assert set(wording.choices) == set(attribute.values), name


def test_every_kind_has_an_icon_that_exists():
    for name in {each.icon for each in OFFERS} | set(ICONS.values()):
        assert icon(name).startswith("<svg")


def test_the_wording_has_nothing_that_the_structs_lack():
    for kind, wordings in WORDING.items():
        assert set(wordings) <= set(attributes_of(kind)), kind


def test_the_form_of_every_new_part_is_drawn_and_answered(editor):
    shown = {}
    for placed in Placed(editor.draft.rules.game).walk():
        for holder in placed.holders.values():
            for key in offers_for(holder) if holder.is_list else ():
                shown.setdefault((holder.attribute.name, key), holder.place)
    for (_list, key), place in shown.items():
        assert editor.attempt(place, key, label="New").status_code in (200, 400), (place, key)
    assert len(shown) > 40


def test_sending_a_form_untouched_changes_nothing(editor):
    for placed in Placed(editor.draft.rules.game).walk():
        editor.send(placed.place)
        assert not editor.draft.has_changes, placed.place


@pytest.mark.parametrize("key", STARTERS)
def test_all_that_a_starter_says_reads_back_from_its_controls(key):
    for placed in Placed(STARTERS[key].game).walk():
        assert Line(placed).title
        assert "{" not in Line(placed).summary
        for box in PartForm(placed).boxes():
            control = box.control
            read = control.read(box.text, control.value, box.language)
            assert read == control.value or sorted(read) == sorted(control.value), (placed.place, box.name)


def read(place, **typed):
    sent = QueryDict(mutable=True)
    sent.update({name.replace("__", "-"): text for name, text in typed.items()})
    return PartForm(part_at(file.read(GAME), place)).read(sent, {}, {}).part


def test_one_language_is_edited_and_the_rest_stay():
    assert read(STATS, label="Abilities").label == {"en": "Abilities", "de": "Werte", "pt-BR": "Atributos"}
    assert read(STATS, label__pt__br="", label__ru="Черты").label == {
        "en": "Stats",
        "de": "Werte",
        "ru": "Черты",
    }
    assert read("rolls.act", label__ru="Действие").label == {"en": "Act", "ru": "Действие"}
    with translation.override("ru"):
        assert read(STATS, label="Stats").label.keys() == {"en", "de", "pt-BR"}
        assert read(STATS, label="Черты").label["en"] == "Stats"


def test_traits_keep_their_keys_and_translations():
    might, wits, luck = read(STATS, traits="Might\nWits, Luck").traits
    assert (might, luck) == (Named("str", "Might"), Named("luck", "Luck"))
    assert read(STATS, traits="Wits, Strength", traits__ru="\nУм").traits == (wits, Named("str", "Strength"))
    assert read(STATS, traits__ru="\nРазум").traits[1].label == {"en": "Wits", "ru": "Разум"}
    assert read(STATS, traits__ru="Сила\nУм").traits[0].label == {"en": "Strength", "ru": "Сила"}


@pytest.mark.parametrize(
    ("after", "found"),
    [
        ("Might Cunning Heart", [0, 1, 2]),
        ("Luck Strength Wits Heart", [None, 0, 1, 2]),
        ("Heart Wit Strength", [2, 1, 0]),
        ("Strength Heart Luck", [0, 2, None]),
        ("Strength Strength", [0, 1]),
    ],
)
def test_which_old_line_each_new_one_is(after, found):
    assert origins(["Strength", "Wits", "Heart"], after.split()) == found


def test_rows_are_typed_with_bars():
    samples = read(GEAR, samples="Sword | d8\nCoat | | +", samples__ru="Меч").samples
    assert samples == ({"name": {"en": "Sword", "ru": "Меч"}, "die": 8}, {"name": "Coat", "worn": True})


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Hit points", "hit_points"),
        ("Força!", "força"),
        ("Сила воли", "сила_воли"),
        ("10+", "n10"),
        ("And", "and_2"),
        ("★", "n"),
        ("Luck", "luck_2"),
        ("Extra lives", "extralives"),
        ("İ" * 100, "i_i_i_i_i_i_i_i_i_i_i_i_i"),
    ],
)
def test_keys_are_made_from_labels(label, key):
    assert key_from(label, ["luck"]) == key
    assert is_key(key)


def test_a_first_type_of_sheet_leaves_characters_theirs():
    assert [each.key for each in changes.list_to_add_to(file.read(GAME), "sheets").parts] == ["character"]
