"""The dial for attacks on several targets, and how a roll is split among them."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from rules.inputs import Flag
from rules.system import Values

DIAL = Flag(
    "several_targets",
    _("Attacks on several targets"),
    hint=_("One roll is split among them, or hits a whole zone at full effect."),
)


def split_evenly(total: int, count: int) -> list[int]:
    """The first get what is left over. A total below 1 reaches nobody."""
    each, over = divmod(max(total, 0), count)
    return [each + (place < over) for place in range(count)]


def in_brief(options: Values) -> Iterator[str]:
    if options[DIAL.key]:
        yield str(
            _("An attack can split its total among several targets, who each defend against their share.")
        )
        yield str(_("An attack on a zone makes everyone in it defend against the whole total, friends too."))
