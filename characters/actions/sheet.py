"""Changes to a sheet's values. Each names only what it changes, so two editors cannot undo each other."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.models import Member, new_key
from campaigns.writing import action, writing_of
from characters import events
from characters.access import playable
from characters.actions.falls import tell_fall
from characters.events.common import record_about
from characters.models import Character
from rules.sheets import Change, List, Pool, Ratings, Track, Wounds
from rules.sheets.length import check_room, length_of
from rules.sheets.rows import Row

TYPING_PAUSE = timedelta(minutes=2)


@action
def edit_sheet(
    member: Member, character_id: int, patch: object, seen: Mapping[str, Any] | None = None
) -> None:
    character = playable(member, character_id)
    for change in list(character.sheet.changes(patch, seen or {}, character.sight(member), new_key)):
        apply(member, character, change)


@action
def type_on_sheet(member: Member, character_id: int, patch: object, seen: Mapping[str, Any]) -> None:
    """One save of a text that is still being typed."""
    character = playable(member, character_id)
    for change in list(character.sheet.changes(patch, seen, character.sight(member), new_key)):
        _join_typing(member, character, change)
        apply(member, character, change, typed=True)


@action
def add_row(member: Member, character_id: int, key: str, cells: object) -> dict[str, Any]:
    character = playable(member, character_id)
    field = character.sheet.settable(key, List, character.sight(member))
    rows = field.with_row(character.sheet[key], new_key(), cells)
    apply(member, character, Change.of(field, character.sheet[key], rows))
    return rows[-1]


@action
def add_trait(member: Member, character_id: int, key: str, typed: str, rank: object) -> None:
    """Unlike a patch, it never changes the rank of one that is there."""
    character = playable(member, character_id)
    ratings, ranks = character.sheet.settable(key, Ratings, character.sight(member)), character.sheet[key]
    ratings.check_new(ranks, ratings.trait_input(ranks).clean(typed))
    edit_sheet(member, character_id, {key: {typed: rank}})


@action
def adjust_pool(member: Member, character_id: int, key: str, by: int) -> int:
    character = playable(member, character_id)
    pool = character.sheet.settable(key, Pool, character.sight(member))
    current = pool.adjusted(character.sheet[key], by)
    if by:
        apply(member, character, Change.of(pool, character.sheet[key], current))
        writing_of(member).in_hand = [character]
    return current


@action
def mark_box(member: Member, character_id: int, key: str, box: int, marked: bool) -> list[bool]:
    """Says what the box should be rather than flipping it, so two people ticking it agree."""
    character = playable(member, character_id)
    track = character.sheet.settable(key, Track, character.sight(member))
    marks = track.patch(character.sheet[key], {str(box): marked})
    if marks != character.sheet[key]:
        apply(member, character, Change.of(track, character.sheet[key], marks))
        writing_of(member).in_hand = [character]
    return marks


@action
def mark_wound(member: Member, character_id: int, key: str, wound: str, marked: bool = True) -> str:
    """One more wound of a kind, or one fewer, whatever else has happened to the track."""
    character = playable(member, character_id)
    track, before = character.sheet.settable(key, Wounds, character.sight(member)), character.sheet[key]
    wounds = track.with_one(before, wound) if marked else track.without_one(before, wound)
    apply(member, character, Change.of(track, before, wounds))
    return wounds


def apply(member: Member, character: Character, change: Change, **told: Any) -> None:
    """Save one change and log it, with whatever else there is to tell. For use inside an action."""
    if not (change.field.in_play or "ruled" in told):  # a full sheet never holds up play
        check_room(character.sheet, change.field, length_of(change.after) - length_of(change.before))
    was_out = character.sheet.out_as
    _save(member, character, change, told)
    if character.sheet.out_as != was_out:
        tell_fall(member, character, character.sheet.out_as, ruled="ruled" in told)


def _save(member: Member, character: Character, change: Change, told: Mapping[str, Any]) -> None:
    field = change.field
    secret = {"before": change.before, "after": change.after}
    stored = character.values.get(field.key)
    if isinstance(field, List):
        secret["order"] = list(field.parts(character.sheet[field.key]))  # for a removed row to go back to
        if removed := [row for row in stored or () if _takes_more_with_it(row, change)]:
            secret["removed"] = removed
        stored = [*change.beneath, *(stored or ())]
    if (waivers := character.waivers()) != character.waived:
        character.waived = waivers  # or an older waiver would go on excusing whatever the sheet becomes
        character.save(update_fields=["waived"])
    character.values[field.key] = field.stored_over(stored, change.value)
    character.forget_sheet()
    character.save_values()
    public: dict[str, Any] = {"field": field.key, **told}
    if isinstance(field, Pool):
        public |= {"by": change.after - change.before, "current": change.after}
        record_about(member, character, events.POOL_ADJUSTED, public, sight=field.sight)
        return
    if isinstance(field, Track):
        by = sum(map(bool, change.after.values())) - sum(map(bool, change.before.values()))
        public |= {"by": by, "current": sum(change.value)}
    record_about(
        member, character, events.MARKED if field.in_play else events.EDITED, public, secret, field.sight
    )


def _takes_more_with_it(row: Row, change: Change) -> bool:
    """Whether this stored row is being removed with cells that the game no longer shows."""
    shown = {"id": row["id"], **(change.before.get(row["id"]) or {})}
    return change.after.get(row["id"], row) is None and shown | row != shown


def _join_typing(member: Member, character: Character, change: Change) -> None:
    """A text saves at every pause. Those saves are one edit, to be read and undone as one."""
    writing = writing_of(member)
    recent = member.campaign.events.filter(subject=character.key, at__gt=timezone.now() - TYPING_PAUSE)
    last = None if writing.group else recent.order_by("number").last()
    if not last or (last.kind, last.actor_id, last.undone) != (events.EDITED.key, member.pk, False):
        return
    if last.public.get("typed") and (last.public["field"], last.secret["after"]) == (
        change.field.key,
        change.before,
    ):
        writing.group = last.group
