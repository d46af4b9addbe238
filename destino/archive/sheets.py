"""The shapes of what a game keeps on its sheets, and of the changes to it that the log keeps."""

from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta

from campaigns.models import Campaign
from core.shapes import Slug, Words, at_least, between, dict_of, list_of
from destino.archive.definitions import KeyShapes
from destino.archive.shapes import BOX_NUMBER, MOST, BadRow, CharacterKey, of_input, of_inputs
from rules.overlays.bases import every_section
from rules.sheets import Field, List, Pool, Ratings, Sight, Slots, State, TextField, Track, Wounds
from rules.sheets.custom import custom_field, custom_inputs
from rules.sheets.gauges import MAX_POINTS
from rules.sheets.rows import FREE_USES
from rules.systems import SYSTEMS

SLACK = 100

EXTRA_FIELD = at_least(
    {
        "key": Annotated[str, Meta(pattern=r"^extra_[A-Za-z0-9_]{1,40}\Z")],
        **of_inputs(custom_inputs(Sight.GM)),
    }
)


class FieldShapes:
    def __init__(self, field: Field) -> None:
        self.field, self.kind = field, field.kind
        self.stored, self.parts = _shapes(field)
        # In a post: see journal.tracks.
        self.gauge = list[tuple[str, str]] if isinstance(field, Slots) else self.stored


class Sheets:
    """The fields of one campaign. One that its options have taken off every sheet is never read."""

    def __init__(self, campaign: Campaign) -> None:
        blanks = (campaign.rules.sheet({}, campaign.options, npc=npc) for npc in (True, False))
        self.known: dict[str, FieldShapes | KeyShapes] = {
            key: FieldShapes(field) for blank in blanks for key, field in blank.fields.items()
        }

    def learn_built_in(self, campaign: Campaign) -> None:
        """Those that an overlay hides, or that only some sheets have."""
        if system := SYSTEMS.get(campaign.system):
            today = (each for npc in (True, False) for each in system.sections({}, campaign.options, npc=npc))
            sections = [*every_section(system), *today]
            self.known |= {each.key: FieldShapes(each) for section in sections for each in section.fields}

    def learn(self, spec: Any) -> FieldShapes | KeyShapes:
        """An extra field, which copies of a character share and undo can bring back."""
        field = custom_field(msgspec.convert(spec, EXTRA_FIELD))
        if field.key not in self.known:
            self.known[field.key] = FieldShapes(field)
        if self.known[field.key].kind != field.kind:
            raise BadRow(_("A field keeps its kind. Add a new one instead."))
        return self.known[field.key]


def _shapes(field: Field) -> tuple[Any, Any]:
    """Of the stored value, and of the parts of it that a change names."""
    match field:
        case Track():
            return list_of(bool, MOST), dict_of(BOX_NUMBER, bool | None)
        case Ratings():
            rank = between(field.low - SLACK, field.high + SLACK)
            return dict_of(str, rank), dict_of(str, rank if field.layout == "scores" else rank | None)
        case List():
            cells = of_inputs(field.columns, SLACK)
            rows = list_of(at_least({"id": Slug, **cells}, total=False), MOST)
            return rows, dict_of(Slug, at_least(cells, total=False) | None)
        case Slots():
            cells = of_inputs((column for slot in field.slots for column in slot.columns), SLACK)
            row = at_least({**cells, FREE_USES: list[CharacterKey]}, total=False)
            return dict_of(str, row), dict_of(str, row | None)
    return (_single(field),) * 2


def _single(field: Field) -> Any:
    match field:
        case Pool():
            return between(-MAX_POINTS, MAX_POINTS)
        case State():
            return of_input(field.input, SLACK)
        case Wounds():
            return Annotated[str, Meta(pattern=rf"^[{''.join(field.marks)}]{{0,{len(field.levels)}}}\Z")]
        case TextField():
            return Words
    return Any  # derived, and so never read
