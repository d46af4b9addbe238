"""Fate points spent away from the dice, by the GM's leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.paying import FREE, priced
from rules.inputs import Choice, Flag, Input, Number, Text
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.sheets import Sight
from rules.systems.fatebr import points
from rules.systems.fatebr.extras import MOST_RAISED, extra_of


@dataclass
class Detail(Move):
    """One point buys a small detail, or a stronger one if an aspect stands behind it."""

    key = "detail"
    label = _("Add a story detail")
    verb = _("Spend a point")
    group = _("Fate points")

    text: str
    payment: points.Payment
    ruling: str = ""

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        aspect = pick_aspect(table, table.aspects_for(actor), actor.key, none=_("None: a small detail"))
        return [Text("text", _("What is true?"), limit=1000, required=True), aspect, FREE]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        payment = points.pay(play, actor.key, 1, "for_detail", given["aspect"] or None, free=given["free"])
        return cls(given["text"], payment)

    @property
    def involved(self) -> list[str]:
        return [self.payment.who]

    @property
    def finished(self) -> bool:
        return bool(self.ruling)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        def veto(play: Play, given: Given) -> None:
            self.ruling = "vetoed"
            self.payment.refund(play)

        if not self.finished:
            allow = Option("allow", _("Allow"), lambda play, given: setattr(self, "ruling", "accepted"))
            report = self.report(table)
            detail = " · ".join([self.text, *report.lines])
            yield Prompt("approve", GM, [allow, Option("veto", _("Veto"), veto)], report.title, detail)

    def report(self, table: Table) -> Report:
        aspect = self.payment.aspect
        lines = [f"{_('Aspect')}: {table.wording(aspect)}"] if aspect else []
        title = _("%s adds a detail to the story") % table.name(self.payment.who)
        return Report(title, self.text, verdict=self.ruling, lines=lines)


@dataclass
class RaiseExtra(Move):
    """More effect, scope or uses for this session, at the price that the GM names."""

    key = "raise-extra"
    label = _("Raise an extra")
    needs_fields = ("extras",)
    verb = _("Ask the GM")
    group = _("Fate points")
    sight = Sight.SHEET

    who: str
    extra: str
    name: str
    wish: str
    price: int | None = None
    bonus: int = 0
    another_use: bool = False
    ruling: str = ""

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(actor.sheet["extras"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        extras = {extra["id"]: extra["name"] for extra in actor.sheet["extras"]}
        wish = Text("wish", _("What more should it do?"), limit=1000, required=True)
        return [Choice("extra", _("Extra"), choices=extras, required=True), wish]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        extra = extra_of(actor, given["extra"])
        assert extra, "only the character's own extras are offered"
        return cls(actor.key, extra["id"], extra["name"], given["wish"])

    @property
    def involved(self) -> list[str]:
        return [self.who]

    @property
    def finished(self) -> bool:
        return bool(self.ruling)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.finished:
            return
        report, extra = self.report(table), extra_of(table[self.who], self.extra)
        room, is_spent = (MOST_RAISED - extra["raised"], bool(extra["used"])) if extra else (0, False)
        if self.price is None:
            terms: list[Input] = [
                Number("price", _("Fate points"), low=0, high=100, default=1),
                Number("bonus", _("Bonus to the roll"), low=0, high=room, default=0),
            ]
            # It gives back a use that was spent, so before then it would buy nothing.
            if is_spent:
                terms.append(Flag("another_use", _("One more use")))
            veto = Option("veto", _("Veto"), lambda play, given: setattr(self, "ruling", "vetoed"))
            options = [Option("price", _("Name a price"), self._name_price, terms), veto]
            yield Prompt("price", GM, options, report.title, self.wish)
            return
        options = [Option("decline", _("No"), lambda play, given: setattr(self, "ruling", "withdrawn"))]
        # The extra may have changed since the price was named.
        still_fits = extra and self.bonus <= room and (is_spent or not self.another_use)
        if still_fits and points.can_pay(table[self.who], self.price):
            options.insert(0, Option("pay", _("Pay %d") % self.price, self._pay))
        yield Prompt("pay", self.who, options, report.title, " · ".join(report.lines))

    def report(self, table: Table) -> Report:
        lines = []
        if self.price is not None:
            usual = ngettext("%d fate point", "%d fate points", self.price) % self.price
            lines.append(priced(table, usual, -self.price))
        lines += [f"{_('Bonus to the roll')} +{self.bonus}"] * bool(self.bonus) + [
            str(_("One more use"))
        ] * self.another_use
        title = _("%(name)s asks more of “%(extra)s”") % {"name": table.name(self.who), "extra": self.name}
        return Report(title, self.wish, verdict=self.ruling, lines=lines, facts={"price": self.price})

    def _name_price(self, play: Play, given: Given) -> None:
        self.price, self.bonus = given["price"], given["bonus"]
        self.another_use = given.get("another_use", False)

    def _pay(self, play: Play, given: Given) -> None:
        self.ruling = "accepted"
        points.take(play, self.who, self.price or 0, "for_extra")
        extra = extra_of(play.table[self.who], self.extra)
        assert extra, "only an extra that is still there is paid for"
        cells = {"raised": extra["raised"] + self.bonus, "used": extra["used"] - self.another_use}
        play.do(Write(self.who, "extras", {self.extra: cells}))
