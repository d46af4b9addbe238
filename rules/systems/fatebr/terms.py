"""The words that stored events refer to by key."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.terms import SHARED_TERMS

WEIGHT, AMMUNITION = "weight", "ammunition"

TERMS = {
    **SHARED_TERMS,
    WEIGHT: pgettext_lazy("implicit aspect", "Weight"),
    AMMUNITION: pgettext_lazy("implicit aspect", "Ammunition"),
    "shield": _("Shield"),
    "point": _("Fate point"),
    # Verdicts
    "hit": pgettext_lazy("verdict", "Hit"),
    "miss": pgettext_lazy("verdict", "Miss"),
    # Where a fate point went
    "for_bonus": _("+1 to a roll"),
    "for_extra": _("raised extra"),
    "concession_refused": _("concession refused"),
}
