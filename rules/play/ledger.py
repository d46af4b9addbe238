"""What a pool would hold had some of its history not happened, with each refresh worked out again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.refreshes import Refresh


@dataclass(frozen=True)
class Step:
    number: int = 0  # of its event
    group: int = 0
    by: int = 0
    # Points that its group paid earlier, and that now count as never paid; or, below 0, never due.
    returns: int = 0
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


class Ledger:
    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = list(steps)

    def worth_of(self, number: int) -> int:
        """How many of the points now held are owed to this event. A spend is worth less than nothing."""
        return _held(self.steps) - _held([step for step in self.steps if step.number != number])

    def returnable(self, group: int, points: int) -> int:
        """Of so many points that this group paid, those that no refresh has made up for.

        Below 0: of so many that it made due, and that were paid out, those that still make a difference.
        """
        return _held([*self.steps, Step(group=group, returns=points)]) - _held(self.steps)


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
