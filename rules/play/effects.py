"""What the rules ask to be done. Whoever stores the game carries these out, and can undo them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.outcomes import Outcome
from rules.play.table import Aspect

# Reasons for adjusting a pool. A session's refresh, and a refill to the brim, make up for what was spent
# before them: neither a refund nor an undo gives that back again.
REFRESH, REFILL, REFUND = "refresh", "refill", "refund"
PAYOUT = "hostile_invoke"  # points that an exchange made due, paid at a later moment


@dataclass(frozen=True)
class Rolled:
    who: str
    outcome: Outcome


@dataclass(frozen=True)
class AdjustPool:
    who: str
    pool: str
    by: int
    reason: str  # a term
    about: str = ""  # someone's words: an aspect, say
    about_term: str = ""
    other: str = ""  # the character at the other end, if not the bank
    as_far_as_it_goes: bool = False  # rather than be refused at either end of the pool


@dataclass(frozen=True)
class SpendStake:
    """Points that the exchange set aside are gone for good. Any that a refresh made up for are taken anew."""

    who: str
    pool: str
    points: int
    reason: str  # a term


@dataclass(frozen=True)
class CancelDue:
    """Take back a point that the exchange made due, from `pool` if it has been paid out since."""

    who: str
    due: str
    pool: str
    about: str = ""
    about_term: str = ""


@dataclass(frozen=True)
class AdjustGmPool:
    scene: str
    by: int
    reason: str  # a term


@dataclass(frozen=True)
class Write:
    """Set some parts of a field of a sheet."""

    who: str
    field: str
    parts: Any


@dataclass(frozen=True)
class AddRow:
    who: str
    field: str
    cells: Mapping[str, Any]


@dataclass(frozen=True)
class PlaceAspect:
    """An aspect with no `ref` is given one."""

    aspect: Aspect


@dataclass(frozen=True)
class ChangeAspect:
    ref: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class EndTurn:
    who: str
    round: str  # `Table.round_of` when the move was made; it spends no later one


@dataclass(frozen=True)
class LeaveFight:
    who: str
    reason: str  # a term; or nothing, to come back


@dataclass(frozen=True)
class TurnClock:
    """One of `Table.clocks` by its key, or else any that is in play under this name. There may be none."""

    by: int
    key: str = ""
    name: str = ""


@dataclass(frozen=True)
class TakeBack:
    """Reverse what this exchange has done since an event. Its dice stay."""

    after: int
    one_step: bool = False  # only what the very next step did


@dataclass(frozen=True)
class Retract:
    """Reverse one thing that this exchange did, and leave the rest. A `Write` is known by its parts' keys."""

    effect: Write | ChangeAspect | LeaveFight


Effect = (
    Rolled
    | AdjustPool
    | SpendStake
    | CancelDue
    | AdjustGmPool
    | Write
    | AddRow
    | PlaceAspect
    | ChangeAspect
    | EndTurn
    | LeaveFight
    | TurnClock
    | TakeBack
    | Retract
)


def remove_aspect(aspect: Aspect) -> Effect:
    return ChangeAspect(aspect.ref, {"gone": True})


def retract_placing(ref: str) -> Effect:
    return Retract(ChangeAspect(ref, {"gone": False}))


def retract_removal(ref: str) -> Effect:
    return Retract(ChangeAspect(ref, {"gone": True}))


def set_free_uses(aspect: Aspect, owners: list[str]) -> Effect:
    if aspect.placed:
        return ChangeAspect(aspect.ref, {"free_uses": owners})
    who, field, part = aspect.ref.split(".")
    return Write(who, field, {part: {"free_uses": owners}})
