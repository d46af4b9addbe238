"""The dice, and the five outcomes."""

from django.utils.translation import gettext_lazy as _

from rules.dice import Expression, Pool

DICE = Expression((Pool(4, 3, as_fudge=True),))
SIGNS = {"-": 1, "0": 2, "+": 3}  # the face of a D3 that each side of a Fudge die stands for
BOOST = INVOKED = 2
IMPOSED = -2
STYLE = 3

OUTCOMES = {"stylish_success": _("Stylish Success"), "tie": _("Tie"), "stylish_failure": _("Stylish Failure")}


def verdict(margin: int) -> str:
    if margin == 0:
        return "tie"
    plain = "success" if margin > 0 else "failure"
    return f"stylish_{plain}" if abs(margin) >= STYLE else plain


def shifts(margin: int) -> int:
    """The size of a success. A tie has none."""
    return max(margin, 0)
