"""What a pool would hold had some of its history not happened, with each refresh worked out again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q

from campaigns.events import SESSION_STARTED
from characters import events
from characters.models import Character
from rules.play.effects import PAYOUT, REFILL, REFRESH
from rules.refreshes import RESET, Refresh


@dataclass(frozen=True)
class Step:
    number: int = 0  # of its event
    group: int = 0
    by: int = 0
    returns: int = (
        0  # points that its group paid earlier, and that now count as never paid; or, below 0, never due
    )
    refresh: Refresh | None = None
    stopped_at: int | None = None  # an undo met this limit, and `by` is the part of it that was let go
    is_payout: bool = False

    def after(self, held: int) -> int:
        if self.refresh:
            return self.refresh.of(held)
        if self.stopped_at is None:
            return held + self.by
        # Only as much is let go as is still beyond the limit.
        return sorted([held, self.stopped_at, held + self.by])[1]


def session_refresh(character: Character, pool: str) -> Refresh | None:
    campaign = character.campaign
    return None if character.is_npc else campaign.rules.refresh(campaign.options, character.sheet, pool)


class PoolHistory:
    def __init__(self, character: Character, pool: str) -> None:
        self.steps = list(_steps(character, pool))

    def worth_of(self, number: int) -> int:
        """How many of the points now held are owed to this event. A spend is worth less than nothing."""
        return _held(self.steps) - _held([step for step in self.steps if step.number != number])

    def returnable(self, group: int, points: int) -> int:
        """Of so many points that this group paid, those that no refresh has made up for.

        Below 0: of so many that it made due, and that were paid out, those that still make a difference.
        """
        return _held([*self.steps, Step(group=group, returns=points)]) - _held(self.steps)


def _steps(character: Character, pool: str) -> Iterator[Step]:
    moved = Q(kind=events.POOL_ADJUSTED.key, subject=character.key, public__field=pool)
    log = character.campaign.events.filter(moved | Q(kind=SESSION_STARTED.key)).order_by("number")
    rows = list(log.values_list("number", "group", "kind", "public", "undone", "undoing"))
    starts = (
        told["current"] - told["by"] for _, _, kind, told, *_ in rows if kind == events.POOL_ADJUSTED.key
    )
    held, usual = next(starts, character.sheet[pool]), session_refresh(character, pool)
    yield Step(by=held)
    for number, group, kind, told, undone, undoing in rows:
        if kind == SESSION_STARTED.key:
            # A pool that needed no refresh has no event for it. One that the GM unticked was not refreshed.
            if usual and usual.of(held) == held and not (undone or undoing):
                yield Step(number, group, refresh=usual)
            continue
        before = told["current"] - told["by"]
        if before != held:  # a pool that follows its maximum moves without an event
            yield Step(by=before - held)
        held = told["current"]
        if let_go := told.get("let_go"):
            yield Step(by=let_go, stopped_at=held)
        if undone or undoing:
            continue
        if told.get("reason") in (REFRESH, REFILL):
            way = told.get("way", usual.way if usual else RESET)
            yield Step(number, group, refresh=Refresh.that_made(way, before, held))
        elif refund := told.get("refund"):
            yield Step(number, group, -refund["paid_anew"], refund["points"])
        else:
            yield Step(number, group, told["by"], is_payout=told.get("reason") == PAYOUT)


def _held(steps: Sequence[Step]) -> int:
    held = 0
    for step in _less_returns(steps):
        held = step.after(held)
    return held


def _less_returns(steps: Sequence[Step]) -> list[Step]:
    """A return cancels payments where they stand. Whatever it finds none for is a plain gain or loss."""
    net = list(steps)
    for at, step in enumerate(steps):
        if not (left := step.returns):
            continue
        for earlier in _cancellable(net[:at], step):
            paid = net[earlier]
            cancelled = min(left, -paid.by, key=abs)
            net[earlier], left = replace(paid, by=paid.by + cancelled), left - cancelled
        net[at] = replace(step, by=step.by + left)
    return net


def _cancellable(before: Sequence[Step], step: Step) -> list[int]:
    """The places of its group's payments, the latest first; or of the payouts since that group began."""
    if step.returns < 0:
        return [at for at, each in enumerate(before) if each.is_payout and each.number > step.group]
    return [at for at, each in enumerate(before) if each.group == step.group and each.by < 0][::-1]
