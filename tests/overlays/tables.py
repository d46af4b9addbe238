"""An overlay's rules at a table of plain values, with no database."""

from dataclasses import replace
from functools import cache

from rules import storage
from rules.dice import GivenDice
from rules.inputs import clean_all, clean_leniently
from rules.play import Actor, Play, Table
from rules.play.effects import Write
from rules.sheets import Sight
from rules.systems import rules_from
from tests.overlays.additions import text_for

FATE = ["fate-core", "fate-accelerated", "fate-condensed"]
MORE = """
[[sections]]
key = "mind"
sheets = ["character"]
fields = [
    { kind = "number", key = "psi", label = "Psionics" },
    { kind = "number", key = "credits", rolled = false },
    { kind = "number", key = "doom", seen_by = "gm" },
    { kind = "track", key = "shield", label = "Ward", boxes = 2, hits = "any" },
]
"""
SHIP = {"sheet_type": "ship", "systems": {"guns": 2, "engines": 1}}
HERO = {"psi": 3, "credits": 7, "doom": 4, "arts": {"sorcery": 2}}


@cache
def rules_of(system, more=MORE):
    return rules_from(text_for(system, more), system)


def table_of(rules, *, is_gm=True, sights=None, dials=None, **stored):
    """Ada, the ship Kestrel and a Foe. `sights` are the reader's, where it is not the GM's."""
    options = rules.options(dials or {})

    def actor(number, key, values):
        sheet = rules.sheet(values, options, npc=key == "foe")
        made = Actor(
            key, number, key.title(), lambda: sheet, is_npc=key == "foe", player="" if key == "foe" else key
        )
        return replace(made, sight=(sights or {}).get(key, Sight.GM))

    sheets = {"ada": HERO, "kestrel": SHIP, "foe": {}} | stored
    actors = {key: actor(number, key, values) for number, (key, values) in enumerate(sheets.items(), 1)}
    of_the_game = {key: getattr(rules, key) for key in ("has_shared_sheets", "idle_fields", "renamed_fields")}
    return Table(options, actors, rules.term, is_gm=is_gm, **of_the_game)


def inputs_of(rules, table, who, move):
    return {each.key: each for each in rules.move(move).inputs(table, table[who])}


def odds_of(rules, table, who, move, **given):
    chosen, actor = rules.move(move), table[who]
    return chosen.odds(table, actor, clean_leniently(chosen.inputs(table, actor), given))


class Same(GivenDice):
    """Every die shows this face."""

    def __init__(self, face):
        super().__init__([face] * 200)


class Exchange:
    """Its effects are gathered, and never carried out. Its state goes through storage at each step."""

    def __init__(self, rules, table, who, move, face, **given):
        chosen, self.table, self.play = rules.move(move), table, Play(table, Same(face))
        actor = table.actors.get(who)
        self._keep(chosen.start(self.play, actor, clean_all(chosen.inputs(table, actor), given)))

    def _keep(self, move):
        self.move = storage.load(storage.dump(move), type(move))

    @property
    def options(self):
        return {each.key: each for prompt in self.move.prompts(self.table) for each in prompt.options}

    def say(self, option, face=None, **given):
        self.play.dice = self.play.dice if face is None else Same(face)
        self.move.answer(self.play, self.options[option], given)
        self._keep(self.move)
        return self

    def told(self, table=None):
        return repr(self.move.report(table or self.table))

    @property
    def written(self):
        return {each.field: each.parts for each in self.play.effects if isinstance(each, Write)}
