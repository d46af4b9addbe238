"""Adding a roll, or an option of one, by filling in one of the common ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import QueryDict

from campaigns.controls import Control, blank_controls
from destino.editor.common_options import COMMON_OPTIONS, CommonOption
from destino.editor.keys import with_keys
from destino.editor.places import Holder, Placed, list_at, nearest
from rules.definitions.checked import CheckedGame
from rules.definitions.presets import PRESETS, Preset
from rules.definitions.rolls import Option
from rules.inputs import Input, Posted, clean_all
from rules.refusals import Words

ROLLS = "rolls"  # their place
ICONS = {
    "beat": "trending-up",
    "bands": "columns-3",
    "under": "trending-down",
    "count": "tally-5",
    "highest": "dice-6",
    "attack": "swords",
}


@dataclass(frozen=True)
class CommonPart:
    icon: str
    label: Words
    example: Words
    inputs: Callable[[], list[Input]]
    roll: Callable[[Mapping[str, Any]], Placed]  # that it is, or is added to

    @property
    def controls(self) -> list[Control]:
        return blank_controls(self.inputs(), "preset")

    def filled_in(self, sent: QueryDict) -> Placed:
        return self.roll(clean_all(self.inputs(), Posted(sent)))


def common_parts(game: CheckedGame, place: str) -> dict[str, CommonPart]:
    """Those that can be added to the list at this place."""
    if place == ROLLS:
        return {key: _common_roll(game, preset) for key, preset in PRESETS.items()}
    owner, steps = nearest(game.game, place)
    options = owner.holders.get(".".join(steps))
    if not options or options.attribute.kinds != (Option,):
        return {}
    return {each.key: _common_option(options, each) for each in COMMON_OPTIONS if each.suits(owner.part)}


def common_part(game: CheckedGame, asked: QueryDict) -> CommonPart | None:
    """The one that a page, or its form, is adding."""
    return common_parts(game, asked.get("place", "")).get(asked.get("add", ""))


def _common_roll(game: CheckedGame, preset: Preset) -> CommonPart:
    def roll(given: Mapping[str, Any]) -> Placed:
        rolls = list_at(game.game, ROLLS)
        return rolls.new(with_keys(rolls.new(preset.roll(game, "", given)), {}))

    return CommonPart(ICONS[preset.key], preset.label, preset.example, partial(preset.inputs, game), roll)


def _common_option(options: Holder, common: CommonOption) -> CommonPart:
    inputs, roll = partial(common.form, options), partial(common.roll, options)
    return CommonPart(common.icon, common.label, common.example, inputs, roll)
