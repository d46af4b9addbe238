"""What is written and ticked on a sheet, pools aside."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NotRequired

from django.db.models import Max, Q

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.events import GAME_CHANGED
from campaigns.kinds import Data, InChronicle, register
from campaigns.log import Entry, Reading
from campaigns.models import Campaign, Event, Member
from campaigns.obstacles import InTheWay
from campaigns.revisions import Revisions, changed_since
from characters.actions.sheet import apply
from characters.events.approval import APPROVED
from characters.events.common import about_character, payload_about, unless_told_elsewhere
from characters.events.fields import check_not_used_up, field_seen, field_to_restore, naming, stands_alone
from characters.events.undoing import same_subject, subject_of
from characters.models import Character
from core.shapes import at_least, list_of
from rules.refusals import Refused
from rules.revisions import reverted
from rules.sheets import Change, Credit, Field, List, Sight, Slots, Track
from rules.sheets.rows import MAX_ROWS
from rules.sheets.states import SHEET_TYPE


@about_character
def _sheet_changed(event: Event, character: Character, sight: Sight) -> Data | None:
    field = field_seen(event, character, sight)
    if field is None:
        return None
    data = naming(field)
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


def _write_back(member: Member, event: Event) -> None:
    character = subject_of(member, event)
    field = field_to_restore(member, character, event)
    if isinstance(field, Credit):
        _credit_back(member, character, field, event)
        return
    value, before = character.sheet[field.key], event.secret["before"]
    revisions = Revisions(event, Q(public__field=field.key))
    if isinstance(field, Track):
        in_the_way = _hits_in(revisions.later, revisions.replaced(), field.parts(value))
    elif isinstance(field, Slots) and before.keys().isdisjoint(value):
        in_the_way = None  # nothing can be lost in a slot that went when it was freed
    else:
        untouched = reverted({"": field.parts(value)}, {"": before}, {"": event.secret["after"]})
        in_the_way = None if untouched else _why_changed(revisions)
    if in_the_way:
        raise changed_since(f"{character} · {field.label}", in_the_way)
    if not (parts := revisions.to_restore()):
        return
    try:
        restored = field.merged(value, parts.get("", parts))
    except Refused as refusal:  # what would come back has a name that was taken since
        raise InTheWay(str(refusal), same_subject(event, EDITED) & Q(public__field=field.key)) from refusal
    if isinstance(field, List):
        order = event.secret["order"]
        restored.sort(key=lambda row: order.index(row["id"]) if row["id"] in order else len(order))
    if restored != value:
        apply(
            member,
            character,
            replace(Change.of(field, value, restored), beneath=event.secret.get("removed", ())),
        )


def _why_changed(revisions: Revisions) -> Q:
    """With no later edit, it is the game that has changed: a column or a choice is gone."""
    return revisions.by_later if revisions.later else Q(kind=GAME_CHANGED.key)


def _credit_back(member: Member, character: Character, credit: Credit, event: Event) -> None:
    value, before, after = character.sheet[credit.key], event.secret["before"], event.secret["after"]
    check_not_used_up(character, credit, event, after - before)
    if (back := credit.without(value, before, after)) != value:
        apply(member, character, Change.of(credit, value, back))


def _hits_in(later: Sequence[Event], before: Mapping[str, bool], marks: Mapping[str, bool]) -> Q | None:
    """A box holds one hit, so a cleared mark cannot return to a box that a later hit has taken."""
    taken = [box for box in before if before[box] and marks.get(box)]
    hits = [
        each.number
        for each in later
        if each.public.get("ruled") and any(each.secret["after"].get(box) for box in taken)
    ]
    return Q(number__in=hits) if hits else None


def _how_much(event: Event, reading: Reading) -> Changes:
    if event.public["field"] == SHEET_TYPE:  # old lines are read through the fields that a sheet has now
        return Changes.SHEET | Changes.PAST
    is_track = "by" in event.public  # only its boxes are counted
    return Changes.GAUGE if is_track and stands_alone(event, reading) else Changes.SHEET


_ROWS: Any = list_of(at_least({"id": str}), MAX_ROWS)
_change = partial(
    register,
    payload=payload_about(
        {"field": str},
        at_least({"before": Any, "after": Any, "removed": NotRequired[_ROWS]}),
    ),
    project=_sheet_changed,
    template="log/character.html#changed",
    as_line=unless_told_elsewhere,
    reverse=_write_back,
    changes=_how_much,
    personal=True,
)


def _usual_fields(campaign: Campaign, kind: str) -> list[Field]:
    return [each for each in campaign.rules.sheet({}, campaign.options).fields.values() if each.kind == kind]


def _ratings_by_hand(campaign: Campaign) -> Q:
    ratings = [each.key for each in _usual_fields(campaign, "rating")]
    return Q(public__field__in=ratings) & ~Q(public__has_key="ruled")


def _approvals(reading: Reading) -> dict[str, int]:
    approved = reading.campaign.events.filter(subject__in=reading.subjects, kind=APPROVED.key, undone=False)
    return dict(approved.values_list("subject").annotate(Max("number")))


def _advancement(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    """Until it is approved, a sheet is still being written."""
    if entry.event.number > reading.load(_approvals).get(entry.event.subject, entry.event.number):
        changes = (
            f"{each['label']} {each['was'] or 0} → {each['now'] or 0}" for each in entry.data["changes"]
        )
        yield Beat.of(
            entry, "advancement", entry.data["character"]["name"], "; ".join(changes), icon="trending-up"
        )


EDITED = _change(
    "sheet.edited",
    description="`character`, `field`, `field_kind`, `label`, the changed parts `before` and `after`, and "
    "`changes` for people, each with `label`, `was` and `now`",
    in_log=False,
    chronicle=InChronicle(_advancement, only=_ratings_by_hand),
)


def _consequence_slots(campaign: Campaign) -> Q:
    return Q(public__field__in=[each.key for each in _usual_fields(campaign, "slots") if each.is_aspect])


def _consequences(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    for change in entry.data["changes"]:
        if change["now"] and not change["was"]:
            name = entry.data["character"]["name"]
            yield Beat.of(entry, "consequence", name, "{label}: {now}".format(**change), icon="heart-crack")


MARKED = _change(
    "sheet.marked",
    description="`character`, `field`, `field_kind`, `label`, `before`, `after`, `changes`. A track has "
    "`by` and `current`, counting marked boxes, in place of `changes`, and on a public face has no `before` "
    "or `after`",
    chronicle=InChronicle(_consequences, only=_consequence_slots),
)
