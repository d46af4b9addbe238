"""The steps of any manoeuvre. The GM picks how it is settled, and places the result."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import DIFFICULTY
from rules.play import GM, Aspect, Move, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import EndTurn, PlaceAspect
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.systems.fatebr import ladder, rolling
from rules.systems.fatebr.moves.skill_test import Contest
from rules.systems.fatebr.rolling import Side
from rules.systems.fatebr.spending import spending_options, veto_options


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
