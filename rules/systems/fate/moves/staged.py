"""An action whose outcome changes the table, so that it waits until both sides have done invoking.

defend or difficulty → press ⇄ resist → (choose) → done

In `press` the actor adds to the roll or lets it stand, and in `resist` the defender does. Before the target
defends, whoever is on full defence for them may step in.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.conflicts import defends_unasked, is_out
from rules.fate_mechanics.invokes import Then
from rules.fate_mechanics.rolls import DIFFICULTY
from rules.play import GM, Actor, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import EndTurn
from rules.play.prompts import Given
from rules.systems.fate import aspects, full_defence, invoking, rolling
from rules.systems.fate.editions import edition
from rules.systems.fate.moves.opposed import Opposed, boost_line
from rules.systems.fate.rolling import STYLE, Effort
from rules.systems.fate.scale import Scale

LET_STAND = _("Let it stand")
STEPS_IN = _("%(name)s steps in for %(other)s")


def reopening(then: Then) -> Option:
    return Option("reopen", _("Reopen the roll"), lambda play, given: then(play), minor=True)


@dataclass(kw_only=True)
class StagedAction(Opposed):
    takes_turn = True

    stage: Literal["defend", "difficulty", "press", "resist", "choose", "done"] = "press"
    round: str = ""
    countered: bool = False  # the defender has added something that the actor has not answered
    settled_after: int | None = None  # the last event before its outcome was applied
    protectors: list[str] = field(default_factory=list)  # who may yet step in
    ward: str = ""  # for whom the opponent has stepped in

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        """Whoever is out of a conflict has no turn in it, though the GM may make any move out of turn."""
        return table.is_gm or not (cls.takes_turn and is_out(table, actor.key))

    @abstractmethod
    def resolve(self, play: Play) -> None:
        """Apply the outcome. If that takes a decision, set the stage to `choose`."""

    @abstractmethod
    def title(self, table: Table) -> str: ...

    def choice(self, table: Table) -> Iterable[Prompt]:
        return ()

    def forget(self) -> None:
        """Whatever `resolve` and `choice` noted."""

    @property
    def usual_defences(self) -> Sequence[str]:
        return self.defences_against(self.effort.skill)

    @property
    def finished(self) -> bool:
        return self.stage == "done"

    @property
    def settled(self) -> bool:
        return self.settled_after is not None

    @property
    def target(self) -> str:
        return self.ward or self.opponent

    @property
    def involved(self) -> list[str]:
        return [*super().involved, *filter(None, [self.ward]), *self.protectors]

    def names(self, table: Table) -> dict[str, str]:
        return super().names(table) | {"other": table.name(self.target)}

    def told(
        self, table: Table, title: str, lines: Sequence[str] = (), quote: str = "", **facts: Any
    ) -> Report:
        report = super().told(table, title, lines, quote, **facts)
        return replace(report, lines=[*self._stepping_in(table), *report.lines])

    def _stepping_in(self, table: Table) -> list[str]:
        names = {"name": table.name(self.opponent), "other": table.name(self.ward)}
        return [STEPS_IN % names] if self.ward else []

    def begun(self, play: Play) -> Self:
        table = play.table
        self.round = table.round_of(self.effort.who) if self.takes_turn else ""
        if self.answered_with == "defend":
            self.protectors = full_defence.protectors(table, self.opponent, self.effort.who)
        self._seek_defender(play)
        return self

    def defend(self, play: Play, given: Given) -> None:
        self.protectors = []
        super().defend(play, given)

    def take_place_of_target(self, table: Table, protector: str) -> None:
        self.ward, self.opponent, self.protectors = self.opponent, protector, []
        if self.scale:
            self.set_scale(Scale.between(table, self.effort.who, protector, self.scale.benefit))

    def prompts(self, table: Table) -> Iterator[Prompt]:
        yield from self.stage_prompts(table)
        yield self.overruling(table, self._reopen)

    def stage_prompts(self, table: Table) -> Iterator[Prompt]:
        match self.stage:
            case "defend":
                yield from self._before_the_defence(table)
            case "difficulty":
                yield self._difficulty_prompt(table)
            case "press":
                adding = self.invoking(table, self.effort, self._go_on)
                options = [*self.stand_options(table), *adding.options()]
                yield Prompt("press", self.effort.who, options, self._standing(table), self.detail(table))
                yield from self.from_others(adding)
            case "resist" if self.defence:
                adding = self.invoking(table, self.defence, self._counter)
                back = [Option("stand", LET_STAND, self._hand_back)]
                options = [*(back if self.countered else self.yield_options(table)), *adding.options()]
                detail = " · ".join(filter(None, [self.detail(table), self.at_stake()]))
                yield Prompt("resist", self.opponent, options, self._defenders_standing(table), detail)
                yield from adding.from_allies()
            case "choose":
                yield from self.choice(table)

    def overruling(self, table: Table, reopen: Then) -> Prompt:
        """A refund is worked out from the table as it was before the outcome, so a veto waits for that."""
        first = [reopening(reopen)] if self.settled else invoking.veto(table, self.efforts, self._go_on)
        return Prompt("gm", GM, [*first, self.amendment(reopen)])

    def stand_options(self, table: Table) -> Iterable[Option]:
        return [Option("stand", LET_STAND, self.stand)]

    def yield_options(self, table: Table) -> Iterable[Option]:
        return [Option("stand", LET_STAND, lambda play, given: self.settle(play))]

    def detail(self, table: Table) -> str:
        return " · ".join(self.measure(table))

    @property
    def short_of_style(self) -> int:
        """How much more a defender who is ahead needs for a success with style."""
        return max(STYLE + self.margin, 0) if self.margin < 0 else 0

    def at_stake(self) -> str:
        """For a defender who is ahead."""
        if short := self.short_of_style:
            return ngettext("%d more would earn a boost", "%d more would earn a boost", short) % short
        return str(_("The defence earns a boost")) if self.earns_defender_a_boost else ""

    def is_worth_resisting(self) -> bool:
        """Whether the defender is asked even with nothing to add."""
        return self.margin >= 0

    def stand(self, play: Play, given: Given) -> None:
        self.effort.firm = len(self.effort.additions)
        if self.defence and (self.is_worth_resisting() or self._may_reach_style(play.table, self.defence)):
            self.stage = "resist"
        else:
            self.settle(play)

    def _may_reach_style(self, table: Table, defence: Effort) -> bool:
        return not self.defended_with_style and self.invoking(table, defence, self._counter).can_add

    def settle(self, play: Play) -> None:
        self.settled_after, self.stage = play.table.now, "done"
        if self.earns_defender_a_boost:
            play.do(aspects.boost(play.table[self.opponent]))
        self.resolve(play)
        if self.round:
            play.do(EndTurn(self.effort.who, self.round))

    @property
    def earns_defender_a_boost(self) -> bool:
        return self.answered_with == "defend" and self.defended_with_style

    def boost_lines(self, table: Table, *, for_actor: bool) -> list[str]:
        who = self.effort.who if for_actor else self.opponent if self.earns_defender_a_boost else ""
        return [boost_line(table, who)] if who and self.settled else []

    def _standing(self, table: Table) -> str:
        return f"{self.title(table)} · {table.term(self.verdict)}"

    def _defenders_standing(self, table: Table) -> str:
        if not self.margin:
            return self._standing(table)
        sentence = (
            _("%(name)s is ahead by %(gap)d") if self.margin < 0 else _("%(name)s is behind by %(gap)d")
        )
        standing = sentence % {"name": table.name(self.opponent), "gap": abs(self.lead)}
        return f"{self.title(table)} · {standing}"

    def _before_the_defence(self, table: Table) -> Iterator[Prompt]:
        """A hidden protector may step in too, but is not waited for: that would give them away."""
        protectors = [table[key] for key in self.protectors]
        if not any(each.common_sight for each in protectors):
            prompt = self.defence_prompt(table, self.suggested_defences(table), self._go_on)
            yield replace(prompt, detail=" · ".join(filter(None, [*self._stepping_in(table), prompt.detail])))
        for each in protectors:
            key, names = f"protect-{each.id}", {"name": each.name, "other": table.name(self.opponent)}
            step_in = Option("step_in", _("Step in"), partial(self._step_in, each.key))
            if each.common_sight:
                stay_out = Option("stay_out", _("Stay out of it"), partial(self._stay_out, each.key))
                question = _("Does %(name)s step in for %(other)s?") % names
                yield Prompt(key, each.key, [step_in, stay_out], question, self.title(table))
            elif each.sight:
                yield Prompt(key, each.key, [replace(step_in, label=STEPS_IN % names, minor=True)])

    def _step_in(self, protector: str, play: Play, given: Given) -> None:
        self.take_place_of_target(play.table, protector)
        self._seek_defender(play)

    def _stay_out(self, protector: str, play: Play, given: Given) -> None:
        self.protectors.remove(protector)
        self._seek_defender(play)

    def _seek_defender(self, play: Play) -> None:
        table = play.table
        if not self.protectors and defends_unasked(table, self.effort.who, self.opponent):
            skills = rolling.likely_defences(table[self.opponent], self.usual_defences)
            self.defend(play, {"skill": skills[0]})
        self._go_on(play)

    def _go_on(self, play: Play) -> None:
        missing: Literal["defend", "difficulty"] = "defend" if self.opponent else "difficulty"
        self.stage, self.countered = missing if self.against is None else "press", False

    def _counter(self, play: Play) -> None:
        self.countered = True

    def _hand_back(self, play: Play, given: Given) -> None:
        for effort in self.efforts:
            effort.firm = len(effort.additions)
        self._go_on(play)

    def _reopen(self, play: Play) -> None:
        if self.settled_after is not None:
            play.take_back(self.settled_after)
        self.unsettle(play)

    def unsettle(self, play: Play) -> None:
        """Once its outcome, if it had one, has been taken back."""
        if self.settled_after is not None:
            self.forget()
        self.settled_after = None
        self._go_on(play)

    def _difficulty_prompt(self, table: Table) -> Prompt:
        def decide(play: Play, given: Given) -> None:
            self.difficulty = given["difficulty"]
            self._go_on(play)

        usual = [Shortcut(edition(table.options).rank_name(rank), {"difficulty": rank}) for rank in range(5)]
        option = Option("set", _("Another…"), decide, [replace(DIFFICULTY, required=True)], shortcuts=usual)
        return Prompt("difficulty", GM, [option], str(_("How hard is it?")), self.title(table))
