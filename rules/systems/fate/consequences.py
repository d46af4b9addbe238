"""Consequence slots, and the ways in which a hit can be met with them and with boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.harm import FIELD, FIELD_SETTINGS, WORDING, level_of
from rules.inputs import Input, Number
from rules.play import Moment
from rules.sheets import Sheet, Slot, Slots
from rules.system import Values
from rules.systems.fate.editions import edition
from rules.systems.fate.stress import Boxes, sturdiness

TAKEN_IN = "conflict"  # a cell that only the rules write, for the price of conceding

ABSORBS = {"mild": 2, "moderate": 4, "severe": 6, "extreme": 8}
LABELS = {
    "mild": pgettext_lazy("Fate consequence", "Mild"),
    "moderate": pgettext_lazy("Fate consequence", "Moderate"),
    "severe": pgettext_lazy("Fate consequence", "Severe"),
    "extreme": pgettext_lazy("Fate consequence", "Extreme"),
    "mild_physical": pgettext_lazy("Fate consequence", "Mild, physical only"),
    "mild_mental": pgettext_lazy("Fate consequence", "Mild, mental only"),
}
FURTHER_MILD_AT = 5

# What a consequence on the mend waits for. A severe one waits for a milestone.
MENDS_AT = {"mild": Moment.SCENE, "moderate": Moment.INTERVAL}
WAITS = {
    "mild": _("Scenes until it clears"),
    "moderate": _("Sessions until it clears"),
    "severe": _("Scenarios until it clears"),
}
UNTREATED_WAIT = {"mild": 1, "moderate": 2, "severe": 1}  # where they mend by themselves
SESSIONS = Number("sessions", _("Sessions until a milestone can clear it"), low=0, high=9, folded=True)


def consequences(stored: Values, options: Values) -> Slots:
    granted = {"mild": True, "moderate": True, "severe": True, "extreme": options["extreme"]} | {
        f"mild_{harm}": sturdiness(stored, options, harm) >= FURTHER_MILD_AT
        for harm in ("physical", "mental")
    }
    # A consequence outlives whatever made room for it.
    keys = [key for key in granted if granted[key] or stored.get(FIELD, {}).get(key, {}).get("text")]
    slots = [_slot(key, options) for key in sorted(keys, key=lambda key: ABSORBS[level_of(key)])]
    return Slots(slots=slots, **FIELD_SETTINGS)


def _slot(key: str, options: Values) -> Slot:
    level = level_of(key)
    counts = waits(level, options)
    return Slot(key, LABELS[key], [WORDING, *counts], _("Absorbs %d") % ABSORBS[level], treated_in(counts))


def treated_in(counts: Sequence[Input]) -> str:
    """Harm that mends by itself starts with its count running."""
    return counts[0].key if counts and not counts[0].default else ""


def waits(level: str, options: Values) -> list[Input]:
    """The cells that count down while harm of this level mends."""
    if level not in WAITS:
        return []
    treated = edition(options).needs_treatment
    wait = Number(
        "left",
        WAITS[level],
        hint=_("0 until it is treated.") if treated else "",
        low=0,
        high=9,
        default=0 if treated else UNTREATED_WAIT[level],
        folded=True,
    )
    sessions = edition(options).severe_sessions if level == "severe" else 0
    return [wait, replace(SESSIONS, default=sessions)] if sessions else [wait]


def taken(sheet: Sheet) -> dict[str, Values]:
    rows = sheet[FIELD] if FIELD in sheet.fields else {}
    return {slot: row for slot, row in rows.items() if row["text"]}


def absorbed(slots: Sequence[str]) -> int:
    return sum(ABSORBS[level_of(slot)] for slot in slots)


@dataclass(frozen=True)
class Way:
    boxes: Sequence[int]
    slots: Sequence[str]


def ways(sheet: Sheet, harm: str, shifts: int) -> list[Way]:
    """Every way to take the whole hit that has nothing to spare, the cheapest first."""
    found: dict[tuple[str, ...], Way] = {}
    for way in _ways(_free_slots(sheet, harm), Boxes.of(sheet, harm), shifts):
        found.setdefault(tuple(sorted(map(level_of, way.slots))), way)
    return sorted(found.values(), key=lambda way: ("extreme" in way.slots, absorbed(way.slots)))


def _free_slots(sheet: Sheet, harm: str) -> list[str]:
    """A track's own mild slot comes first, since the common one is good for more."""
    keys = [f"mild_{harm}", *ABSORBS]
    return [key for key in keys if key in sheet[FIELD] and not sheet[FIELD][key]["text"]]


def _ways(free: Sequence[str], boxes: Boxes, shifts: int) -> Iterator[Way]:
    for count in range(len(free) + 1):
        for slots in combinations(free, count):
            marked = boxes.cheapest(shifts - absorbed(slots))
            if marked is not None:
                spare = boxes.worth(marked) + absorbed(slots) - shifts
                if all(absorbed([slot]) > spare for slot in slots):
                    yield Way(marked, slots)
