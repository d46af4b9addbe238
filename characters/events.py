"""Events about a character are told to those who see enough of it now, and did when they happened."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any

from django.db.models import QuerySet

from campaigns.events import members
from campaigns.log import Data, Entry, Kind, Projection, Reading, Withdrawn, register
from campaigns.models import Event, Member
from campaigns.writing import record
from characters.models import Character
from core.prepared import among, prepared
from rules.sheets import Field, Sight, Slots, Track

AboutCharacter = Callable[[Event, Character, Sight], Data | None]

RESIZED = "resized"  # why a pool lost what its new size would not hold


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
    if everyone := reading.at_hand(Character):
        return everyone
    others = {event.public["other"] for event in reading.events if "other" in event.public}
    characters = _with_keys(reading.campaign.pk, list(reading.subjects | others))
    for each in characters:
        each.campaign = reading.campaign
    return {each.key: each for each in characters}


@prepared
def _with_keys(campaign_id: int, keys: list[str]) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, key__in=among(keys, "text")).select_related(
        "owner__user"
    )


def about_character(tell: AboutCharacter) -> Projection:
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
def _waived(event: Event, character: Character, sight: Sight) -> Data:
    return {key: event.secret[key] for key in ("code", "waived")} if sight >= Sight.OWNER else {}


@about_character
def _fields_changed(event: Event, character: Character, sight: Sight) -> Data:
    # The field may have been the GM's alone before this change, or become so since.
    return dict(event.secret) if sight == Sight.GM else {}


def _or_only_its_id(project: Projection, event: Event, member: Member, reading: Reading) -> Data | None:
    """Whoever has just lost sight of a character must be told to take it off their screen."""
    data = project(event, member, reading)
    if data is None and event.public.get("lost_by") in ("everyone", member.key):
        return Withdrawn(character={"id": reading.load(subjects)[event.subject].pk})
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
def _pool_moved(event: Event, character: Character, sight: Sight) -> Data | None:
    # A refund that came to nothing is kept only for the pool's history.
    if event.public["by"] and (field := _field(event, character, sight)):
        return _naming(field) | {"by": event.public["by"], "current": event.public["current"]}
    return None


def _pool_adjusted(event: Event, member: Member, reading: Reading) -> Data | None:
    """With where the points went, when a move moved them."""
    data, term = _pool_moved(event, member, reading), reading.campaign.rules.term
    if data is None or not (reason := event.public.get("reason")):
        return data
    other = reading.load(subjects).get(event.public.get("other", ""))
    return data | {
        "reason": reason,
        "reason_label": term(reason),
        "about": event.public.get("about") or term(event.public.get("about_term", "")),
        "other": {"id": other.pk, "name": other.name} if other and other.sight(member) else None,
    }


@about_character
def _sheet_changed(event: Event, character: Character, sight: Sight) -> Data | None:
    field = _field(event, character, sight)
    if field is None:
        return None
    data = _naming(field)
    before, after = field.told(event.secret["before"]), field.told(event.secret["after"])
    if before == after and sight < Sight.GM:
        return None  # only a free use came or went, which may be a hidden character's
    if isinstance(field, Track):
        data |= {"by": event.public["by"], "current": event.public["current"]}
        # Which box it was says how long the track is.
        return data if sight < Sight.SHEET else data | {"before": before, "after": after}
    if isinstance(field, Slots) and sight < Sight.SHEET:
        # As on the sheet, a face shows only the slots that are taken.
        column = field.slots[0].columns[0].key
        taken = [key for key in after if any((rows[key] or {}).get(column) for rows in (before, after))]
        if not taken:
            return None
        before, after = ({key: rows[key] for key in taken} for rows in (before, after))
    changes = [
        {"label": str(label), "was": was, "now": now} for label, was, now in field.differences(before, after)
    ]
    return data | {"before": before, "after": after, "changes": changes}


def _fell(event: Event, member: Member, reading: Reading) -> Data | None:
    data, reason = _plainly(event, member, reading), event.public["reason"]
    return data and data | {"reason": reason, "reason_label": reading.campaign.rules.term(reason)}


def _unless_told_elsewhere(entry: Entry, member: Member, reading: Reading) -> Entry | None:
    """A move's own card says what it did to a sheet, and the rules' bookkeeping is nobody's news."""
    is_quiet = reading.at_table and (entry.event.public.get("quiet") or entry.event.undoing)
    return None if is_quiet or entry.data.get("changes") == [] else entry


def _unless_with_a_scene(entry: Entry, member: Member, reading: Reading) -> Entry | None:
    """A scene that opens on a crowd is one line, not one for each of them."""
    return None if reading.at_table and entry.event.group != entry.event.number else entry


def _is_cost(event: Event) -> bool:
    """Undo returns costs before it takes back gains, or a pool that stops at zero would keep too much."""
    return bool(event.public["by"] < 0) and event.public.get("reason") != RESIZED


def _in_history(key: str, project: Projection, partial_name: str) -> Kind:
    return register(key, project, f"log/character.html#{partial_name}", in_log=False)


CREATED = _in_history("character.created", _plainly, "created")
RENAMED = _in_history("character.renamed", _plainly, "renamed")
PORTRAIT_CHANGED = register("character.portrait_changed", _plainly)
FIELDS_CHANGED = _in_history("character.fields_changed", _fields_changed, "fields")
HIDDEN = _in_history("character.hidden", partial(_or_only_its_id, _plainly), "hidden")
REVEALED = register(
    "character.revealed", _plainly, "log/character.html#revealed", as_line=_unless_with_a_scene
)
HANDED = _in_history("character.handed", partial(_or_only_its_id, _handed), "handed")
RETIRED = register("character.retired", _plainly, "log/character.html#retired")
RETURNED = register("character.returned", _plainly, "log/character.html#returned")
DELETED = _in_history("character.deleted", _plainly, "deleted")
RESTORED = _in_history("character.restored", _plainly, "returned")
FELL = register("character.fell", _fell, "log/character.html#fell", as_line=_unless_told_elsewhere)
ROSE = register("character.rose", _plainly, "log/character.html#rose", as_line=_unless_told_elsewhere)

SUBMITTED = register("sheet.submitted", _plainly, "log/character.html#submitted")
APPROVED = register("sheet.approved", _plainly, "log/character.html#approved")
SENT_BACK = register("sheet.sent_back", _plainly, "log/character.html#sent-back")
WAIVED = _in_history("sheet.waived", _waived, "waived")

CHANGED = "log/character.html#changed"
EDITED = register("sheet.edited", _sheet_changed, CHANGED, in_log=False, as_line=_unless_told_elsewhere)
MARKED = register("sheet.marked", _sheet_changed, CHANGED, as_line=_unless_told_elsewhere)
POOL_ADJUSTED = register(
    "pool.adjusted", _pool_adjusted, "log/character.html#amount", goes_back_first=_is_cost
)
