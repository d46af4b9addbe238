"""Other tools' files. Each is known by its shape, since the version that it states is often wrong."""

from django.utils.translation import gettext as _

from characters.importers.files import levels, too_many_values, unreadable
from characters.importers.foreign import fari, fatex, fco
from characters.importers.foreign.lookalikes import seems_to_be
from characters.importers.foreign.loose import as_dict
from characters.importers.newcomers import Newcomer
from core.json_size import MAX_VALUES
from rules.refusals import Invalid

MAX_CHARACTERS = 200


def too_many() -> Invalid:
    return unreadable(_("One import takes %d characters at most.") % MAX_CHARACTERS, "too_many")


def read(data: object) -> list[Newcomer] | None:
    """One character, a Fari backup, or a list of characters such as a Foundry pack."""
    whole = as_dict(as_dict(data).get("entity")) or as_dict(data)
    if sum(map(len, levels(data))) > MAX_VALUES:
        raise too_many_values()
    listed = data if isinstance(data, list) else whole.get("characters")
    sheets = listed if isinstance(listed, list) else [whole]
    if len(sheets) > MAX_CHARACTERS:
        raise too_many()
    found = [fari.read(each) or fco.read(each) or fatex.read(each) for each in map(as_dict, sheets)]
    sheets_read = [each for each in found if each]
    if not sheets_read:
        if what := seems_to_be(whole or as_dict(next(iter(sheets), None))):
            raise unreadable(_("That file holds no character. It seems to be %s.") % what, "foreign_file")
        return None
    others = len(found) - len(sheets_read) + fari.others_in_backup(whole)
    if others:
        sheets_read[0].remark(
            _("Scenes and whatever else is not a character are left out: %d in this file.") % others
        )
    return [each.newcomer() for each in sheets_read]
