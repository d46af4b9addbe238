from itertools import count

from rules.sheets import Sight
from rules.systems import SYSTEMS

FATEBR = SYSTEMS["fatebr"]

_ids = count()


def blank(*, npc=False, **options):
    return FATEBR.sheet({}, FATEBR.options(options), npc=npc)


def patched(sheet, patch, seen=None):
    changes = sheet.changes(patch, seen or {}, Sight.GM, lambda: f"row{next(_ids)}")
    return FATEBR.sheet({**sheet.stored, **{each.field.key: each.value for each in changes}}, sheet.options)
