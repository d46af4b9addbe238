"""The one move that plays every defined roll. Each roll has a class of it, which knows its definition."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.defined import prompts
from rules.defined.forms import cost_line, form_of, likely_target, why_not
from rules.defined.made import Call
from rules.defined.options import not_possible
from rules.defined.outlook import odds_before
from rules.defined.picks import has_candidates
from rules.defined.playing import Step
from rules.defined.report import report_of
from rules.defined.rolls import RollRules, Rolls
from rules.definitions.parts import words
from rules.definitions.roll_names import OPPONENT
from rules.definitions.rolls import Pick
from rules.inputs import Input
from rules.odds import Odds
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import EndTurn
from rules.play.prompts import Given
from rules.refusals import Refused, Words


@dataclass
class DefinedMove(Move):
    rules: ClassVar[RollRules]
    all_rolls: ClassVar[Rolls]

    calls: list[Call]
    round: str = ""

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return cls._is_on_sheet(table, actor) and not cls._lacking(table, actor)

    @classmethod
    def refusal(cls, table: Table, actor: Actor | None) -> Refused:
        reason = cls._lacking(table, actor) if actor and cls._is_on_sheet(table, actor) else ""
        return Refused(reason, code="not_offered") if reason else super().refusal(table, actor)

    @classmethod
    def why_missing(cls, table: Table, actor: Actor) -> str:
        """A condition with no words of its own is there to keep the list short."""
        reason, roll = cls._lacking(table, actor) if cls._is_on_sheet(table, actor) else "", cls.rules.roll
        return "" if not roll.why_not and reason == not_possible(roll) else reason

    @classmethod
    def _is_on_sheet(cls, table: Table, actor: Actor) -> bool:
        roll = cls.rules.roll
        return roll.listed and (
            not roll.sheets or cls.rules.sheet_of(table, actor.key).rules.names.sheet.key in roll.sheets
        )

    @classmethod
    def _lacking(cls, table: Table, actor: Actor) -> str:
        for entry in cls.rules.roll.inputs:
            if not isinstance(entry, Pick) or entry.optional:
                continue
            if not has_candidates(entry, cls.rules.sheet_of(table, actor.key), actor.sight):
                return _("This sheet has nothing to choose for “%s”.") % entry.name
        return why_not(table, cls.rules, Call(cls.key, actor.key))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> Sequence[Input]:
        return form_of(table, cls.rules, Call(cls.key, actor.key))

    @classmethod
    def asks(cls, table: Table, actor: Actor) -> bool:
        return bool(cls.rules.roll.pay) or super().asks(table, actor)

    @classmethod
    def suggested(cls, table: Table, actor: Actor) -> Given:
        return likely_target(table, cls.rules, actor)

    @classmethod
    def label_for(cls, actor: Actor | None) -> Words:
        return f"{actor.name} · {cls.label}" if actor else cls.label

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds | None:
        return odds_before(table, cls.rules, Call(cls.key, actor.key), given)

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        cost = cost_line(table, cls.rules, Call(cls.key, actor.key), given)
        return " · ".join(filter(None, [cost, str(words(cls.rules.roll.hint))]))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        move = cls([Call(cls.key, actor.key)], play.table.round_of(actor.key))
        move._then(0, Step.begin)(play, given)
        return move

    @property
    def involved(self) -> list[str]:
        aimed_at = [(call.made or call).target for call in self.calls]
        return list(dict.fromkeys(filter(None, [*(call.who for call in self.calls), *aimed_at])))

    @property
    def finished(self) -> bool:
        return all(call.is_over for call in self.calls)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        for position, call in enumerate(self.calls):
            if not call.is_over:
                then = partial(self._then, position)
                yield prompts.question(table, self.all_rolls[call.roll], call, then, self._cause(call))
                break
        if table.is_gm and (amendments := list(self._amendments())):
            yield Prompt("gm", GM, amendments)

    def report(self, table: Table) -> Report:
        return report_of(table, self.all_rolls, self.calls)

    def _cause(self, call: Call) -> str:
        if call.parent is None:
            return ""
        rules, made = self.all_rolls[self.calls[call.parent].roll], self.calls[call.parent].made
        outcome = rules.values(made).outcome if made else None
        return f"{rules.roll.name}: {outcome.name}" if outcome else ""

    def _amendments(self) -> Iterator[Option]:
        for position, call in enumerate(self.calls):
            if call.made and not call.made.missing:
                rules = self.all_rolls[call.roll]
                key = f"amend-{position + 1}" if position else "amend"
                label = _("Amend: %s") % rules.roll.name if len(self.calls) > 1 else _("Amend")
                yield from prompts.amendment(rules, call.made, key, label, partial(self._then, position))

    def _then(self, position: int, act: Callable[[Step, Given], None]) -> Callable[[Play, Given], None]:
        def then(play: Play, given: Given) -> None:
            act(Step(play, self.all_rolls, self.calls, position), given)
            if self.finished and self.takes_turn and self.round:
                play.do(EndTurn(self.calls[0].who, self.round))

        return then


def move_for(rules: RollRules, all_rolls: Rolls) -> type[DefinedMove]:
    roll, is_harm = rules.roll, rules.roll.key in rules.game.harm
    declared = {
        "rules": rules,
        "all_rolls": all_rolls,
        "key": roll.key,
        "label": roll.name,
        "verb": gettext_lazy("Roll") if roll.dice else gettext_lazy("Confirm"),
        "group": gettext_lazy("Harm") if is_harm else gettext_lazy("Act"),
        "rolls": bool(roll.dice),
        "takes_turn": roll.takes_turn,
        "target_input": "" if roll.target == "none" else OPPONENT,
        "is_attack": roll.takes_turn and roll.target == "required" and bool(roll.dice),
    }
    return type("DefinedMove", (DefinedMove,), declared)
