"""A definition that does not hold together is refused with its place. One that is taken can be played."""

import os
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from rules.defined import DefinedGame
from rules.defined.tryout import Tryout
from rules.definitions import file, limits
from rules.definitions.checked import CheckedGame
from rules.play import Moment
from rules.refusals import Invalid, Refusal
from rules.sheets import Sight
from tests.definitions.samples import CELLARS, VALUES, changed, spots

BODY, STORY, SAVE = "sections.body.fields", "sections.story.fields", "rolls.save"
HP = '"3 + str.worth"'
FAULTS = [
    ('{ en = "Cellars", pt-BR = "Porões", ru = "Подвалы" }', '{ en = "" }', "name", "empty"),
    ('used_for = "npc"', 'used_for = "pc"', "sheets", "so do NPCs"),
    ('sheets = ["hero"]', 'sheets = ["heroes"]', "sections.story.sheets", "hero, monster"),
    ('key = "hp"', 'key = "Hit Points"', f"{BODY}.Hit Points.key", "small letters"),
    ('key = "hp"', 'key = "and"', f"{BODY}.and.key", "small letters"),
    ('key = "past"', 'key = "hp"', f"{STORY}.hp.key", "is taken"),
    ('key = "past"', 'key = "notes"', f"{STORY}.notes.key", "is taken"),
    ('key = "past"', 'key = "extra_1"', f"{STORY}.extra_1.key", "is taken"),
    ('key = "past"', 'key = "dex"', f"{BODY}.stats.traits.dex.key", "is taken"),
    (HP, '"hp"', f"{BODY}.hp", "circle: hp → hp"),
    ('"floor((value - 10) / 2)"', '"hp.max"', f"{BODY}.stats", "circle: stats → hp → stats"),
    (HP, '"curse"', f"{BODY}.hp.maximum", "Nothing is called “curse”"),  # on a monster's sheet
    (HP, '"target.str"', f"{BODY}.hp.maximum", "Nothing is called"),
    ("low = 0 #", "low = 19 #", f"{BODY}.stats.low", "above the highest"),
    ("start = 10", "start = 19", f"{BODY}.stats.start", "from 0 to 18"),
    ("boxes = 6", "boxes = 51", f"{STORY}.doom.boxes", "50 boxes"),
    ('key = "d",', 'key = "deep",', f"{BODY}.health.marks.deep.key", "one letter"),
    ('"text", key = "name"', '"tick", key = "name"', f"{BODY}.gear.columns", "must be a text"),
    ("damage = 8", "damage = 7", f"{BODY}.gear.samples.1.damage", "listed values"),
    ('key = "torch"', 'key = "torch", start = 7', f"{STORY}.torch.start", "4, 6, 8"),
    ('key = "hungry"', 'key = "hungry", folded = true', f"{STORY}.hungry.folded", "no meaning"),
    ('key = "hungry"', 'key = "hungry", closes = true', f"{STORY}.hungry.closes", "no meaning"),
    ('key = "curse"', 'key = "curse", per_box = 1', f"{STORY}.curse.per_box", "drawn as boxes"),
    ("points = 33", 'points = "curse"', "creation.1", "only the GM sees"),
    ('"stats"\nlow = 3', '"gear"\nlow = 3', "creation.2.column", "protects"),
    ('among = ["stats"]', 'among = ["past"]', f"{SAVE}.inputs.stat.among", "not one of"),
    ("sides = 20", "sides = 101", f"{SAVE}.dice.die.sides", "from 1 to 100"),
    ("sides = 20", 'sides = "total"', f"{SAVE}.dice.die.count", "circle"),
    ("sides = 20", 'sides = "20 + push"', f"{SAVE}.dice.die", "until the dice have fallen"),
    ("total <= stat", "total <= target.str", f"{SAVE}.outcomes.pass.when", "Nothing is called"),
    ("outcome = 'fail'", "outcome = 'miss'", f"{SAVE}.options.push.when", "pass, fail"),
    ('pay = "stress"', 'pay = "armour"', f"{SAVE}.options.push.pay", "hp, stress"),
    ('timing = "after"\n  when = "outcome = \'fail\'"', "", f"{SAVE}.options.push.reroll", "no meaning"),
    ('"hungry", to = true', '"trade", to = 1', f"{SAVE}.outcomes.fail.effects.1.to", "word in quotes"),
    ('do = "set",', 'do = "set", on = "target",', f"{SAVE}.outcomes.fail.effects.1.on", "no target"),
    ('harm = "damage"', 'harm = "fire"', "rolls.attack.effects.1.harm", "damage"),
    ('{ field = "hp" }', '{ field = "armour" }', "harm.damage.steps.1.field", "not one of"),
    ('roll = "save"', 'roll = "attack"', "harm.damage.steps.2.effects.1.roll", "needs a target"),
    ("inputs = { stat", "inputs = { stats", "harm.damage.steps.2.effects.1.inputs", "not one of: stat"),
    ('mark = "d"', 'mark = "x"', "harm.damage.effects.1.mark", "d, l"),
    ('"scene"\nfield = "hp"', '"scene"\nfield = "gear"', "resets.1.field", "not one of"),
    ('initiative = "dex"', 'initiative = "speed"', "turns.initiative", "Nothing is called"),
]


