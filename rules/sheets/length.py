"""How much text one sheet holds in all, since it is loaded, copied and sent whole."""

from django.utils.translation import gettext as _

from rules.refusals import Refused
from rules.sheets.fields import Field, Sight
from rules.sheets.sheet import Sheet

# For what only GMs see, and again for the rest, so that a player's limit tells nothing of the GM's notes.
MAX_LENGTH = 200_000


def length_of(stored: object) -> int:
    match stored:
        case str():
            return len(stored)
        case dict():
            return sum(map(length_of, stored.values()))
        case list():
            return sum(map(length_of, stored))
    return 0


def is_for_gms(field: Field) -> bool:
    return field.sight == Sight.GM


def is_too_long(sheet: Sheet) -> bool:
    return max(_length(sheet, for_gms=True), _length(sheet, for_gms=False)) > MAX_LENGTH


def check_room(sheet: Sheet, field: Field, added: int) -> None:
    """A sheet from an earlier release may be too long already. It can change, as long as it does not grow."""
    if added > 0 and _length(sheet, for_gms=is_for_gms(field)) + added > MAX_LENGTH:
        raise sheet_full().at(field.key)


def sheet_full() -> Refused:
    sentence = _("A sheet holds %d characters of text in all. Shorten it, or move some to a journal page.")
    return Refused(sentence % MAX_LENGTH, code="sheet_full")


def _length(sheet: Sheet, *, for_gms: bool) -> int:
    keys = [key for key, field in sheet.fields.items() if is_for_gms(field) == for_gms]
    return sum(length_of(sheet.stored.get(key)) for key in keys)
