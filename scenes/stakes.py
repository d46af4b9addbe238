"""What an exchange can still give back. A refresh takes the place of points spent before it."""

from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.pool_history import PoolHistory, session_refresh
from rules.play.effects import REFRESH, REFUND, AdjustPool, SpendStake
from scenes.models import Exchange


def after_refreshes(
    character: Character, exchange: Exchange | None, effect: AdjustPool | SpendStake
) -> tuple[AdjustPool, dict[str, Any]] | None:
    """What the effect comes to, if anything, and what its event must keep for the pool's history."""
    if isinstance(effect, SpendStake):
        assert exchange, "only an exchange holds a stake"
        return _spent(character, exchange, effect)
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
