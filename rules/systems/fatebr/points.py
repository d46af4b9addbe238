"""Fate points and free uses. A character with no pool of its own draws on the GM's bank, which has no end."""

from dataclasses import dataclass

from rules.fate_mechanics.paying import POINTS, as_logged, refund_free_use, spend_free_use, too_few_points
from rules.play import Actor, Aspect, Play
from rules.play.effects import REFUND, AdjustPool, SpendStake


def can_pay(actor: Actor, amount: int) -> bool:
    return POINTS not in actor.sheet.fields or actor.sheet[POINTS] >= amount


def give(
    play: Play, who: str, amount: int, reason: str, about: Aspect | None = None, other: str = ""
) -> None:
    if who and amount and POINTS in play.table[who].sheet.fields:
        logged = as_logged(about, who)
        play.do(AdjustPool(who, POINTS, amount, reason, logged.text, logged.term, other))


def take(
    play: Play, who: str, amount: int, reason: str, about: Aspect | None = None, other: str = ""
) -> None:
    if who and not can_pay(play.table[who], amount):
        raise too_few_points(play.table, who)
    give(play, who, -amount, reason, about, other)


def transfer(
    play: Play, payer: str, payee: str, amount: int, reason: str, about: Aspect | None = None
) -> None:
    take(play, payer, amount, reason, about, payee)
    give(play, payee, amount, reason, about, payer)


@dataclass(frozen=True)
class Payment:
    """What something cost, kept so that a veto can give back just that."""

    who: str = ""
    points: int = 0
    aspect: Aspect | None = None
    free: bool = False

    def spend(self, play: Play, reason: str) -> None:
        """For one that was only set aside."""
        if self.who and self.points and POINTS in play.table[self.who].sheet.fields:
            play.do(SpendStake(self.who, POINTS, self.points, reason))

    def refund(self, play: Play) -> None:
        give(play, self.who, self.points, REFUND, self.aspect)
        if self.free and self.aspect:
            refund_free_use(play, self.aspect, self.who)


def pay(
    play: Play,
    who: str,
    points: int,
    reason: str,
    aspect: Aspect | None = None,
    *,
    free: bool = False,
    other: str = "",
) -> Payment:
    """With `free`, a free use of the aspect pays if the character has one. Nobody else's will do."""
    if free and aspect and who in aspect.free_uses:
        spend_free_use(play, aspect, who)
        return Payment(who, 0, aspect, free=True)
    take(play, who, points, reason, aspect, other)
    return Payment(who, points, aspect)
