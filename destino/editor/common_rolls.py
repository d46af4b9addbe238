"""Adding a roll by filling in one of the common ones."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.controls import Control, blank_controls
from destino.editor.keys import with_keys
from destino.editor.places import Placed, list_at
from rules.definitions.checked import CheckedGame
from rules.definitions.presets import PRESETS, Preset
from rules.inputs import Posted, clean_all

ROLLS = "rolls"  # their place
ICONS = {
    "beat": "trending-up",
    "bands": "columns-3",
    "under": "trending-down",
    "count": "tally-5",
    "highest": "dice-6",
    "attack": "swords",
}
OFFERED = [(preset, ICONS[key]) for key, preset in PRESETS.items()]


@dataclass
class CommonRoll:
    preset: Preset
    game: CheckedGame

    @cached_property
    def controls(self) -> list[Control]:
        return blank_controls(self.preset.inputs(self.game), "preset")

    def filled_in(self, sent: QueryDict) -> Placed:
        rolls, given = list_at(self.game.game, ROLLS), clean_all(self.preset.inputs(self.game), Posted(sent))
        return rolls.new(with_keys(rolls.new(self.preset.roll(self.game, "", given)), {}))


def common_roll(game: CheckedGame, asked: QueryDict) -> CommonRoll | None:
    """The one that a page, or its form, is adding."""
    preset = PRESETS.get(asked.get("add", "")) if asked.get("place") == ROLLS else None
    return CommonRoll(preset, game) if preset else None