@pytest.mark.parametrize(("old", "new", "place", "said"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_refused_with_its_place(old, new, place, said):
    with pytest.raises(Invalid) as caught:
        CheckedGame(file.read(CELLARS.replace(old, new)))
    assert caught.value.field == place
    assert said in str(caught.value)


def with_derived(formulas):
    data = file.as_data(file.read(CELLARS))
    fields = [{"kind": "derived", "key": f"n{at}", "formula": each} for at, each in enumerate(formulas)]
    return file.from_data(data | {"sections": [*data["sections"], {"key": "more", "fields": fields}]})


@pytest.mark.parametrize(
    ("formulas", "said"),
    [
        (["1"] * limits.FIELDS, "200 fields"),
        (["1", *(f"n{at} + n{at}" for at in range(limits.CHAIN + 1))], "20 in a row"),
        (["sum(gear, protects / 3 + damage / 7)"] * 30, "take too long"),
    ],
)
def test_a_game_past_its_limits_is_refused(formulas, said):
    with pytest.raises(Invalid, match=said):
        CheckedGame(with_derived(formulas))


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"do": "harm", "harm": "damage", "amount": 1}, "60 effects"),
        ({"do": "adjust", "field": "hp", "by": "sum(gear, protects / 3 + damage / 7)"}, "take too long"),
    ],
)
def test_a_roll_is_held_to_its_limits_however_often_it_says_the_same(effect, said):
    data = file.as_data(file.read(CELLARS))
    data["rolls"][0]["effects"] = [effect] * limits.PARTS
    with pytest.raises(Invalid, match=said):
        CheckedGame(file.from_data(data))


def test_a_value_is_as_secret_as_what_it_is_made_from():
    secret = '{ kind = "derived", key = "luck", formula = "str - curse" }, { kind = "tick"'
    hero = CheckedGame(file.read(CELLARS.replace('{ kind = "tick"', secret))).sheets["hero"]
    assert (hero.sight("luck"), hero.sight("armour")) == (Sight.GM, Sight.SHEET)


class SeededDice:
    def __init__(self, random):
        self.roll = random.choice


def filled_in(game, npc):
    """With a ready-made row in each list that has one."""
    sheet, ids = game.sheet({}, {}, npc=npc), count()
    for field in sheet.fields.values():
        for name in list(getattr(field, "samples", ()))[:1]:
            sheet = sheet.with_value(field, field.with_row([], f"r{next(ids)}", {field.columns[0].key: name}))
    return sheet


def play(game, dice):
    for npc in False, True:
        sheet = filled_in(game, npc)
        for key, field in sheet.fields.items():
            assert field.describe(Sight.GM)["key"] == key
            field.parts(sheet[key])
        game.review(sheet)
        for key in game.rolls:
            trial = Tryout(game, key, sheet.stored, npc=npc)
            with suppress(Refusal):
                given = {each.key: each.default for each in trial.inputs}
                trial.odds(given)
                trial.roll(given, dice)
            for moment in Moment:
                list(game.chores(trial.table, moment, trial.actor))
            game.initiative(trial.actor, {})
    for rule in game.rules:
        with suppress(Refusal):
            rule.calculate({each.key: 1 for each in rule.inputs if each.required}, {}, dice)
    game.topics({})


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GAMES", "3"))))
def test_random_changes_are_refused_or_can_be_played(seed):
    random, game, played = Random(seed), file.read(CELLARS), 0
    own = [holder[name] for holder, name in spots(file.as_data(game)) if isinstance(holder[name], str)]
    for _ in range(40):
        other = changed(game, random, [*VALUES, *own, *re.findall(r"[\w.]+", " ".join(own))])
        try:
            CheckedGame(other)
        except Invalid as refusal:
            assert refusal.field  # noqa: PT017
            continue
        game, played = other, played + 1
        play(DefinedGame(file.write(game)), SeededDice(random))
    assert played > 5
