"""How each kind of event about a character is taken back."""

from collections.abc import Mapping, Sequence

from django.db.models import Q

from campaigns.events import CAMPAIGN_CHANGED, SESSION_STARTED
from campaigns.log import Kind
from campaigns.models import Event, Member
from campaigns.obstacles import InTheWay, standing_after
from campaigns.revisions import Revisions, changed_since
from campaigns.undo import undoes
from characters import actions, events
from characters.access import playable
from characters.actions.approval import set_waivers
from characters.actions.sheet import apply
from characters.events import record_about
from characters.models import Character
from characters.pool_history import PoolHistory, session_refresh
from rules.refusals import Invalid, Refused
from rules.revisions import reverted
from rules.sheets import Change, Credit, Due, Field, List, Pool, Slots, Track, custom_field


def _subject(member: Member, event: Event) -> Character:
    character = member.campaign.characters.select_related("owner").get(key=event.subject)
    return character if member.is_gm else playable(member, character.pk)


def _by(event: Event, *kinds: Kind) -> Q:
    return Q(subject=event.subject, kind__in=[kind.key for kind in kinds])


def _is_set_again(event: Event, *kinds: Kind) -> bool:
    """Then the later word stands, and there is nothing left of this one to take back."""
    return standing_after(event).filter(_by(event, *kinds)).exists()


def _standing(member: Member, event: Event) -> Character:
    character = _subject(member, event)
    if character.deleted:
        raise changed_since(character, _by(event, events.DELETED))
    return character


def _field(member: Member, character: Character, event: Event) -> Field:
    field = character.sheet.fields.get(event.public["field"])
    if field is None or field.sight > character.sight(member):
        reshaped = _by(event, events.FIELDS_CHANGED, events.EDITED) | Q(kind=CAMPAIGN_CHANGED.key)
        raise changed_since(character, reshaped)
    return field


def _check_not_used_up(character: Character, field: Due | Credit, event: Event, granted: int) -> None:
    """What the rules made of it would outlive the undo. What was only taken away by hand leaves nothing."""
    by_rules = _by(event, events.POOL_ADJUSTED, events.EDITED) & Q(
        public__field=field.key, public__ruled=True
    )
    if character.sheet[field.key] < granted and standing_after(event).filter(by_rules).exists():
        raise changed_since(f"{character} · {field.label}", by_rules)


@undoes(events.POOL_ADJUSTED, personal=True)
def _adjust_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    pool = _field(member, character, event)
    assert isinstance(pool, Pool)
    if isinstance(pool, Due):
        _check_not_used_up(character, pool, event, event.public["by"])
    _take_off(member, character, pool, event)


def _take_off(member: Member, character: Character, pool: Pool, event: Event) -> None:
    """What the event is still worth, so that later spending does not stand in the way; but not below zero."""
    current, worth = character.sheet[pool.key], PoolHistory(character, pool.key).worth_of(event.number)
    back = min(max(current - worth, pool.floor), max(pool.ceiling, current))
    # Kept in the log, or undoing the spend as well would hand back points that were never there.
    stopped = {"let_go": let_go} if (let_go := back - (current - worth)) else {}
    if worth:
        apply(member, character, Change.of(pool, current, back), reason="undone", **stopped)


_remove_session = SESSION_STARTED.reverse


@undoes(SESSION_STARTED)
def _start_back(member: Member, event: Event) -> None:
    """A pool that needed no refresh has no event for it, though an undo since may have relied on it."""
    assert _remove_session, "a session's start is a revision"
    _remove_session(member, event)
    for character in member.campaign.characters.filter(deleted=False):
        for pool in character.sheet.fields.values():
            if isinstance(pool, Pool) and session_refresh(character, pool.key):
                _take_off(member, character, pool, event)


@undoes(events.EDITED, events.MARKED, personal=True)
def _write_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    field = _field(member, character, event)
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
        in_the_way = None if untouched else revisions.by_later
    if in_the_way:
        raise changed_since(f"{character} · {field.label}", in_the_way)
    if not (parts := revisions.to_restore()):
        return
    try:
        restored = field.merged(value, parts.get("", parts))
    except Refused as refusal:  # what would come back has a name that was taken since
        raise InTheWay(str(refusal), _by(event, events.EDITED) & Q(public__field=field.key)) from refusal
    if isinstance(field, List):
        order = event.secret["order"]
        restored.sort(key=lambda row: order.index(row["id"]) if row["id"] in order else len(order))
    if restored != value:
        apply(member, character, Change.of(field, value, restored))


