"""The words that stored events refer to by key."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

WEIGHT, AMMUNITION = "weight", "ammunition"

TERMS = {
    WEIGHT: pgettext_lazy("implicit aspect", "Weight"),
    AMMUNITION: pgettext_lazy("implicit aspect", "Ammunition"),
    "shield": _("Shield"),
    "point": _("Fate point"),
    # Verdicts
    "tie": _("Tie"),
    "hit": pgettext_lazy("verdict", "Hit"),
    "miss": pgettext_lazy("verdict", "Miss"),
    "accepted": pgettext_lazy("verdict", "Accepted"),
    "refused": pgettext_lazy("verdict", "Refused"),
    "withdrawn": pgettext_lazy("verdict", "Withdrawn"),
    "vetoed": pgettext_lazy("verdict", "Vetoed"),
    "conceded": _("Conceded"),
    # Where a fate point went
    "for_bonus": _("+1 to a roll"),
    "for_invoke": _("invoke"),
    "for_detail": _("story detail"),
    "for_extra": _("raised extra"),
    "for_compel": _("compel offered"),
    "compel_accepted": _("compel accepted"),
    "compel_refused": _("compel refused"),
    "concession_refused": _("concession refused"),
    "refund": _("refund"),
    "refresh": _("new session"),
}
