"""Fate points spent away from the dice."""

import pytest


@pytest.mark.parametrize(("ruling", "verdict", "points"), [("allow", "accepted", 9), ("veto", "vetoed", 10)])
def test_a_point_buys_a_detail_if_the_gm_allows(iara, ruling, verdict, points):
    oar = iara.move("detail", text="An oar lies by the door").rule(ruling)
    assert (oar["verdict"], oar["rolls"], iara.points) == (verdict, [], points)


def test_an_aspect_stands_behind_a_stronger_detail(iara):
    friend = iara.move("detail", text="I know the clerk", aspect=iara.aspect("I know you…")).rule("allow")
    assert (friend["lines"], iara.points) == (["Aspect: I know you…"], 9)


def test_a_detail_cannot_be_had_on_credit(game, iara):
    iara.adjust(-10)
    assert game.refusal(iara.move, "detail", text="An oar") == (409, "pool_too_low")


def test_an_extra_is_raised_at_the_gms_price_until_the_next_session(game, iara):
    shot = iara.extra("Last shot", bonus=2, uses=1, used=1)
    wish = iara.move("raise-extra", extra=shot, wish="Once more, and harder")
    wish.rule("price", price=3, bonus=1, another_use=True).say(iara, "pay")
    assert (iara.points, iara.move("test", 0, skill="art").say(iara, "extra", extra=shot).totals) == (7, [3])
    game.start_session()
    assert iara.move("test", 0, skill="art").say(iara, "extra", extra=shot).totals == [2]


def test_a_price_that_cannot_be_paid_can_only_be_declined(iara):
    wish = iara.move("raise-extra", extra=iara.extra("Allies"), wish="Ten of them").rule("price", price=11)
    assert list(wish.options(iara)) == ["decline"]
    assert (wish.say(iara, "decline")["verdict"], iara.points) == ("withdrawn", 10)


def test_another_use_is_not_sold_while_none_has_been_spent(game, iara):
    wish = iara.move("raise-extra", extra=iara.extra("Last shot", uses=1), wish="Twice")
    assert game.refusal(wish.rule, "price", another_use=True) == (400, "unknown_field")


def test_an_extra_is_not_sold_more_than_it_can_hold(game, iara):
    shot = iara.extra("Last shot", raised=8)
    wish = iara.move("raise-extra", extra=shot, wish="Harder")
    assert game.refusal(wish.rule, "price", bonus=3) == (400, "invalid")


@pytest.mark.parametrize("since", [None, {"raised": 10}, {"used": 0}])
def test_nothing_is_paid_for_a_raise_that_the_extra_can_no_longer_take(iara, since):
    shot = iara.extra("Last shot", uses=1, used=1)
    wish = iara.move("raise-extra", extra=shot, wish="Again").rule("price", bonus=1, another_use=True)
    iara.write(extras={shot: since})
    assert list(wish.options(iara)) == ["decline"]
