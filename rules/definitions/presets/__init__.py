"""Common rolls, which a GM picks and fills in with no formula to write. Each gives an ordinary `Roll`."""

from rules.definitions.presets.attack import ATTACK
from rules.definitions.presets.parts import Preset
from rules.definitions.presets.trials import TRIALS

PRESETS = {each.key: each for each in (*TRIALS, ATTACK)}

__all__ = ["PRESETS", "Preset"]
