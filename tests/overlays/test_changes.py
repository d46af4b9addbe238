"""What follows in play when an overlay hides, renames or loses something."""

import pytest
from django.utils import translation

from campaigns import actions as campaigns
from rules.overlays import empty_overlay
from rules.refusals import Invalid
from rules.sheets import Sight
from rules.systems import SYSTEMS
from tests.overlays.additions import overlaid
from tests.overlays.tables import MORE, Exchange, inputs_of, rules_of, table_of

GRIT = '[[built_in]]\nkey = "fate_points"\nlabel = "Grit"\n'


def hiding(*keys):
    return "".join(f'[[built_in]]\nkey = "{key}_stress"\nhidden = true\n' for key in keys)


@pytest.mark.parametrize("system", ["fate-core", "fatebr", "squad"])
@pytest.mark.parametrize(
    ("more", "dealt"),
    [
        (hiding("mental"), ["physical"]),
        (hiding("physical"), ["mental"]),
        (hiding("physical", "mental"), ["physical", "mental"]),
        (MORE + hiding("mental"), ["physical", "mental"]),  # the Ward stands in
    ],
    ids=["mental", "physical", "both", "stand-in"],
)
def test_no_attack_deals_the_harm_of_a_hidden_track(system, more, dealt):
    rules = rules_of(system, more)
    harm = inputs_of(rules, table_of(rules), "ada", "attack")["harm"]
    assert ([each for each in harm.choices if each != "taint"], harm.default) == (dealt, dealt[0])


@pytest.mark.parametrize(("system", "gone"), [("fate-core", "mental"), ("fatebr", "social")])
def test_a_kind_of_conflict_goes_with_its_track_and_keeps_its_name(system, gone):
    rules = rules_of(system, hiding("mental"))
    kind = rules.conflict_inputs(rules.options({}))[0]
    assert (list(kind.choices), kind.show(gone)) == (["physical"], f"{gone.title()} conflict")


def test_old_rolls_read_as_they_did_once_the_overlay_is_gone(db, dice):
    game = overlaid("fate-core").with_dice(dice)
    game.open_scene("Roof", game.captain)
    attack = game.iara.move("attack", 4, target=game.captain.id, skill="sorcery", harm="taint")
    attack.say(game.captain, "roll", 1, skill="scrying")
    dice(6)
    game.iara.move("cast")

    def read():
        told, feed = attack.seen_by(game.cast.gm), [each["data"] for each in game.cast.gm.feed()]
        labels = {each.get(key) for each in feed for key in ("trait_label", "reason_label")}
        return told["rolls"], told["lines"], labels

    before = read()
    campaigns.save_game(game.cast.gm.member, empty_overlay(SYSTEMS["fate-core"]))
    assert read() == before
    assert before[1] == ["Taint 3"]
    assert {"Sorcery", "Cast a spell"} <= before[2]


@pytest.mark.parametrize(("language", "accept"), [("en", "Accept"), ("pt-br", "Aceitar"), ("ru", "Принять")])
def test_headings_and_prices_have_the_new_name_of_fate_points(language, accept):
    rules = rules_of("fate-core", GRIT)
    table = table_of(rules, ada={"trouble": "In debt"})
    with translation.override(language):
        compel = Exchange(rules, table, None, "compel", 0, aspect="ada.trouble.", text="They call")
        assert compel.options["accept"].label == f"{accept} · Grit +1"
        assert compel.options["refuse"].label.endswith(" · Grit −1")
        assert str(rules.move("compel").group) == "Grit"


def test_a_face_does_not_tell_how_many_hits_an_added_track_takes():
    foe = table_of(rules_of("fate-core"), foe={"taint": [True]})["foe"]
    assert foe.sheet.seen(Sight.FACE)["taint"] == [True]


@pytest.mark.parametrize(
    ("stored", "on_card"),
    [
        ({}, {"arts", "mana", "taint"}),
        ({"nameless": "1", "taint": [False], "arts": {"sorcery": 0}}, set()),
        ({"mob": 3, "taint": [True], "arts": {"sorcery": 1}}, {"arts", "taint"}),
    ],
)
def test_a_nameless_npcs_card_has_only_the_additions_that_are_in_use(stored, on_card):
    fields = table_of(rules_of("fate-core"), foe=stored)["foe"].sheet.fields
    assert {key for key in ("arts", "mana", "taint") if fields[key].on_card} == on_card


def test_an_entry_about_what_the_game_lacks_can_be_deleted():
    with pytest.raises(Invalid, match=r"“mental_stress”, which Fate Accelerated does not have\. Delete"):
        rules_of("fate-accelerated", hiding("mental"))


def test_an_added_roll_stands_under_the_games_own_heading(db):
    game = overlaid("fate-core", GRIT)
    menu = game.cast.owner.pages.get(f"/characters/{game.iara.id}/moves/").text
    assert [menu.count(f'aria-label="{each}"') for each in ("Act", "Grit", "Fate points")] == [1, 1, 0]
