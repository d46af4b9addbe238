import pytest

from rules.play.effects import REFUND, AdjustPool, CancelDue, SpendStake
from rules.play.ledger import Ledger, Step
from rules.play.stakes import Stakes
from rules.refreshes import ADD, RESET, TOP_UP, Refresh

EXCHANGE = 10
START, PAID = Step(by=3), Step(11, EXCHANGE, by=-2)


def refreshed(way, points):
    return Step(20, 20, refresh=Refresh(way, points))


def stakes(sheet, **steps):
    return Stakes(sheet, lambda pool: Ledger(steps.get(pool, [])), EXCHANGE)


@pytest.mark.parametrize(
    ("since", "back"),
    [([], 2), ([refreshed(RESET, 3)], 0), ([refreshed(TOP_UP, 2)], 1), ([refreshed(ADD, 3)], 2)],
)
def test_a_refund_is_only_what_no_refresh_has_made_up_for(since, back):
    assert Ledger([START, PAID, *since]).worth_of(PAID.number) == -back
    effect, _kept = stakes({}, points=[START, PAID, *since]).refund(AdjustPool("ana", "points", 2, REFUND))
    assert effect.by == back


def test_a_stake_that_is_still_paid_costs_nothing_more():
    assert (
        stakes({"points": 1}, points=[START, PAID]).spend(SpendStake("ana", "points", 2, "refused")) is None
    )


@pytest.mark.parametrize(("held", "taken"), [(3, 2), (1, 1)])
def test_a_stake_that_a_refresh_made_up_for_is_taken_anew_from_what_there_is(held, taken):
    steps = [START, PAID, refreshed(RESET, 3), Step(21, 21, by=held - 3)]
    effect, kept = stakes({"points": held}, points=steps).spend(SpendStake("ana", "points", 2, "refused"))
    assert (effect.by, kept) == (-taken, {"refund": {"points": 2, "paid_anew": taken}})


def test_a_point_that_was_made_due_is_taken_back_from_wherever_it_is():
    point, due, paid_out = (
        CancelDue("ana", "owed", "points"),
        [Step(11, EXCHANGE, by=1)],
        Step(15, 15, 1, is_payout=True),
    )
    waiting, _kept = stakes({"owed": 1}, owed=due, points=[START]).cancel(point)
    paid, _kept = stakes({"points": 4}, owed=due, points=[START, paid_out]).cancel(point)
    assert [(each.pool, each.by) for each in (waiting, paid)] == [("owed", -1), ("points", -1)]
    assert stakes({"owed": 0}, owed=due, points=[START]).cancel(point) is None
