"""An overlay's aspects are used as a game's own are, by those who may know them."""

import re

import pytest

from rules.play.effects import AdjustPool
from rules.refusals import Invalid
from rules.sheets import Sight
from tests.overlays.additions import overlaid
from tests.overlays.tables import FATE, Exchange, rules_of, table_of

ASPECTS = """
[[sections]]
key = "bonds"
[[sections.fields]]
kind = "list"
key = "debts"
aspect = true
columns = [{ kind = "text", key = "text" }, { kind = "tick", key = "paid", closes = true }]
[[sections]]
key = "fates"
fields = [
    { kind = "text", key = "oath", aspect = true, on_card = true },
    { kind = "text", key = "shame", aspect = true, seen_by = "owner" },
    { kind = "text", key = "curse", aspect = true, seen_by = "gm" },
    { kind = "slots", key = "scars", aspect = true, slots = [{ key = "old" }] },
]
"""
WRITTEN = {"oath": "Sworn", "shame": "Fled", "curse": "Doomed", "scars": {"old": {"text": "Burnt"}}}
DEBTS = [{"id": "a", "text": "Owes"}, {"id": "b", "text": "Owed", "paid": True}]
OPEN = {"ada.oath.": "Sworn", "ada.debts.a": "Owes", "ada.scars.old": "Burnt"}
WITH_ASPECTS = [*FATE, "fatebr", "squad"]


def table_for(system, sight):
    rules = rules_of(system, ASPECTS)
    return rules, table_of(
        rules, is_gm=sight == Sight.GM, sights={"ada": sight}, ada=WRITTEN | {"debts": DEBTS}
    )


@pytest.mark.parametrize("system", WITH_ASPECTS)
@pytest.mark.parametrize("sight", [Sight.OWNER, Sight.GM])
def test_a_character_invokes_all_of_its_own_but_the_gms_secret(system, sight):
    rules, table = table_for(system, sight)
    move, face, given = ("check", 2, {"difficulty": 9}) if system == "squad" else ("test", 0, {"skill": "x"})
    for ref, text in OPEN.items():
        roll = Exchange(rules, table, "ada", move, face, **given)
        invoke = next(each for each in next(roll.move.prompts(table)).options if each.key == "invoke")
        offered = {each for each in invoke.inputs[0].choices if "implicit" not in each}
        assert offered == {*OPEN, "ada.shame."}
        [told] = roll.say("invoke", aspect=ref).move.report(table).rolls
        assert (told["total"], told["modifiers"][-1]["label"]) == (2, text)


@pytest.mark.parametrize("system", WITH_ASPECTS)
@pytest.mark.parametrize(
    ("sight", "secrets"), [(Sight.SHEET, []), (Sight.OWNER, ["Fled"]), (Sight.GM, ["Fled", "Doomed"])]
)
def test_a_secret_aspect_is_read_only_by_those_who_see_its_field(system, sight, secrets):
    _rules, table = table_for(system, sight)
    assert {each.text for each in table.aspects(None) if each.text} == {*OPEN.values(), *secrets}


@pytest.mark.parametrize("system", [*FATE, "fatebr"])
@pytest.mark.parametrize(("ref", "logged"), [*OPEN.items(), ("ada.shame.", "")])
def test_a_compel_pays_and_logs_no_secret(system, ref, logged):
    rules, table = table_for(system, Sight.GM)
    words = {"trouble" if system == "fatebr" else "text": "Oh no"}
    compel = Exchange(rules, table, None, "compel", 0, aspect=ref, **words).say("accept")
    paid = [(each.who, each.by, each.about) for each in compel.play.effects if isinstance(each, AdjustPool)]
    assert paid == [("ada", 1, logged)]


@pytest.mark.parametrize("system", ["werewolf", "roll-under"])
def test_a_game_without_aspects_says_so(system):
    with pytest.raises(Invalid, match="This game has no aspects"):
        rules_of(system, ASPECTS)


def test_the_card_shows_each_once_and_keeps_secrets(db):
    game = overlaid("fate-condensed", ASPECTS)
    cast = game.cast
    game.iara.run_by(cast.gm).write(**WRITTEN)
    for person, texts in (cast.owner, ["Sworn", "Burnt", "Fled"]), (cast.other, ["Sworn", "Burnt"]):
        page = person.pages.get(cast.table).text
        shown = [text for text in ("Sworn", "Burnt", "Fled", "Doomed") if text in page]
        assert shown == texts
        assert [len(re.findall(f">{text}</(?:span|b)>", page)) for text in texts] == [1] * len(texts)
