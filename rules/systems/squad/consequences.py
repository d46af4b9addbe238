"""What a character can take in place of stress."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.harm import FIELD_SETTINGS, WORDING, filled_slots, level_of
from rules.inputs import Choice, Input, Number
from rules.sheets import Sight, Slot, Slots
from rules.sheets.fields import AspectLine
from rules.sheets.rows import Row
from rules.system import Values
from rules.systems.squad.scopes import scope_input

MULTIPLES = {"light": 2, "medium": 3, "heavy": 4, "extreme": 5}
LEVELS = {
    "light": pgettext_lazy("squad", "Light"),
    "medium": pgettext_lazy("squad", "Medium"),
    "heavy": pgettext_lazy("squad", "Heavy"),
    "extreme": pgettext_lazy("squad", "Extreme"),
}
KINDS = {"aspect": _("An aspect, to be imposed"), "modifier": _("A Disadvantage")}
MAX_EXTRA = 10


def slot_keys(*, rank_and_file: bool, extra_light: int) -> list[str]:
    if rank_and_file:
        return ["light", "medium"]
    light, *heavier = MULTIPLES
    return [light, *(f"light_{number}" for number in range(1, extra_light + 1)), *heavier]


def is_physical_only(slot: str) -> bool:
    return slot not in MULTIPLES


def capacity(slot: str, scale: int) -> int:
    return MULTIPLES[level_of(slot)] * scale


def columns(options: Values) -> list[Input]:
    return [
        WORDING,
        Choice("kind", _("Kind"), choices=KINDS, default="aspect"),
        Number("bonus", _("Penalty, if a Disadvantage"), low=-10, high=0, default=-1),
        scope_input(options),
    ]


@dataclass(frozen=True, kw_only=True)
class Consequences(Slots):
    scale: int

    def aspects(self, value: dict[str, Row]) -> Iterable[AspectLine]:
        return [line for line in super().aspects(value) if value[line.part]["kind"] == "aspect"]


def consequences(keys: list[str], scale: int, stored: Values, options: Values) -> Consequences:
    wording, *details = columns(options)
    cells = [wording, *(replace(each, folded=True) for each in details)]

    def slot(key: str) -> Slot:
        absorbs = _("Absorbs %d, physical stress only") if is_physical_only(key) else _("Absorbs %d")
        return Slot(key, LEVELS[level_of(key)], cells, absorbs % capacity(key, scale))

    slots = [slot(key) for key in dict.fromkeys([*keys, *filled_slots(stored)])]
    # Only the GM sets them by hand, since they go only between Episodes.
    return Consequences(slots=slots, scale=scale, set_by=Sight.GM, **FIELD_SETTINGS)
