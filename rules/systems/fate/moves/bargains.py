"""Fate points for story: compels, declared details and conceding."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.conflicts import is_gm_npc, is_out
from rules.inputs import Input, Number, Text
from rules.play import GM, Actor, Aspect, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import AdjustPool, LeaveFight
from rules.play.picks import pick_aspect, pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.refusals import Invalid, Words
from rules.systems.fate import aspects, consequences, points
from rules.systems.fate.editions import edition

COMPLICATION = Aloud("text", _("Complication"), limit=1000, required=True)


def price_of_conceding(consequences_taken: int) -> int:
    return 1 + consequences_taken


@dataclass(kw_only=True)
class Bargain(Move):
    group = _("Fate points")

    who: str
    text: str
    verdict: str = ""

    @property
    def involved(self) -> list[str]:
        return [self.who]

    @property
    def finished(self) -> bool:
        return bool(self.verdict)


@dataclass(kw_only=True)
class Compel(Bargain):
    """The GM's are free. A player pays to suggest one on someone else, and asks for one on themselves."""

    key = "compel"
    label = _("Compel")
    verb = _("Offer the compel")
    needs_actor = False

    aspect: Aspect
    proposer: str
    paid: bool

    @staticmethod
    def usable(table: Table, actor: Actor | None) -> list[Aspect]:
        return (
            aspects.known_to(table, actor) if actor else list(filter(aspects.is_lasting, table.aspects(None)))
        )

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return bool(cls.usable(table, actor) and table.near(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor | None) -> list[Input]:
        target = pick_character("target", _("On whom"), table.near(actor), nobody=_("Whoever has the aspect"))
        return [pick_aspect(table, cls.usable(table, actor)), target, COMPLICATION]

    @classmethod
    def start(cls, play: Play, actor: Actor | None, given: Given) -> Self:
        aspect: Aspect = given["aspect"]
        if not (target := given["target"] or aspect.on):
            raise Invalid(_("This aspect is nobody's, so choose whom it troubles."), field="target")
        proposer = actor if actor and not is_gm_npc(actor) else None
        paid = proposer is not None and proposer.key != target
        if proposer and paid:
            points.spend(play, proposer, "for_compel", aspect)
        return cls(
            who=target,
            text=given["text"],
            aspect=aspect,
            proposer=proposer.key if proposer else GM,
            paid=paid,
        )

    @property
    def involved(self) -> list[str]:
        return [self.who, self.proposer] if self.paid else [self.who]

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.finished:
            return
        withdraw = Option("withdraw", _("Withdraw it"), self._withdraw, minor=True)
        detail = f"{table.wording(self.aspect)}\n{self.text}"
        if self.proposer == self.who:
            agree = Option("accept", _("Agree, and pay a fate point"), self._accept)
            yield Prompt("answer", GM, [agree, withdraw], self._title(table), detail)
            return
        options = [Option("accept", _("Accept, for a fate point"), self._accept)]
        if table[self.who].is_npc and table[self.who].scene:
            label = _("Accept, for a point in the next scene")  # where the compel ends this one
            options.append(Option("accept_for_later", label, self._accept_for_later, minor=True))
        if points.has_point(table, table[self.who]):
            options.append(Option("refuse", _("Refuse, and pay a fate point"), self._refuse))
        yield Prompt("answer", self.who, options, self._title(table), detail)
        yield Prompt("gm", GM, [withdraw])

    def _accept(self, play: Play, given: Given) -> None:
        self.verdict, actor = "accepted", play.table[self.who]
        pay = points.owe if actor.is_npc and not actor.scene else points.earn
        pay(play, actor, 1, "compel_accepted", self.aspect)

    def _accept_for_later(self, play: Play, given: Given) -> None:
        self.verdict = "accepted"
        points.owe(play, play.table[self.who], 1, "compel_accepted", self.aspect)

    def _refuse(self, play: Play, given: Given) -> None:
        self.verdict = "refused"
        points.spend(play, play.table[self.who], "compel_refused", self.aspect)

    def _withdraw(self, play: Play, given: Given) -> None:
        self.verdict = "withdrawn"
        if self.paid:
            points.earn(play, play.table[self.proposer], 1, "refund", self.aspect)

    def _title(self, table: Table) -> str:
        names = {"name": table.name(self.proposer), "other": table.name(self.who)}
        return (
            _("%(name)s asks to be compelled")
            if self.proposer == self.who
            else _("%(name)s compels %(other)s")
        ) % names

    def report(self, table: Table) -> Report:
        return Report(self._title(table), self.text, verdict=self.verdict, lines=[table.wording(self.aspect)])


@dataclass(kw_only=True)
class Declare(Bargain):
    key = "detail"
    label = _("Declare a story detail")
    verb = _("Spend a fate point")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and points.has_point(table, actor)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [Text("text", _("What is true, and by which aspect"), limit=1000, required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        points.spend(play, actor, "for_detail")
        return cls(who=actor.key, text=given["text"])

    def prompts(self, table: Table) -> Iterator[Prompt]:
        def decide(verdict: str, play: Play, given: Given) -> None:
            self.verdict = verdict
            if verdict == "vetoed":
                points.earn(play, table[self.who], 1, "refund")

        if not self.finished:
            options = [
                Option("accept", _("It is so"), partial(decide, "accepted")),
                Option("veto", _("Veto"), partial(decide, "vetoed")),
            ]
            yield Prompt("answer", GM, options, self.report(table).title, self.text)

    def report(self, table: Table) -> Report:
        return Report(_("%s declares a detail") % table.name(self.who), self.text, verdict=self.verdict)


@dataclass(kw_only=True)
class Concede(Bargain):
    key = "concede"
    label = _("Concede")
    verb = _("Offer these terms")
    before_dice = one_offer = counts_on_sheet = True

    price: int
    fight: str = ""  # which older exchanges do not name

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        fight = table.fights.get(actor.key)
        return fight is not None and actor.key in fight.standing

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        rows, fight = consequences.taken(actor.sheet).values(), table.fights[actor.key]
        inputs: list[Input] = [Text("terms", _("Your terms"), limit=1000, required=True)]
        if rows:  # any that were written by hand are not known to be of this conflict
            inputs.append(
                Number(
                    "consequences",
                    _("Consequences taken in this conflict"),
                    low=0,
                    high=len(rows),
                    default=consequences.taken_in(actor.sheet, fight.key),
                )
            )
        return inputs

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        price, fight = price_of_conceding(given.get("consequences", 0)), play.table.fights[actor.key]
        move = cls(who=actor.key, text=given["terms"], price=price, fight=fight.key)
        if is_gm_npc(actor):
            move._accept(play, {})
        return move

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            options = [Option("refuse", _("Ask for other terms"), self._refuse)]
            if not (self._is_in_fight(table) and is_out(table, self.who)):
                options.insert(0, Option("accept", _("Accept the terms"), self._accept))
            report = self.report(table)
            yield Prompt("terms", GM, options, report.title, "\n".join([self.text, *report.lines]))

    def _is_in_fight(self, table: Table) -> bool:
        """The one that it was offered in, which may be over by the time the GM answers."""
        return self.who in table.fights and self.fight in ("", table.fights[self.who].key)

    def _accept(self, play: Play, given: Given) -> None:
        actor, self.verdict, goes_on = play.table[self.who], "accepted", self._is_in_fight(play.table)
        if actor.is_npc:
            points.owe(play, actor, self.price, "conceded")
        elif not (goes_on and edition(play.table.options).pays_after_conflict):
            points.earn(play, actor, self.price, "conceded")
        elif more := self.price - actor.sheet[points.CONCEDED]:  # it replaces one that the GM set aside
            play.do(AdjustPool(self.who, points.CONCEDED, more, "conceded"))
        if goes_on:
            play.do(LeaveFight(self.who, "conceded"))

    def _refuse(self, play: Play, given: Given) -> None:
        self.verdict = "refused"

    def unearned(self, table: Table) -> Words:
        due = price_of_conceding(consequences.taken_in(table[self.who].sheet, self.fight))
        if self.verdict == "refused" or self.price <= due:
            return ""
        return _("%s would be paid for a consequence that was never taken.") % table.name(self.who)

    def report(self, table: Table) -> Report:
        price = ngettext("For %d fate point", "For %d fate points", self.price) % self.price
        return Report(_("%s concedes") % table.name(self.who), self.text, verdict=self.verdict, lines=[price])
