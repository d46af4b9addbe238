"""The words that stored events refer to by key."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

TERMS = {
    "boost": _("Boost"),
    "help": _("Teamwork"),
    "teamwork": _("Teamwork"),
    "situation": _("Situation aspect"),
    # Verdicts
    "tie": _("Tie"),
    "stylish_success": pgettext_lazy("Fate", "Success with style"),
    "won": pgettext_lazy("contest", "Won"),
    "lost": pgettext_lazy("contest", "Lost"),
    "accepted": pgettext_lazy("verdict", "Accepted"),
    "refused": pgettext_lazy("verdict", "Refused"),
    "withdrawn": pgettext_lazy("verdict", "Withdrawn"),
    "vetoed": pgettext_lazy("verdict", "Vetoed"),
    "conceded": _("Conceded"),
    # Why fate points moved
    "for_invoke": _("invoke"),
    "for_detail": _("story detail"),
    "for_compel": _("compel offered"),
    "compel_accepted": _("compel accepted"),
    "compel_refused": _("compel refused"),
    "hostile_invoke": _("hostile invoke"),
    "paid_out": _("paid out"),
    "carried_over": _("from an earlier scene"),
    "refund": _("refund"),
    "refresh": _("new session"),
}
