"""A name stands for one trait on a sheet, however it is typed."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.refusals import Refused
from rules.vocabulary import Vocabulary, fold


def check_new_name(name: str, label: str, held: Iterable[str], other_traits: Vocabulary | None) -> None:
    """Refuse a name that its field holds already, or that one of the sheet's other traits has."""
    is_elsewhere = other_traits is not None and other_traits.key(name) in other_traits.labels
    if is_elsewhere or fold(name) in map(fold, held):
        raise Refused(_("“%s” is on the sheet already.") % label, code="already_on_sheet")
