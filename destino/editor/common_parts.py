"""Adding a roll, an option of one or a shared sheet, by filling in one of the common ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.controls import Control, blank_controls
from destino.editor.common_options import COMMON_OPTIONS, CommonOption
from destino.editor.keys import with_keys
from destino.editor.places import Holder, Placed, list_at, nearest
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.checked import CheckedGame
from rules.definitions.presets import PRESETS, Preset
from rules.definitions.rolls import FUDGE, Option
from rules.inputs import Input, Posted, Text, clean_all
from rules.overlays.invokes import with_invokes
from rules.overlays.usual import usual_dice, with_usual_answers
from rules.refusals import Words
from rules.shared_sheets import SHARED_SHEETS, with_shared_sheet
from rules.systems import SYSTEMS

ROLLS = "rolls"  # their place
SHEETS = "sheets"
ICONS = {
    "beat": "trending-up",
    "bands": "columns-3",
    "under": "trending-down",
    "count": "tally-5",
    "highest": "dice-6",
    "attack": "swords",
    "ship": "rocket",
    "base": "castle",
    "crew": "users-round",
    "faction": "flag",
}


@dataclass(frozen=True)
class CommonPart:
    icon: str
    label: Words
    example: Words
    inputs: Callable[[], list[Input]]
    roll: Callable[[Mapping[str, Any]], Placed]  # that it is, or is added to
    is_a_sheet: bool = False  # and then that gives its type

    @property
    def controls(self) -> list[Control]:
        return blank_controls(self.inputs(), "preset")

    def filled_in(self, sent: QueryDict) -> Placed:
        return self.roll(clean_all(self.inputs(), Posted(sent)))


def common_parts(
    game: CheckedGame, place: str, used: Mapping[str, str] | None = None
) -> dict[str, CommonPart]:
    """Those that can be added to the list at this place."""
    if place == ROLLS:
        return {key: _common_roll(game, preset) for key, preset in _presets_for(game).items()}
    if place == SHEETS:
        return {key: _shared_sheet(game, key, used or {}) for key in SHARED_SHEETS}
    owner, steps = nearest(game.game, place)
    options = owner.holders.get(".".join(steps))
    if not options or options.attribute.kinds != (Option,):
        return {}
    return {each.key: _common_option(options, each) for each in COMMON_OPTIONS if each.suits(owner.part)}


def common_part(
    game: CheckedGame, asked: QueryDict, used: Mapping[str, str] | None = None
) -> CommonPart | None:
    """The one that a page, or its form, is adding."""
    return common_parts(game, asked.get("place", ""), used).get(asked.get("add", ""))


def _presets_for(game: CheckedGame) -> dict[str, Preset]:
    """Nobody rolls Fate dice under a number."""
    system = SYSTEMS.get(game.game.base)
    has_fate_dice = system and usual_dice(system)["sides"] == FUDGE
    return {key: each for key, each in PRESETS.items() if not (has_fate_dice and key == "under")}


def _common_roll(game: CheckedGame, preset: Preset) -> CommonPart:
    system = SYSTEMS.get(game.game.base)

    def roll(given: Mapping[str, Any]) -> Placed:
        rolls, made = list_at(game.game, ROLLS), preset.roll(game, "", given)
        return rolls.new(with_keys(rolls.new(with_invokes(made, system) if system else made), {}))

    def inputs() -> list[Input]:
        asked = preset.inputs(game)
        return list(with_usual_answers(asked, system, game)) if system else asked

    return CommonPart(ICONS[preset.key], preset.label, preset.example, inputs, roll)


def _shared_sheet(game: CheckedGame, preset: str, used: Mapping[str, str]) -> CommonPart:
    grown = with_shared_sheet(game.game, preset, used)
    *others, sheet = grown.sheets
    *sections, section = grown.sections
    name = Text(
        "label",
        _("What such a sheet is called"),
        limit=limits.LABEL_LENGTH,
        required=True,
        default=str(sheet.name),
    )

    def added(given: Mapping[str, Any]) -> Placed:
        label = sheet.label if given["label"] == name.default else given["label"]
        before = replace(grown, sheets=tuple(others), sections=(*sections, replace(section, label=label)))
        return list_at(before, SHEETS).new(replace(sheet, label=label))

    numbers = (getattr(each, "traits", [each]) for each in section.fields if not isinstance(each, kinds.Text))
    example = ", ".join(str(each.name) for parts in numbers for each in parts)
    return CommonPart(ICONS[preset], sheet.name, example, lambda: [name], added, is_a_sheet=True)


def _common_option(options: Holder, common: CommonOption) -> CommonPart:
    inputs, roll = partial(common.form, options), partial(common.roll, options)
    return CommonPart(common.icon, common.label, common.example, inputs, roll)
