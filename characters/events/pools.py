"""Points that are spent, paid and refreshed."""

from functools import partial
from typing import NotRequired

from campaigns.changes import Changes
from campaigns.events import SESSION_STARTED
from campaigns.games import last_known_term
from campaigns.kinds import Data, also_undoes, register
from campaigns.log import Reading
from campaigns.models import Event, Member
from characters.actions.sheet import apply
from characters.events.common import about_character, payload_about, subjects
from characters.events.fields import check_not_used_up, field_seen, field_to_restore, naming, stands_alone
from characters.events.undoing import subject_of
from characters.models import Character
from characters.pool_history import PoolHistory, session_refresh
from core.shapes import exactly
from rules.defined.effects import ROLL_TERM
from rules.defined.fields import DefinedPool
from rules.sheets import Change, Due, Pool, Sight

RESIZED = "resized"  # why a pool lost what its new size would not hold
_FOR_ITS_HISTORY = {
    "let_go": NotRequired[int],
    "way": NotRequired[str],
    "refund": NotRequired[exactly({"points": int, "paid_anew": int})],
}


@about_character
def _pool_moved(event: Event, character: Character, sight: Sight) -> Data | None:
    # A refund that came to nothing is kept only for the pool's history.
    if event.public["by"] and (field := field_seen(event, character, sight)):
        return naming(field) | {"by": event.public["by"], "current": event.public["current"]}
    return None


def _pool_adjusted(event: Event, member: Member, reading: Reading) -> Data | None:
    """With where the points went, when a move moved them."""
    data, term = _pool_moved(event, member, reading), partial(last_known_term, reading.campaign)
    if data is None or not (reason := event.public.get("reason")):
        return data
    other = reading.load(subjects).get(event.public.get("other", ""))
    return data | {
        "reason": reason,
        "reason_label": term(reason),
        "about": event.public.get("about") or term(event.public.get("about_term", "")),
        "other": {"id": other.pk, "name": other.name} if other and other.sight(member) else None,
    }


def _adjust_back(member: Member, event: Event) -> None:
    character = subject_of(member, event)
    pool = field_to_restore(member, character, event)
    assert isinstance(pool, Pool)
    if isinstance(pool, Due):
        check_not_used_up(character, pool, event, event.public["by"])
    _take_off(member, character, pool, event)


def _take_off(member: Member, character: Character, pool: Pool, event: Event) -> None:
    """What the event is still worth, so that later spending does not stand in the way; but not below zero."""
    current, worth = character.sheet[pool.key], PoolHistory(character, pool.key).worth_of(event.number)
    back = min(max(current - worth, pool.floor), max(pool.ceiling, current))
    # Kept in the log, or undoing the spend as well would hand back points that were never there.
    stopped = {"let_go": let_go} if (let_go := back - (current - worth)) else {}
    if worth:
        apply(member, character, Change.of(pool, current, back), reason="undone", **stopped)


def _is_cost(event: Event) -> bool:
    """Undo returns costs before it takes back gains, or a pool that stops at zero would keep too much."""
    return bool(event.public["by"] < 0) and event.public.get("reason") != RESIZED and not _is_in_turn(event)


def _is_in_turn(event: Event) -> bool:
    """A roll that a GM has defined can go on to fill a pool to its maximum, or to move that maximum."""
    if not event.campaign.definition_key:
        return False
    pool = event.campaign.characters.get(key=event.subject).sheet.fields.get(event.public["field"])
    is_defined = isinstance(pool, DefinedPool) or event.public.get("reason", "").startswith(ROLL_TERM)
    return is_defined and isinstance(pool, Pool) and pool.maximum is not None


def _how_much(event: Event, reading: Reading) -> Changes:
    """A roll or a turn has its buttons for spending only while there is a point to spend."""
    current = event.public["current"]
    has_points = min(current, current - event.public["by"]) > 0
    return Changes.GAUGE if has_points and stands_alone(event, reading) else Changes.SHEET


POOL_ADJUSTED = register(
    "pool.adjusted",
    description="`character`, `field`, `field_kind`, `label`, `by`, `current`. From a move, chore or undo, "
    "also `reason`, `reason_label`, `about` (an aspect) and `other` (the character at the other end, or "
    "null)",
    payload=payload_about({"field": str, "by": int, "current": int, **_FOR_ITS_HISTORY}, sheet_part="pool"),
    project=_pool_adjusted,
    template="log/character.html#amount",
    reverse=_adjust_back,
    personal=True,
    goes_back_first=_is_cost,
    changes=_how_much,
)


@also_undoes(SESSION_STARTED)
def _unrefresh(member: Member, event: Event) -> None:
    """A pool that needed no refresh has no event for it, though an undo since may have relied on it."""
    for character in member.campaign.characters.filter(deleted=False):
        for pool in character.sheet.fields.values():
            if isinstance(pool, Pool) and session_refresh(character, pool.key):
                _take_off(member, character, pool, event)
