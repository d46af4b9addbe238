"""What a character can take in place of stress."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.harm import FIELD_SETTINGS, WORDING, filled_slots
from rules.inputs import Choice, Number, as_mapping
from rules.play import Moment
from rules.sheets import Slot, Slots
from rules.sheets.rows import Row
from rules.system import Values

LEVELS = {
    "mild": pgettext_lazy("consequence", "Mild"),
    "moderate": pgettext_lazy("consequence", "Moderate"),
    "severe": pgettext_lazy("consequence", "Severe"),
}
HINTS = {
    "mild": _("Absorbs 1 · lasts to the end of the next round"),
    "moderate": _("Absorbs 2 · lasts a scene"),
    "severe": _("Absorbs 4 · lasts several scenes"),
}

ABSORBS = {"mild": 1, "moderate": 2, "severe": 4}
# A mild one sees out the next round too, or nobody could use the free invoke that it gives.
LASTS = {"mild": (Moment.ROUND, 2), "moderate": (Moment.SCENE, 1), "severe": (Moment.SCENE, 3)}

SUGGESTIONS = {
    "physical": {
        "mild": [_("Dizzy"), _("Scratched"), _("Winded")],
        "moderate": [_("A cut"), _("Limping"), _("Blood in the eyes")],
        "severe": [_("Broken leg"), _("Bleeding"), _("Exhausted")],
    },
    "mental": {
        "mild": [_("A gaffe"), _("Speechless"), _("An awful joke")],
        "moderate": [_("Confused"), _("Terrified"), _("Out of arguments")],
        "severe": [_("The town's laughing stock"), _("Humiliated"), _("A scandal")],
    },
}

LEVEL = Choice("level", _("Level"), choices=LEVELS, default="mild")


def time_left(level: str) -> Number:
    unit, count = LASTS[level]
    label = _("Rounds left") if unit == Moment.ROUND else _("Scenes left")
    return Number("left", label, low=1, high=99, default=count, folded=True)


def level_of(slot: str, row: Values) -> str:
    return str(row.get("level", slot))


class Consequences(Slots):
    """An additional slot can change its level, and then takes that level's duration."""

    def patch(self, value: dict[str, Row], change: object) -> dict[str, Row]:
        rows = super().patch(value, change)
        for key, cells in as_mapping(change).items():
            if rows[key].get("level") != value[key].get("level") and "left" not in (cells or {}):
                rows[key] = _fresh(key, rows[key])
        return rows

    def merged(self, value: dict[str, Row], parts: dict[str, Row | None]) -> dict[str, Row]:
        rows = super().merged(value, parts)
        return rows | {key: _fresh(key, rows[key]) for key in parts if parts[key] is None}


def _fresh(slot: str, row: Row) -> Row:
    return row | {"left": LASTS[level_of(slot, row)][1]}


def consequences(stored: Values) -> Slots:
    """One slot of each level, shared by both tracks, and one of any level for each extra that grants it."""
    granted = [f"extra_{extra['id']}" for extra in stored.get("extras", ()) if extra.get("consequence")]
    taken = [key for key in filled_slots(stored) if key not in LEVELS]
    slots = [Slot(level, label, [WORDING, time_left(level)], HINTS[level]) for level, label in LEVELS.items()]
    for key in dict.fromkeys([*granted, *taken]):
        level = stored.get("consequences", {}).get(key, {}).get("level", LEVEL.default)
        columns = [WORDING, LEVEL, time_left(level)]
        slots.append(Slot(key, pgettext_lazy("consequence", "Additional"), columns, _("Granted by an extra")))
    return Consequences(slots=slots, **FIELD_SETTINGS)
