"""What can be done to a roll once it is seen: a point, an invoke, an extra, and the GM's veto."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.invokes import (
    Answer,
    Then,
    invoke_modifier,
    invoke_option,
    reroll_option,
    veto_option,
)
from rules.fate_mechanics.uses import refund_use, spend_use
from rules.inputs import Choice
from rules.outcomes import Modifier
from rules.play import Actor, Aspect, Option, Play, Table
from rules.play.invokes import Invoke, Invokes
from rules.play.prompts import Given
from rules.systems.fatebr import points
from rules.systems.fatebr.extras import extra_of, usable_extras
from rules.systems.fatebr.rolling import DICE, Side, Spend, faces_input
from rules.vocabulary import signed

POINT_BONUS = 1


def spending_options(
    table: Table, side: Side, target: int | None, after: Then = lambda play: None
) -> Iterator[Option]:
    """`target` is the total that this side needs, where that is known yet."""

    def spending(spend: Callable[[Side, Play, Given], Spend]) -> Answer:
        def then(play: Play, given: Given) -> None:
            spend(side, play, given)
            after(play)

        return then

    actor = table[side.who]
    has_point = points.can_pay(actor, 1)
    yield Option("point", _("+1 for a point"), spending(_point), minor=True, affordable=has_point)
    if aspects := _invokable(table, side):
        free = [aspect for aspect in aspects if side.who in aspect.free_uses]
        offered = aspects if has_point or not free else free
        for_bonus = invoke_option(table, side.who, offered, free, spending(_invoke))
        for_dice = reroll_option(
            table,
            side,
            offered,
            dice=DICE[side.method],
            faces=faces_input(table),
            target=target,
            invoke=partial(_invoke, side),
            then=after,
            free=free,
        )
        for option in for_bonus, for_dice:
            yield option if has_point or free else replace(option, affordable=False)
    applied = {spend.extra for spend in side.spends if not spend.modifier.vetoed}
    extras = {
        extra["id"]: f"{extra['name']} {signed(extra['bonus'] + extra['raised'])}"
        for extra in usable_extras(actor)
        if extra["id"] not in applied
    }
    if extras:
        pick_extra = Choice("extra", _("Extra"), choices=extras, required=True, as_buttons=True)
        yield Option("extra", _("Apply an extra"), spending(_extra), [pick_extra], minor=True)
    last = next((spend for spend in reversed(side.spends) if not spend.modifier.vetoed), None)
    # A reroll is binding.
    if last and not (last.throws or last.stands):
        yield Option("take_back", _("Take back"), lambda play, given: _strike(play, side, last), minor=True)


class OnAddedRolls(Invokes):
    def usable(self, table: Table, actor: Actor, earlier: Sequence[Invoke]) -> list[Aspect]:
        left = _left_after(table, actor, {each.aspect.ref for each in earlier})
        return [each for each in left if points.can_pay(actor, 1) or self.is_free(table, actor, each)]

    def is_free(self, table: Table, actor: Actor, aspect: Aspect) -> bool:
        return actor.key in aspect.free_uses

    def pay(self, play: Play, actor: Actor, wanted: Invoke, earlier: Sequence[Invoke], foe: str) -> None:
        points.pay(play, actor.key, 1, "for_invoke", wanted.aspect, free=wanted.is_free)


def veto_options(table: Table, sides: Sequence[Side], before: Then = lambda play: None) -> Iterator[Option]:
    def strike_out(play: Play, side: Side, spend: Spend) -> None:
        before(play)
        _strike(play, side, spend)

    return veto_option(table, sides, strike_out)


def _invokable(table: Table, side: Side) -> list[Aspect]:
    used = {
        spend.payment.aspect.ref
        for spend in side.spends
        if spend.payment.aspect and not spend.modifier.vetoed
    }
    return _left_after(table, table[side.who], used)


def _left_after(table: Table, actor: Actor, used: Collection[str]) -> list[Aspect]:
    return [
        each for each in table.aspects_for(actor) if table.options["stack_aspects"] or each.ref not in used
    ]


def _point(side: Side, play: Play, given: Given) -> Spend:
    payment = points.pay(play, side.who, 1, "for_bonus")
    return side.add(Spend(Modifier("point", POINT_BONUS, public=True), payment))


def _invoke(side: Side, play: Play, given: Given) -> Spend:
    aspect = given["aspect"]
    payment = points.pay(play, side.who, 1, "for_invoke", aspect, free=given["free"])
    return side.add(Spend(invoke_modifier(aspect, public=aspect.public), payment))


def _extra(side: Side, play: Play, given: Given) -> Spend:
    extra = extra_of(play.table[side.who], given["extra"])
    assert extra, "only the character's own extras are offered"
    spend_use(play, side.who, "extras", extra)
    bonus = Modifier("extra", extra["bonus"] + extra["raised"], extra["name"])
    return side.add(Spend(bonus, extra=extra["id"]))


def _strike(play: Play, side: Side, spend: Spend) -> None:
    spend.modifier = replace(spend.modifier, vetoed=True)
    spend.payment.refund(play)
    refund_use(play, side.who, "extras", spend.extra)
