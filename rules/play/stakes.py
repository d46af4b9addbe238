"""What an exchange can still give back. A refresh takes the place of points spent before it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rules.play.effects import REFUND, AdjustPool, CancelDue, SpendStake
from rules.play.ledger import Ledger
from rules.sheets import Sheet

# What an effect comes to, if anything, and what its event must keep for the pool's ledger.
Settled = tuple[AdjustPool, dict[str, Any]] | None


@dataclass(frozen=True)
class Stakes:
    """One character's, in one exchange."""

    sheet: Sheet
    ledger: Callable[[str], Ledger]  # of a pool
    group: int  # of the exchange's events

    def refund(self, asked: AdjustPool) -> Settled:
        back = self.ledger(asked.pool).returnable(self.group, asked.by)
        return replace(asked, by=back), _refund(asked.by)

    def spend(self, stake: SpendStake) -> Settled:
        still_paid = self.ledger(stake.pool).returnable(self.group, stake.points)
        if still_paid == stake.points:
            return None
        # The offer was good when it was made, so a pool that has run low gives what it has.
        due = min(stake.points - still_paid, self.sheet[stake.pool])
        return AdjustPool(stake.who, stake.pool, -due, stake.reason), _refund(stake.points, still_paid + due)

    def cancel(self, point: CancelDue) -> Settled:
        ledger = self.ledger(point.pool)
        gains = (step for step in self.ledger(point.due).steps if step.by > 0)
        due_since = max((step.number for step in gains if step.group == self.group), default=self.group)
        if any(step.is_payout and step.number > due_since for step in ledger.steps):
            pool, by, kept = point.pool, ledger.returnable(self.group, -1), _refund(-1)
        else:
            pool, by, kept = point.due, -1, {}
        if self.sheet[pool] + by < 0:  # spent, or struck out by hand
            return None
        return AdjustPool(point.who, pool, by, REFUND, point.about, point.about_term), kept


def _refund(points: int, paid_anew: int = 0) -> dict[str, Any]:
    return {"refund": {"points": points, "paid_anew": paid_anew}}
