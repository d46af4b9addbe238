"""Seven levels, filled from the top."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.refusals import Words
from rules.sheets import Wounds
from rules.system import Values
from rules.vocabulary import signed

LEVELS: list[tuple[Words, int]] = [
    (pgettext_lazy("werewolf", "Bruised"), 0),
    (pgettext_lazy("werewolf", "Hurt"), -1),
    (pgettext_lazy("werewolf", "Injured"), -1),
    (pgettext_lazy("werewolf", "Wounded"), -2),
    (pgettext_lazy("werewolf", "Mauled"), -2),
    (pgettext_lazy("werewolf", "Crippled"), -5),
    (pgettext_lazy("werewolf", "Incapacitated"), 0),
]
# The letters are the forum's, in every language: agravado, letal, concussivo.
KINDS: dict[str, Words] = {"G": _("Aggravated"), "L": _("Lethal"), "C": _("Bashing")}

HEALTH = Wounds(
    "health",
    _("Health"),
    hint=_("Press a wound to heal it."),
    levels=[format_lazy("{} ({})", name, signed(dice)) if dice else name for name, dice in LEVELS],
    marks=KINDS,
)


def pain(wounds: str) -> int:
    """The worst level's penalty, not the sum of them all."""
    return min((dice for _name, dice in LEVELS[: len(wounds)]), default=0)


def is_incapacitated(wounds: str) -> bool:
    return len(wounds) >= len(LEVELS)


def can_soak(kind: str, options: Values) -> bool:
    return kind != "G" or bool(options["soak_aggravated"])


def after_soak(damage: int, soak: int) -> int:
    return max(damage - max(soak, 0), 0)


def wounded(wounds: str, new: str, options: Values) -> tuple[str, int]:
    """The track, and how many wounds found no room on it."""
    track, excess = HEALTH.arranged(wounds + new), max(len(wounds + new) - len(LEVELS), 0)
    if options["excess_upgrades"] and new.startswith("C"):
        upgraded = min(excess, track.count("C"))
        return HEALTH.arranged(track.replace("C", "L", upgraded)), excess - upgraded
    return track, excess


def healed(wounds: str, kind: str, count: int = 1) -> str:
    return wounds.replace(kind, "", count)
