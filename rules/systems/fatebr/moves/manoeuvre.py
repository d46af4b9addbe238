"""Creating, discovering or removing an aspect. The GM picks how it is settled, and places the result."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import DIFFICULTY
from rules.inputs import Input, Text
from rules.play import GM, Actor, Aspect, Moment, Move, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import ChangeAspect, EndTurn, PlaceAspect, remove_aspect
from rules.play.picks import pick_aspect, pick_character
from rules.play.prompts import Given
from rules.play.upkeep import LASTS, LEFT, check_duration
from rules.play.words import Aloud
from rules.systems.fatebr import ladder, rolling
from rules.systems.fatebr.moves.skill_test import Contest
from rules.systems.fatebr.rolling import Side
from rules.systems.fatebr.spending import spending_options, veto_options

WORDING = Aloud("text", _("Aspect"), required=True)
HOW = Text("how", _("How?"), limit=1000)


@dataclass
class Manoeuvre(Move):
    verb = _("Ask the GM")
    group = _("Manoeuvre")
    takes_turn = True

    who: str
    round: str
    skill: str
    how: str
    on: str = ""  # a character, or else the scene
    aspect: Aspect | None = None
    stage: Literal["rule", "roll", "press", "resist", "place", "done"] = "rule"
    difficulty: int | None = None
    opponent: str = ""
    contest: Contest | None = None
    answered: bool = False  # whether the opponent has spent since the roller last stood
    verdict: str = ""
    settled_after: int | None = None

    @abstractmethod
    def title(self, table: Table) -> str: ...

    @abstractmethod
    def results(self, table: Table) -> Sequence[Option]:
        """What the GM can make of a success. Each ends with `settle`."""

    @property
    def involved(self) -> list[str]:
        return list(dict.fromkeys(who for who in (self.who, self.on, self.opponent) if who))

    @property
    def finished(self) -> bool:
        return self.stage == "done"

    def prompts(self, table: Table) -> Iterator[Prompt]:
        contest, title = self.contest, self.title(table)
        if self.stage == "rule":
            yield Prompt(
                "rule",
                GM,
                self._rulings(table),
                title,
                " · ".join(filter(None, [table.term(self.skill), self.how])),
            )
        elif self.stage == "roll":
            target = self.difficulty
            roll = rolling.roll_option(table, table[self.who], self._roll, skills=[self.skill], target=target)
            against = table.name(self.opponent) if target is None else ladder.name(target)
            yield Prompt("roll", self.who, [roll], title, _("Against: %s") % against)
        elif self.stage == "place":
            yield Prompt("place", GM, self.results(table), title, table.term("success"))
        elif contest and contest.awaits_opponent:
            yield contest.opposition(table)
        elif contest and not self.finished:
            yield self._standing(table, contest)
        if contest and not contest.awaits_opponent:
            amend = contest.amendment()
            amend = replace(amend, then=partial(self._amend, amend))
            yield Prompt("gm", GM, [*veto_options(table, contest.sides, self._reopen), amend])

    def report(self, table: Table) -> Report:
        report = self.contest.report(table, self.title(table)) if self.contest else Report(self.title(table))
        verdict = self.verdict or report.verdict
        how = table.said(self.who, self.how)
        return replace(report, quote=how, verdict=verdict, facts=report.facts | {"stage": self.stage})

    def settle(self, play: Play, verdict: str) -> None:
        self.verdict, self.stage, self.settled_after = verdict, "done", play.table.now
        if verdict != "vetoed":
            play.do(EndTurn(self.who, self.round))

    def words(self, table: Table) -> dict[str, str]:
        return {
            "name": table.name(self.who),
            "where": table.name(self.on) if self.on else str(_("Scene")),
            "aspect": table.wording(self.aspect) if self.aspect else "",
        }

    def _rulings(self, table: Table) -> list[Option]:
        def test(play: Play, given: Given) -> None:
            self.difficulty, self.opponent = given.get("difficulty"), given.get("opponent", "")
            self.stage = "roll"

        steps = [Shortcut(_("Against: %s") % ladder.name(rank), {"difficulty": rank}) for rank in (1, 2, 3)]
        options = [
            Option("free", _("No roll needed"), lambda play, given: setattr(self, "stage", "place")),
            Option(
                "test", _("Another difficulty…"), test, [replace(DIFFICULTY, required=True)], shortcuts=steps
            ),
        ]
        if others := [each for each in table.near(table[self.who]) if each.key != self.who]:
            pick = pick_character("opponent", _("Opposed by"), others, as_buttons=True)
            likely = [
                Shortcut(_("Against: %s") % each.name, {"opponent": each.id})
                for each in others
                if each.key == self.on
            ]
            options.append(Option("oppose", _("Opposed by…"), test, [pick], shortcuts=likely))
        return [*options, Option("deny", _("Not possible"), lambda play, given: self.settle(play, "vetoed"))]

    def _roll(self, play: Play, given: Given) -> None:
        side = Side.roll(play, play.table[self.who], given)
        self.contest, self.stage = Contest(side, self.difficulty, self.opponent), "press"

    def _standing(self, table: Table, contest: Contest) -> Prompt:
        side = contest.opposing if self.stage == "resist" and contest.opposing else contest.side
        spending = spending_options(
            table,
            side,
            contest.target_for(side),
            lambda play: setattr(self, "answered", self.stage == "resist"),
        )
        options = [Option("stand", _("Let it stand"), partial(self._stand, contest)), *spending]
        detail = " · ".join([table.term(contest.verdict), *contest.report(table, "").lines])
        return Prompt(self.stage, side.who, options, self.title(table), detail)

    def _stand(self, contest: Contest, play: Play, given: Given) -> None:
        for side in contest.sides:
            side.stand()
        if self.stage == "resist" and self.answered:
            self.stage, self.answered = "press", False
        elif contest.verdict != "success":
            self.settle(play, contest.verdict)  # a tie changes nothing, unless the GM amends it
        else:
            self.stage = "resist" if self.stage == "press" and contest.opposing else "place"

    def _reopen(self, play: Play) -> None:
        if self.settled_after is not None:
            play.take_back(self.settled_after)
        self.settled_after, self.verdict, self.stage, self.answered = None, "", "press", False

    def _amend(self, amendment: Option, play: Play, given: Given) -> None:
        self._reopen(play)
        amendment.then(play, given)

    def is_witnessed(self, table: Table) -> bool:
        """What is done out of everyone's sight leaves no public trace, unless it lands on someone."""
        return any(table[who].common_sight for who in self.involved)

    def place(self, play: Play, aspect: Aspect) -> None:
        actor, public = play.table[self.who], self.is_witnessed(play.table)
        self.aspect = replace(aspect, scene=actor.scene, free_uses=(self.who,), public=public)
        play.do(PlaceAspect(self.aspect))
        self.settle(play, "success")


