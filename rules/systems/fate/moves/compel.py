"""An aspect makes trouble: accept it for a fate point, or pay one to refuse."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from rules.fate_mechanics.conflicts import is_gm_npc
from rules.fate_mechanics.paying import priced
from rules.inputs import Input
from rules.play import GM, Actor, Aspect, Option, Play, Prompt, Report, Table
from rules.play.picks import pick_aspect, pick_owner
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.refusals import Invalid
from rules.systems.fate import aspects, points
from rules.systems.fate.moves.proposal import Proposal

COMPLICATION = Aloud("text", _("Complication"), limit=1000, required=True)


@dataclass(kw_only=True)
class Compel(Proposal):
    """The GM's are free. A player pays to suggest one on someone else, and asks for one on themselves."""

    key = "compel"
    target_input = "target"
    label = _("Compel")
    verb = _("Offer the compel")
    needs_actor = npcs_make_it = False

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
        near = table.near(actor)
        # A GM may use any that is written, so the first sheet with one spares reading hundreds.
        is_written = actor is None and table.is_gm and any(each.aspects for each in near)
        return bool(near and (is_written or cls.usable(table, actor)))

    @classmethod
    def inputs(cls, table: Table, actor: Actor | None) -> list[Input]:
        usable = cls.usable(table, actor)
        target = pick_owner("target", _("On whom"), table.near(actor), usable, actor)
        return [pick_aspect(table, usable), target, COMPLICATION]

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
            agree = Option(
                "accept",
                priced(table, _("Agree, and pay a fate point"), 1, pgettext("a compel", "Agree")),
                self._accept,
            )
            yield Prompt("answer", GM, [agree, withdraw], self._title(table), detail)
            return
        options = [
            Option(
                "accept",
                priced(table, _("Accept, for a fate point"), 1, pgettext("a compel", "Accept")),
                self._accept,
            )
        ]
        if table[self.who].is_npc and table[self.who].scene:
            label = _("Accept, for a point in the next scene")  # where the compel ends this one
            options.append(Option("accept_for_later", label, self._accept_for_later, minor=True))
        if points.has_point(table, table[self.who]):
            refuse = priced(table, _("Refuse, and pay a fate point"), -1, pgettext("a compel", "Refuse"))
            options.append(Option("refuse", refuse, self._refuse))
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
