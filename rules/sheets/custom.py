"""Fields that any sheet can take beside its system's: notes, and pools, tracks and texts of one's own."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Input, Number, Text
from rules.refusals import Invalid
from rules.sheets.fields import Field, Sight, TextField
from rules.sheets.gauges import Pool, Track

NOTES_LIMIT = 20_000
MAX_BOXES = 50

DESCRIPTION = TextField(
    "description",
    _("At first sight"),
    hint=_("What anyone can see. Players read this even on an NPC."),
    sight=Sight.FACE,
    limit=1000,
    multiline=True,
)

NOTES = tuple(
    TextField(key, label, hint=hint, sight=sight, limit=NOTES_LIMIT, multiline=True)
    for key, label, hint, sight in (
        ("notes", _("Open notes"), _("For everyone who may read this sheet."), Sight.SHEET),
        ("private_notes", _("Private notes"), _("For this character's player and the GM."), Sight.OWNER),
        ("gm_notes", _("GM's notes"), _("For the GM alone."), Sight.GM),
    )
)

KINDS = {"pool": _("Pool of points"), "track": _("Track of boxes"), "text": _("Text")}
READERS = {
    "face": _("Everyone"),
    "sheet": _("Whoever may read the sheet"),
    "owner": _("Its player and the GM"),
    "gm": _("The GM alone"),
}


def custom_inputs(sight: Sight) -> list[Input]:
    """What describes a field. Nobody can make one that they could not see."""
    readers = {key: label for key, label in READERS.items() if Sight[key.upper()] <= sight}
    return [
        Text("label", pgettext_lazy("of a thing", "Name"), limit=60, required=True),
        Choice("kind", _("Kind"), choices=KINDS, default="text"),
        Number("size", _("Size"), hint=_("A track's boxes, or the most a pool holds."), low=1, high=1000),
        Choice("sight", _("Seen by"), choices=readers, default="sheet"),
    ]


def custom_field(spec: Mapping[str, Any]) -> Field:
    """Build the field from its key and the cleaned values of its inputs."""
    key, label, size, sight = spec["key"], spec["label"], spec["size"], Sight[spec["sight"].upper()]
    match spec["kind"]:
        case "pool":
            return Pool(key, label, sight=sight, start=size or 0, maximum=size)
        case "track":
            if not size or size > MAX_BOXES:
                raise Invalid(_("A track has from 1 to %d boxes.") % MAX_BOXES, field="size")
            return Track(key, label, sight=sight, boxes=size)
        case _:
            return TextField(key, label, sight=sight, limit=NOTES_LIMIT, multiline=True)