def _where(table: Table, actor: Actor) -> Input:
    return pick_character("target", _("On whom"), table.near(actor), nobody=_("Scene"))


class Create(Manoeuvre):
    key = "create"
    label = _("Create an aspect")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [WORDING, _where(table, actor), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        aspect = Aspect("", given["text"], on=given["target"])
        return cls(
            actor.key, play.table.round_of(actor.key), given["skill"], given["how"], given["target"], aspect
        )

    def title(self, table: Table) -> str:
        return _("%(name)s tries to create “%(aspect)s” (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def place(play: Play, given: Given) -> None:
            check_duration(given)
            self.place(play, Aspect("", given["text"], on=self.on, lasts=given["lasts"], left=given["left"]))

        inputs = [replace(WORDING, default=self.aspect.text if self.aspect else ""), LASTS, LEFT]
        shortcuts = [
            Shortcut(_("Place it for the scene"), {}),
            Shortcut(_("Until the next round ends"), {"lasts": Moment.ROUND.value, "left": 2}),
        ]
        return [Option("place", _("Another way…"), place, inputs, shortcuts=shortcuts)]


class Discover(Manoeuvre):
    key = "discover"
    label = _("Discover an aspect")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [_where(table, actor), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(actor.key, play.table.round_of(actor.key), given["skill"], given["how"], given["target"])

    def title(self, table: Table) -> str:
        if self.verdict == "success" and self.aspect:
            return _("%(name)s discovers “%(aspect)s” (%(where)s)") % self.words(table)
        return _("%(name)s looks for an aspect (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def reveal(play: Play, given: Given) -> None:
            found = given["aspect"]
            if not found.placed:
                self.place(play, Aspect("", found.text, on=found.on, copy_of=found.ref))
                return
            self.aspect = replace(found, public=self.is_witnessed(play.table))
            revealed = {"hidden": False} if self.aspect.public else {}
            play.do(ChangeAspect(found.ref, {**revealed, "free_uses": [*found.free_uses, self.who]}))
            self.settle(play, "success")

        def invent(play: Play, given: Given) -> None:
            self.place(play, Aspect("", given["text"], on=self.on))

        def nothing(play: Play, given: Given) -> None:
            self.aspect = None
            self.settle(play, "success")

        options = [
            Option("invent", _("Write a new one…"), invent, [WORDING]),
            Option("nothing", _("Nothing to find"), nothing),
        ]
        # A consequence is plain to see, and a copy would hide the free use of whoever caused it.
        there = [
            each
            for each in table.aspects(table[self.who])
            if each.on == self.on and each.text and not each.ref.startswith(f"{self.on}.consequences.")
        ]
        # An NPC may learn what every player knows already.
        if unknown := [
            each for each in there if not each.public or (table[self.who].is_npc and not each.placed)
        ]:
            shortcuts = [Shortcut(table.wording(each), {"aspect": each.ref}) for each in unknown[:4]]
            pick = pick_aspect(table, unknown, as_buttons=True)
            options.insert(0, Option("reveal", _("Reveal…"), reveal, [pick], shortcuts=shortcuts))
        return options


class Remove(Manoeuvre):
    key = "remove"
    label = _("Remove an aspect")

    @classmethod
    def removable(cls, table: Table, actor: Actor) -> list[Aspect]:
        return [each for each in table.aspects_for(actor) if each.placed and not each.copy_of]

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(cls.removable(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.removable(table, actor)), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(
            actor.key,
            play.table.round_of(actor.key),
            given["skill"],
            given["how"],
            given["aspect"].on,
            given["aspect"],
        )

    def title(self, table: Table) -> str:
        return _("%(name)s tries to remove “%(aspect)s” (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def remove(play: Play, given: Given) -> None:
            if self.aspect and table.aspect(self.aspect.ref):
                play.do(remove_aspect(self.aspect))
            self.settle(play, "success")

        return [Option("remove", _("Remove it"), remove)]
