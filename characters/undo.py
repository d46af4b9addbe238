"""How each kind of event about a character is taken back."""

from typing import Any

from campaigns.models import Event, Member
from campaigns.revisions import changed_since
from campaigns.undo import undoes
from characters import actions, events
from characters.access import playable
from characters.actions.sheet import apply
from characters.events import record_about
from characters.models import Character
from rules.refusals import Invalid
from rules.revisions import reverted
from rules.sheets import Change, Field, List, Pool, Slots, Track, custom_field


def _subject(member: Member, event: Event) -> Character:
    character = member.campaign.characters.select_related("owner").get(key=event.subject)
    return character if member.is_gm else playable(member, character.pk)


def _standing(member: Member, event: Event) -> Character:
    character = _subject(member, event)
    if character.deleted:
        raise changed_since(character)
    return character


def _field(member: Member, character: Character, event: Event) -> Field:
    field = character.sheet.fields.get(event.public["field"])
    if field is None or field.sight > character.sight(member):
        raise changed_since(character)
    return field


@undoes(events.POOL_ADJUSTED, personal=True)
def _adjust_back(member: Member, event: Event) -> None:
    """By the opposite amount, so that later spending does not stand in the way; but never below zero."""
    character = _subject(member, event)
    pool = _field(member, character, event)
    assert isinstance(pool, Pool)
    current = character.sheet[pool.key]
    back = min(max(current - event.public["by"], pool.floor), max(pool.ceiling, current))
    if back != current:
        apply(member, character, Change.of(pool, current, back), reason="undone")


@undoes(events.EDITED, events.MARKED, personal=True)
def _write_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    field = _field(member, character, event)
    value, before = character.sheet[field.key], event.secret["before"]
    if isinstance(field, Track):
        parts: Any = before  # a box has only two states, so there is nothing to lose
    elif isinstance(field, Slots) and before.keys().isdisjoint(value):
        parts = before  # nor in a slot that went when it was freed
    elif back := reverted({"": field.parts(value)}, {"": before}, {"": event.secret["after"]}):
        parts = back[""]
    else:
        raise changed_since(f"{character} · {field.label}")
    restored = field.merged(value, parts)
    if isinstance(field, List):
        order = event.secret["order"]
        restored.sort(key=lambda row: order.index(row["id"]) if row["id"] in order else len(order))
    if restored != value:
        apply(member, character, Change.of(field, value, restored))


@undoes(events.FIELDS_CHANGED, personal=True)
def _fields_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    before, after = event.secret["before"], event.secret["after"]
    key = (before or after)["key"]
    if next((spec for spec in character.custom_fields if spec["key"] == key), None) != after:
        raise changed_since(character)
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


@undoes(events.RENAMED, personal=True)
def _rename_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    if character.name != event.secret["after"]:
        raise changed_since(character)
    actions.rename(member, character.pk, event.secret["before"])


@undoes(events.CREATED, events.RESTORED)
def _delete(member: Member, event: Event) -> None:
    if not (character := _subject(member, event)).deleted:
        actions.delete_character(member, character.pk)


@undoes(events.DELETED)
def _restore(member: Member, event: Event) -> None:
    if (character := _subject(member, event)).deleted:
        actions.restore(member, character.pk)


@undoes(events.HIDDEN, events.REVEALED)
def _veil_back(member: Member, event: Event) -> None:
    actions.set_hidden(member, _standing(member, event).pk, event.kind == events.REVEALED.key)


@undoes(events.RETIRED, events.RETURNED)
def _retire_back(member: Member, event: Event) -> None:
    actions.set_retired(member, _standing(member, event).pk, event.kind == events.RETURNED.key)


@undoes(events.HANDED)
def _hand_back(member: Member, event: Event) -> None:
    character = _standing(member, event)
    previous = member.campaign.members.filter(key=event.public["lost_by"] or "").first()
    if (character.owner and character.owner.key) not in (event.public["lost_by"], event.public["owner"]):
        raise changed_since(character)
    try:
        actions.hand_over(member, character.pk, previous.pk if previous else None)
    except Invalid as error:  # they no longer play
        raise changed_since(character) from error


@undoes(events.WAIVED)
def _waive_back(member: Member, event: Event) -> None:
    actions.waive(member, _standing(member, event).pk, event.secret["code"], not event.secret["waived"])


@undoes(events.SUBMITTED, events.APPROVED, events.SENT_BACK)
def _approval_back(member: Member, event: Event) -> None:
    character = _subject(member, event)
    if character.approval != event.public["after"]:
        raise changed_since(character)
    character.approval, character.approval_note = event.public["before"]
    character.save(update_fields=["approval", "approval_note"])
