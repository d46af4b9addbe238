"""An aspect makes trouble: accept and be paid, or refuse and pay."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.paying import FREE, priced
from rules.inputs import Flag, Input, Number, refuse_unused
from rules.play import GM, Actor, Aspect, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import REFUND, remove_aspect
from rules.play.picks import pick_aspect, pick_owner
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.refusals import Invalid, Refused
from rules.sheets import Sight
from rules.systems.fatebr import points
from rules.systems.fatebr.terms import AMMUNITION

AMOUNT = Number("amount", _("Fate points"), low=1, high=100, default=1)
TROUBLE = Aloud("trouble", _("What goes wrong?"), limit=1000)
SHED = Flag("shed", _("Refusing may also remove the aspect"), folded=True)


def _offer(table: Table, amount: int) -> str:
    return priced(table, ngettext("%d fate point", "%d fate points", amount) % amount, amount)


@dataclass
class Compel(Move):
    key = "compel"
    target_input = "target"
    label = _("Compel")
    verb = _("Offer")
    group = _("Fate points")
    needs_actor = False

    by: str
    target: str
    aspect: Aspect
    amount: int
    trouble: str
    # A player's points are set aside when offered, so that the offer is still good when it is answered.
    stake: points.Payment
    may_shed: bool = False
    answer_given: str = ""

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return any(each is not actor for each in table.near(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor | None) -> list[Input]:
        # A secret aspect has to be revealed before anyone can be asked to accept it.
        aspects = [
            each
            for each in table.aspects(actor)
            if each.public or (not each.placed and not table[each.on].is_npc and each.sight < Sight.GM)
        ]
        others = [each for each in table.near(actor) if each is not actor]
        inputs = [
            pick_aspect(table, aspects, actor.key if actor else ""),
            pick_owner("target", _("Who is compelled"), others, aspects, actor),
            AMOUNT,
            TROUBLE,
        ]
        if actor:
            inputs.append(replace(FREE, folded=not any(actor.key in each.free_uses for each in aspects)))
        return inputs + [SHED] * table.is_gm

    @classmethod
    def start(cls, play: Play, actor: Actor | None, given: Given) -> Self:
        aspect, by = given["aspect"], actor.key if actor else GM
        target = given["target"] or aspect.on
        if target in ("", by):
            raise Invalid(_("Choose who is compelled."), field="target")
        amount, may_shed = given["amount"], given.get("shed", False)
        if not aspect.placed:
            refuse_unused([SHED], given, _("A refusal cannot remove an aspect that is written on a sheet."))
        stake = points.pay(
            play, by, amount, "for_compel", aspect, free=given.get("free", False), other=target
        )
        if stake.free and amount != 1:
            raise Refused(
                _("A free compel is for 1 point. Offer 1, or untick the free use and offer your own."),
                code="free_is_one",
                field="amount",
            )
        return cls(by, target, aspect, amount, given["trouble"], stake, may_shed)

    @property
    def involved(self) -> list[str]:
        return [who for who in (self.by, self.target) if who]

    @property
    def finished(self) -> bool:
        return bool(self.answer_given)

    @property
    def price(self) -> int:
        """Of refusing. Keeping one's ammunition always costs one point."""
        return 1 if self.aspect.term == AMMUNITION else self.amount

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.finished:
            return
        options = [Option("accept", _("Accept, and gain %d") % self.amount, self._accept)]
        if points.can_pay(table[self.target], self.price):
            options.append(Option("refuse", _("Refuse, and pay %d") % self.price, self._refuse))
            if self.may_shed and self.aspect.placed:
                options.append(Option("shed", _("Pay %d to be rid of it") % self.price, self._shed))
        yield Prompt("answer", self.target, options, self._title(table), self.trouble)
        yield Prompt("offerer", self.by, [Option("withdraw", _("Withdraw"), self._withdraw, minor=True)])
        terms: list[Input] = []
        if not self.by or self.stake.free:  # the bank is paying
            terms.append(replace(AMOUNT, default=self.amount))
        if self.aspect.placed:
            terms.append(replace(SHED, default=self.may_shed, folded=False))
        rulings = [Option("veto", _("Veto"), self._veto, minor=True)] if self.by else []
        if terms:
            rulings.append(Option("amend", _("Amend"), self._amend, terms, minor=True))
        yield Prompt("gm", GM, rulings)

    def report(self, table: Table) -> Report:
        lines = [_offer(table, self.amount) + (f" · {_('free')}" if self.stake.free else "")]
        facts = {"amount": self.amount, "price": self.price}
        return Report(self._title(table), self.trouble, verdict=self.answer_given, lines=lines, facts=facts)

    def _title(self, table: Table) -> str:
        words = {
            "name": table.name(self.by),
            "other": table.name(self.target),
            "aspect": table.wording(self.aspect),
        }
        return _("%(name)s compels %(other)s: “%(aspect)s”") % words

    def _accept(self, play: Play, given: Given) -> None:
        self.answer_given = "accepted"
        self.stake.spend(play, "for_compel")
        points.give(
            play, self.target, self.amount, "compel_accepted", self.aspect, "" if self.stake.free else self.by
        )

    def _refuse(self, play: Play, given: Given) -> None:
        self.answer_given = "refused"
        points.give(play, self.by, self.stake.points, REFUND, self.aspect)
        points.transfer(play, self.target, self.by, self.price, "compel_refused", self.aspect)

    def _shed(self, play: Play, given: Given) -> None:
        self._refuse(play, given)
        if play.table.aspect(self.aspect.ref):
            play.do(remove_aspect(self.aspect))

    def _withdraw(self, play: Play, given: Given) -> None:
        self.answer_given = "withdrawn"
        self.stake.refund(play)

    def _veto(self, play: Play, given: Given) -> None:
        self.answer_given = "vetoed"
        self.stake.refund(play)

    def _amend(self, play: Play, given: Given) -> None:
        self.amount, self.may_shed = given.get("amount", self.amount), given.get("shed", False)


