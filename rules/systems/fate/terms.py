"""The words that stored events refer to by key."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.terms import SHARED_TERMS
from rules.systems.fate.condition_lists import NAMED

TERMS = {
    **SHARED_TERMS,
    **NAMED,
    "boost": _("Boost"),
    "help": _("Teamwork"),
    "teamwork": _("Teamwork"),
    "situation": _("Situation aspect"),
    "scale": pgettext_lazy("Fate", "Scale"),
    "share": _("From the roll"),
    "full_defence": _("Full defence"),
    # Verdicts
    "stylish_success": pgettext_lazy("Fate", "Success with style"),
    "won": pgettext_lazy("contest", "Won"),
    "lost": pgettext_lazy("contest", "Lost"),
    # Why fate points moved
    "hostile_invoke": _("hostile invoke"),
    "paid_out": _("paid out"),
    "carried_over": _("from an earlier scene"),
}
