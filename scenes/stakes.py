"""Settles an effect on a pool against that pool's history in the log."""

from functools import partial

from characters.models import Character
from characters.pool_history import PoolHistory, session_refresh
from rules.play.effects import REFRESH, REFUND, AdjustPool, CancelDue, SpendStake
from rules.play.stakes import Settled, Stakes
from scenes.models import Exchange


def after_refreshes(
    character: Character, exchange: Exchange | None, effect: AdjustPool | SpendStake | CancelDue
) -> Settled:
    if isinstance(effect, SpendStake):
        return _stakes(character, exchange).spend(effect)
    if isinstance(effect, CancelDue):
        return _stakes(character, exchange).cancel(effect)
    # An exchange has no group, and has paid nothing, until its first step is over.
    if exchange and exchange.step and effect.reason == REFUND and effect.by > 0:
        return _stakes(character, exchange).refund(effect)
    refresh = session_refresh(character, effect.pool) if effect.reason == REFRESH else None
    return effect, {"way": refresh.way} if refresh else {}


def _stakes(character: Character, exchange: Exchange | None) -> Stakes:
    assert exchange, "only an exchange holds a stake or makes a point due"
    return Stakes(character.sheet, partial(PoolHistory, character), exchange.group)