@dataclass
class SelfCompel(Move):
    """The player names the trouble and its price. One that lasts some rounds pays when they are over."""

    key = "self-compel"
    label = _("Compel yourself")
    verb = _("Ask the GM")
    group = _("Fate points")

    who: str
    aspect: Aspect
    amount: int
    trouble: str
    rounds: int
    last_round: int | None = None  # once the GM has agreed to a lasting one
    answer_given: str = ""

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        aspects = [each for each in table.aspects_for(actor) if each.on in (actor.key, "")]
        rounds = Number("rounds", _("Rounds it lasts"), hint=_("0 pays at once."), low=0, high=20, default=0)
        return [pick_aspect(table, aspects), AMOUNT, rounds, TROUBLE]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(actor.key, given["aspect"], given["amount"], given["trouble"], given["rounds"])

    @property
    def involved(self) -> list[str]:
        return [self.who]

    @property
    def finished(self) -> bool:
        return bool(self.answer_given)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.finished:
            return
        title, fight = self.report(table).title, table.fights.get(self.who)
        pay = Option("pay", _("Pay %d") % self.amount, self._pay)
        deny = Option("deny", _("No"), lambda play, given: setattr(self, "answer_given", "refused"))
        haggle = Option("amend", _("Amend"), self._amend, [replace(AMOUNT, default=self.amount)], minor=True)
        if self.rounds and self.last_round is None:
            agree = Option("agree", _("Agree, and pay at the end"), self._agree)
            yield Prompt("approve", GM, [agree, deny, haggle], title, " · ".join(self.report(table).lines))
        elif fight and self.last_round is not None and fight.round <= self.last_round:
            yield Prompt("gm", GM, [replace(pay, minor=True), replace(deny, label=_("Veto"), minor=True)])
        else:
            yield Prompt("pay", GM, [pay, deny, haggle], title, self.trouble)

    def report(self, table: Table) -> Report:
        words = {"name": table.name(self.who), "aspect": table.wording(self.aspect)}
        lines = [_offer(table, self.amount)]
        if self.rounds:
            lines.append(ngettext("Paid after %d round", "Paid after %d rounds", self.rounds) % self.rounds)
        title = _("%(name)s invites trouble: “%(aspect)s”") % words
        return Report(
            title, self.trouble, verdict=self.answer_given, lines=lines, facts={"amount": self.amount}
        )

    def _agree(self, play: Play, given: Given) -> None:
        fight = play.table.fights.get(self.who)
        self.last_round = (fight.round if fight else 1) + self.rounds - 1

    def _pay(self, play: Play, given: Given) -> None:
        self.answer_given = "accepted"
        points.give(play, self.who, self.amount, "compel_accepted", self.aspect)

    def _amend(self, play: Play, given: Given) -> None:
        self.amount = given["amount"]
