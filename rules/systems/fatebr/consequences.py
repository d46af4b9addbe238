"""What a character can take in place of stress."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Text
from rules.sheets import Sight, Slot, Slots
from rules.system import Values

LEVELS = {
    "mild": pgettext_lazy("consequence", "Mild"),
    "moderate": pgettext_lazy("consequence", "Moderate"),
    "severe": pgettext_lazy("consequence", "Severe"),
}
HINTS = {
    "mild": _("Absorbs 1 · lasts a round"),
    "moderate": _("Absorbs 2 · lasts a scene"),
    "severe": _("Absorbs 4 · lasts several scenes"),
}

WORDING = Text("text", _("Consequence"))
LEVEL = Choice("level", _("Level"), choices=LEVELS, default="mild")


def consequences(stored: Values) -> Slots:
    """One slot of each level, shared by both tracks, and one of any level for each extra that grants it."""
    granted = [f"extra_{extra['id']}" for extra in stored.get("extras", ()) if extra.get("consequence")]
    # A consequence outlives the extra that made room for it.
    taken = [key for key, row in stored.get("consequences", {}).items() if row["text"] and key not in LEVELS]
    slots = [Slot(level, label, [WORDING], HINTS[level]) for level, label in LEVELS.items()]
    slots += [
        Slot(key, pgettext_lazy("consequence", "Additional"), [WORDING, LEVEL], _("Granted by an extra"))
        for key in dict.fromkeys([*granted, *taken])
    ]
    return Slots(
        "consequences",
        _("Consequences"),
        slots=slots,
        sight=Sight.FACE,
        is_aspect=True,
        on_card=True,
        in_play=True,
    )
