"""A name stands for one trait on a sheet, however it is typed."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.refusals import Refused
from rules.vocabulary import Vocabulary, fold


def check_new_name(name: str, label: str, held: Iterable[str], other_traits: Vocabulary | None) -> None:
    """Refuse a name that its field holds already, or that one of the sheet's other traits has."""
    if other_traits is not None and (key := other_traits.key(name)) in other_traits.labels:
        raise _on_the_sheet(label, other_traits.label(key))
    if fold(name) in map(fold, held):
        raise _on_the_sheet(label, label)


def _on_the_sheet(typed: str, shown: str) -> Refused:
    sentence = _("“%s” is on the sheet already.") % typed
    if fold(typed) != fold(shown):
        sentence = _("“%(typed)s” is on the sheet already, as “%(name)s”.") % {"typed": typed, "name": shown}
    return Refused(sentence, code="already_on_sheet")
