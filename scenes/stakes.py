"""What an exchange can still give back. A refresh takes the place of points spent before it."""

from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.pool_history import PoolHistory, session_refresh
from rules.play.effects import REFRESH, REFUND, AdjustPool, CancelDue, SpendStake
from scenes.models import Exchange


def after_refreshes(
    character: Character, exchange: Exchange | None, effect: AdjustPool | SpendStake | CancelDue
) -> tuple[AdjustPool, dict[str, Any]] | None:
    """What the effect comes to, if anything, and what its event must keep for the pool's history."""
    if isinstance(effect, SpendStake):
        assert exchange, "only an exchange holds a stake"
        return _spent(character, exchange, effect)
    if isinstance(effect, CancelDue):
        assert exchange, "only an exchange makes a point due"
        return _cancelled(character, exchange, effect)
    # An exchange has no group, and has paid nothing, until its first step is over.
    if exchange and exchange.step and effect.reason == REFUND and effect.by > 0:
        back = PoolHistory(character, effect.pool).returnable(exchange.group, effect.by)
        return replace(effect, by=back), {"refund": {"points": effect.by, "paid_anew": 0}}
    refresh = session_refresh(character, effect.pool) if effect.reason == REFRESH else None
    return effect, {"way": refresh.way} if refresh else {}


def _spent(
    character: Character, exchange: Exchange, stake: SpendStake
) -> tuple[AdjustPool, dict[str, Any]] | None:
    still_paid = PoolHistory(character, stake.pool).returnable(exchange.group, stake.points)
    if still_paid == stake.points:
        return None
    # The offer was good when it was made, so a pool that has run low gives what it has.
    due = min(stake.points - still_paid, character.sheet[stake.pool])
    refund = {"points": stake.points, "paid_anew": still_paid + due}
    return AdjustPool(stake.who, stake.pool, -due, stake.reason), {"refund": refund}


def _cancelled(
    character: Character, exchange: Exchange, point: CancelDue
) -> tuple[AdjustPool, dict[str, Any]] | None:
    history = PoolHistory(character, point.pool)
    gains = (step for step in PoolHistory(character, point.due).steps if step.by > 0)
    due_since = max((step.number for step in gains if step.group == exchange.group), default=exchange.group)
    if any(step.is_payout and step.number > due_since for step in history.steps):
        pool, by = point.pool, history.returnable(exchange.group, -1)
        kept = {"refund": {"points": -1, "paid_anew": 0}}
    else:
        pool, by, kept = point.due, -1, {}
    if character.sheet[pool] + by < 0:  # spent, or struck out by hand
        return None
    return AdjustPool(point.who, pool, by, REFUND, point.about), kept
