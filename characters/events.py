"""Events about a character are told to those who see enough of it now, and did when they happened."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any

from campaigns.events import members
from campaigns.log import Data, Kind, Projection, Reading, register
from campaigns.models import Event, Member
from campaigns.writing import record
from characters.models import Character
from rules.sheets import Field, Sight, Slots, Track

Telling = Callable[[Event, Character, Sight], Data | None]


def record_about(
    member: Member,
    character: Character,
    kind: Kind,
    public: Mapping[str, Any] | None = None,
    secret: Mapping[str, Any] | None = None,
    sight: Sight = Sight.FACE,
) -> Event:
    # What happens to a hidden character stays secret after a reveal: its earlier name, say.
    if character.hidden:
        sight = max(sight, Sight.OWNER if character.owner_id else Sight.GM)
    return record(member, kind, character.key, {**(public or {}), "sight": sight.name}, secret)


def subjects(reading: Reading) -> dict[str, Character]:
    characters = reading.campaign.characters.filter(key__in=reading.subjects).select_related("owner__user")
    return {each.key: each for each in characters}


def about_character(tell: Telling) -> Projection:
    @wraps(tell)
    def project(event: Event, member: Member, reading: Reading) -> Data | None:
        character = reading.load(subjects)[event.subject]
        sight, needed = character.sight(member), Sight[event.public["sight"]]
        if sight < needed or (data := tell(event, character, sight)) is None:
            return None
        secret = character.hidden or needed >= Sight.OWNER
        return {"character": {"id": character.pk, "name": character.name}, "secret": secret, **data}

    return project


@about_character
def _plainly(event: Event, character: Character, sight: Sight) -> Data:
    return dict(event.secret) if sight >= Sight.OWNER else {}


@about_character
def _fields_changed(event: Event, character: Character, sight: Sight) -> Data:
    # The field may have been the GM's alone before this change, or become so since.
    return dict(event.secret) if sight == Sight.GM else {}


def _or_only_its_id(project: Projection, event: Event, member: Member, reading: Reading) -> Data | None:
    """Whoever has just lost sight of a character must be told to take it off their screen."""
    data = project(event, member, reading)
    if data is None and event.public.get("lost_by") in ("everyone", member.key):
        return {"character": {"id": reading.load(subjects)[event.subject].pk}}
    return data


def _handed(event: Event, member: Member, reading: Reading) -> Data | None:
    if (data := _plainly(event, member, reading)) is None:
        return None
    owner = reading.load(members).get(event.public["owner"])
    return data | {"owner": owner and {"id": owner.pk, "name": owner.name}}


def _field(event: Event, character: Character, sight: Sight) -> Field | None:
    """A field that has been made more secret takes its past with it. One that is gone leaves none."""
    field = character.sheet.fields.get(event.public["field"])
    return field if field and field.sight <= sight else None


def _naming(field: Field) -> Data:
    named = {"field": field.key, "field_kind": field.kind, "label": str(field.label)}
    return named | {"secret": True} if field.sight >= Sight.OWNER else named


@about_character
def _pool_adjusted(event: Event, character: Character, sight: Sight) -> Data | None:
    if field := _field(event, character, sight):
        return _naming(field) | {"by": event.public["by"], "current": event.public["current"]}
    return None


@about_character
def _sheet_changed(event: Event, character: Character, sight: Sight) -> Data | None:
    field = _field(event, character, sight)
    if field is None:
        return None
    data, before, after = _naming(field), event.secret["before"], event.secret["after"]
    if isinstance(field, Track):
        data |= {"by": event.public["by"], "current": event.public["current"]}
        if sight < Sight.SHEET:
            return data  # which box it was says how long the track is
    if isinstance(field, Slots):
        labels = {slot.key: str(slot.label) for slot in field.slots}
        column = field.slots[0].columns[0].key
        if sight < Sight.SHEET:
            # As on the sheet, a face shows only the slots that are taken.
            taken = [key for key in after if before[key][column] or after[key][column]]
            if not taken:
                return None
            before, after = ({key: rows[key] for key in taken} for rows in (before, after))
        data["slots"] = [
            {"label": labels.get(key, ""), "was": before[key][column], "now": after[key][column]}
            for key in after
        ]
    return data | {"before": before, "after": after}


CREATED = register("character.created", _plainly)
RENAMED = register("character.renamed", _plainly)
PORTRAIT_CHANGED = register("character.portrait_changed", _plainly)
FIELDS_CHANGED = register("character.fields_changed", _fields_changed)
HIDDEN = register("character.hidden", partial(_or_only_its_id, _plainly))
REVEALED = register("character.revealed", _plainly, "log/character.html#revealed")
HANDED = register("character.handed", partial(_or_only_its_id, _handed))
RETIRED = register("character.retired", _plainly, "log/character.html#retired")
RETURNED = register("character.returned", _plainly, "log/character.html#returned")
DELETED = register("character.deleted", _plainly)
RESTORED = register("character.restored", _plainly)

SUBMITTED = register("sheet.submitted", _plainly, "log/character.html#submitted")
APPROVED = register("sheet.approved", _plainly, "log/character.html#approved")
SENT_BACK = register("sheet.sent_back", _plainly, "log/character.html#sent-back")
WAIVED = register("sheet.waived", _plainly)

EDITED = register("sheet.edited", _sheet_changed)
MARKED = register("sheet.marked", _sheet_changed, "log/character.html#marked")
POOL_ADJUSTED = register("pool.adjusted", _pool_adjusted, "log/character.html#amount")
