"""What can be done to a roll once it is seen: a point, an invoke, an extra, and the GM's veto."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag
from rules.odds import Odds, odds_of
from rules.outcomes import Modifier
from rules.play import Aspect, Option, Play, Shortcut, Table
from rules.play.effects import Rolled, Write
from rules.play.picks import pick_aspect, throw
from rules.play.prompts import Given
from rules.refusals import Words
from rules.systems.fatebr import points
from rules.systems.fatebr.extras import extra_of, has_use_left
from rules.systems.fatebr.rolling import DICE, Side, Spend, faces_input
from rules.vocabulary import signed

POINT_BONUS = 1
INVOKE_BONUS = 2

FREE = Flag("free", _("Spend a free use where there is one"), default=True, folded=True)

After = Callable[[Play], None]


def spending_options(
    table: Table, side: Side, target: int | None, after: After = lambda play: None
) -> Iterator[Option]:
    """`target` is the total that this side needs, where that is known yet."""

    def fresh_odds(given: Given) -> Odds:
        return odds_of(DICE[side.method].plus(side.total - side.outcome.dice_total), target=target)

    def option(key: str, label: Words, spend: Callable[[Side, Play, Given], Spend], **more: Any) -> Option:
        def then(play: Play, given: Given) -> None:
            side.spends.append(spend(side, play, given))
            if side.spends[-1].throws:
                play.do(Rolled(side.who, side.outcome))
            after(play)

        return Option(key, label, then, minor=True, **more)

    actor = table[side.who]
    has_point = points.can_pay(actor, 1)
    yield option("point", _("+1 for a point"), _point, affordable=has_point)
    if aspects := _invokable(table, side):
        usable = [aspect for aspect in aspects if has_point or side.who in aspect.free_uses]
        invoke = partial(option, affordable=bool(usable))
        pick = pick_aspect(table, usable or aspects, side.who, as_buttons=True)
        free = [
            Shortcut(_("Free: %s") % table.wording(aspect), {"aspect": aspect.ref})
            for aspect in aspects
            if side.who in aspect.free_uses
        ]
        for_bonus = [replace(pick, hint=_("+2 to the roll, for a fate point or a free use.")), FREE]
        yield invoke("invoke", _("Invoke"), _invoke, inputs=for_bonus, shortcuts=free, uses_aspect=True)
        for_dice = replace(pick, hint=_("New dice, which stand even if they are worse."))
        yield invoke(
            "reroll",
            _("Invoke to reroll"),
            _reroll,
            inputs=[for_dice, FREE, *faces_input(table)],
            odds=fresh_odds,
        )
    applied = {spend.extra for spend in side.spends if not spend.modifier.vetoed}
    extras = {
        extra["id"]: f"{extra['name']} {signed(extra['bonus'] + extra['raised'])}"
        for extra in actor.sheet["extras"]
        if extra["id"] not in applied and has_use_left(extra)
    }
    if extras:
        pick_extra = Choice("extra", _("Extra"), choices=extras, required=True, as_buttons=True)
        yield option("extra", _("Apply an extra"), _extra, inputs=[pick_extra])
    last = next((spend for spend in reversed(side.spends) if not spend.modifier.vetoed), None)
    # A reroll is binding.
    if last and not (last.throws or last.stands):
        yield Option("take_back", _("Take back"), lambda play, given: _strike(play, side, last), minor=True)


def veto_options(table: Table, sides: Sequence[Side], before: After = lambda play: None) -> Iterator[Option]:
    spends = {
        f"{position}.{index}": (side, spend)
        for position, side in enumerate(sides)
        for index, spend in enumerate(side.spends)
        if not spend.modifier.vetoed
    }
    if spends:
        choices = {
            key: spend.modifier.text or table.term(spend.modifier.term) for key, (_s, spend) in spends.items()
        }
        groups = {key: table.name(side.who) for key, (side, _spend) in spends.items()}
        pick = Choice("spend", _("Veto"), choices=choices, groups=groups, required=True, as_buttons=True)
        yield Option("veto", _("Veto"), partial(_veto, spends, before), [pick], minor=True)


def _invokable(table: Table, side: Side) -> list[Aspect]:
    used = {
        spend.payment.aspect.ref
        for spend in side.spends
        if spend.payment.aspect and not spend.modifier.vetoed
    }
    aspects = table.aspects_for(table[side.who])
    return [each for each in aspects if table.options["stack_aspects"] or each.ref not in used]


def _point(side: Side, play: Play, given: Given) -> Spend:
    return Spend(Modifier("point", POINT_BONUS, public=True), points.pay(play, side.who, 1, "for_bonus"))


def _invoke(side: Side, play: Play, given: Given) -> Spend:
    aspect = given["aspect"]
    payment = points.pay(play, side.who, 1, "for_invoke", aspect, free=given["free"])
    return Spend(Modifier(aspect.term or "aspect", INVOKE_BONUS, aspect.text, public=aspect.public), payment)


def _reroll(side: Side, play: Play, given: Given) -> Spend:
    spend, faces = _invoke(side, play, given), given.get("dice")
    throws = throw(DICE[side.method], play.dice, faces)
    return replace(
        spend,
        modifier=replace(spend.modifier, value=0, rerolled=True),
        throws=throws,
        entered=faces is not None,
    )


def _extra(side: Side, play: Play, given: Given) -> Spend:
    extra = extra_of(play.table[side.who], given["extra"])
    assert extra, "only the character's own extras are offered"
    if extra["uses"] is not None:
        play.do(Write(side.who, "extras", {extra["id"]: {"used": extra["used"] + 1}}))
    return Spend(Modifier("extra", extra["bonus"] + extra["raised"], extra["name"]), extra=extra["id"])


def _veto(spends: dict[str, tuple[Side, Spend]], before: After, play: Play, given: Given) -> None:
    before(play)
    _strike(play, *spends[given["spend"]])


def _strike(play: Play, side: Side, spend: Spend) -> None:
    spend.modifier = replace(spend.modifier, vetoed=True)
    spend.payment.refund(play)
    if (extra := extra_of(play.table[side.who], spend.extra)) and extra["used"]:
        play.do(Write(side.who, "extras", {extra["id"]: {"used": extra["used"] - 1}}))
