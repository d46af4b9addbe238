"""The games that Destino knows, by the keys that campaigns store."""

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from rules.calculator import DICE_RULES
from rules.counters.calculator import RULES as COUNTER_RULES
from rules.defined import DefinedGame, game_from
from rules.dice import Dice
from rules.inputs import as_mapping, clean_changes, within
from rules.overlays import OverlaidGame
from rules.refusals import NotFound
from rules.starters import STARTERS
from rules.system import System
from rules.systems.fate import FateAccelerated, FateCondensed, FateCore
from rules.systems.fatebr import FateBR
from rules.systems.roll_under import RollUnder
from rules.systems.squad import Squad
from rules.systems.werewolf import Werewolf

SYSTEMS: dict[str, System] = {
    system.key: system
    for system in (FateBR(), FateCore(), FateAccelerated(), FateCondensed(), RollUnder(), Werewolf(), Squad())
}
# All that a campaign can start as: the built-in games, then those that are files.
GAMES: Mapping[str, System] = ChainMap(cast("dict[str, System]", STARTERS), SYSTEMS)
# These stand in the place of a system in the calculator.
COMMON_RULES = {"dice": DICE_RULES, "counters": COUNTER_RULES}


@lru_cache(maxsize=200)
def rules_from(text: str, key: str) -> DefinedGame:
    """What a campaign that began as this game plays under this definition. Or else an `Invalid`."""
    return OverlaidGame(text, SYSTEMS[key]) if key in SYSTEMS else game_from(text, key)


def calculate(system_key: str, rule_key: str, given: object, dice: Dice) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if system := GAMES.get(system_key):
        rules = system.rules
        with within("options"):
            chosen = clean_changes(system.option_inputs({}), as_mapping(given).get("options", {}))
        options = system.options(chosen)
    else:
        rules = COMMON_RULES.get(system_key, ())
    for rule in rules:
        if rule.key == rule_key:
            return rule.calculate(given, options, dice)
    raise NotFound