def _credit_back(member: Member, character: Character, credit: Credit, event: Event) -> None:
    value, before, after = character.sheet[credit.key], event.secret["before"], event.secret["after"]
    _check_not_used_up(character, credit, event, after - before)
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


@undoes(events.FIELDS_CHANGED, personal=True)
def _fields_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    before, after = event.secret["before"], event.secret["after"]
    key = (before or after)["key"]
    if next((spec for spec in character.custom_fields if spec["key"] == key), None) != after:
        same = Q(secret__before__key=key) | Q(secret__after__key=key)
        raise changed_since(character, _by(event, events.FIELDS_CHANGED) & same)
    if before is None:
        actions.remove_field(member, character.pk, key)
    elif after:
        actions.change_field(
            member, character.pk, key, {name: before[name] for name in before if name != "key"}
        )
    else:
        spec = {name: value for name, value in before.items() if name != "value"}
        character.custom_fields.append(spec)
        character.values[key] = before["value"]
        character.save(update_fields=["custom_fields", "values"])
        change = {"before": None, "after": spec}
        record_about(member, character, events.FIELDS_CHANGED, secret=change, sight=custom_field(spec).sight)


@undoes(events.FELL, events.ROSE, personal=True)
def _strike_out(member: Member, event: Event) -> None:
    """These only tell what followed from another change."""


@undoes(events.RENAMED, personal=True)
def _rename_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    if character.name != event.secret["after"]:
        raise changed_since(character, _by(event, events.RENAMED))
    if not _is_set_again(event, events.RENAMED):
        actions.rename(member, character.pk, event.secret["before"])


@undoes(events.CREATED, events.RESTORED)
def _delete(member: Member, event: Event) -> None:
    if not (character := _subject(member, event)).deleted:
        actions.delete_character(member, character.pk)


@undoes(events.DELETED)
def _restore(member: Member, event: Event) -> None:
    if (character := _subject(member, event)).deleted and not _is_set_again(event, events.DELETED):
        actions.restore(member, character.pk)


@undoes(events.HIDDEN, events.REVEALED)
def _veil_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    if not _is_set_again(event, events.HIDDEN, events.REVEALED):
        actions.set_hidden(member, character.pk, event.kind == events.REVEALED.key)


@undoes(events.RETIRED, events.RETURNED)
def _retire_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    if not _is_set_again(event, events.RETIRED, events.RETURNED):
        actions.set_retired(member, character.pk, event.kind == events.RETURNED.key)


@undoes(events.HANDED)
def _hand_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    previous = member.campaign.members.filter(key=event.public["lost_by"] or "").first()
    if (character.owner and character.owner.key) not in (event.public["lost_by"], event.public["owner"]):
        raise changed_since(character, _by(event, events.HANDED))
    if _is_set_again(event, events.HANDED):
        return
    try:
        actions.hand_over(member, character.pk, previous.pk if previous else None)
    except Invalid as error:  # they no longer play
        raise changed_since(character, Q(subject=event.public["lost_by"])) from error


@undoes(events.WAIVED)
def _waive_back(member: Member, event: Event) -> None:
    character, code = _standing(member, event), event.secret["code"]
    before = event.secret.get("before", [] if event.secret["waived"] else [code])  # older events lack it
    again = _by(event, events.WAIVED) & Q(secret__code=code)
    if before != character.waivers_of(code) and standing_after(event).filter(again).exists():
        raise changed_since(character, again)
    set_waivers(member, character, code, before)


@undoes(events.SUBMITTED, events.APPROVED, events.SENT_BACK)
def _approval_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    steps = events.SUBMITTED, events.APPROVED, events.SENT_BACK
    if character.approval != event.public["after"]:
        raise changed_since(character, _by(event, *steps))
    if _is_set_again(event, *steps):
        return
    character.approval, character.approval_note = event.public["before"]
    character.save(update_fields=["approval", "approval_note"])
