"""Fate points and free uses. A character with no pool of its own draws on the GM's bank, which has no end."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.play import Actor, Aspect, Play
from rules.play.effects import REFUND, AdjustPool, SpendStake, set_free_uses
from rules.refusals import Refused

POOL = "fate_points"


def can_pay(actor: Actor, amount: int) -> bool:
    return POOL not in actor.sheet.fields or actor.sheet[POOL] >= amount


def give(
    play: Play, who: str, amount: int, reason: str, about: Aspect | None = None, other: str = ""
) -> None:
    if who and amount and POOL in play.table[who].sheet.fields:
        # Whoever reads this character's sheet will read these.
        is_open = about and (about.public or (about.on == who and not about.placed))
        text, term = (about.text, about.term) if about and is_open else ("", "")
        play.do(AdjustPool(who, POOL, amount, reason, text, term, other))


def take(
    play: Play, who: str, amount: int, reason: str, about: Aspect | None = None, other: str = ""
) -> None:
    if who and not can_pay(play.table[who], amount):
        raise Refused(_("%s has too few fate points for that.") % play.table.name(who), code="pool_too_low")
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
        if self.who and self.points and POOL in play.table[self.who].sheet.fields:
            play.do(SpendStake(self.who, POOL, self.points, reason))

    def refund(self, play: Play) -> None:
        give(play, self.who, self.points, REFUND, self.aspect)
        if not (self.free and self.aspect and (aspect := play.table.aspect(self.aspect.ref))):
            return
        # A slot may hold another consequence by now.
        if aspect.placed or aspect.text == self.aspect.text:
            play.do(set_free_uses(aspect, [*aspect.free_uses, self.who]))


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
        owners = list(aspect.free_uses)
        owners.remove(who)
        play.do(set_free_uses(aspect, owners))
        return Payment(who, 0, aspect, free=True)
    take(play, who, points, reason, aspect, other)
    return Payment(who, points, aspect)
