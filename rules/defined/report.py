"""An exchange of defined rolls, as one reader is told it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from rules.defined.made import Call, Changed, Made
from rules.defined.reading import expression_of
from rules.defined.rolls import RollRules, Rolls
from rules.defined.secrecy import Reader
from rules.defined.terms import terms_of, told_change
from rules.defined.throwing import Thrown
from rules.definitions import fields as kinds
from rules.definitions.parts import words
from rules.definitions.roll_names import TOTAL
from rules.formulas import evaluate
from rules.outcomes import Modifier, Outcome
from rules.play import Report, Table
from rules.vocabulary import minus


def report_of(table: Table, rolls: Rolls, calls: Sequence[Call]) -> Report:
    first, *later = (
        Telling(table, rolls[call.roll], call.made, is_first=call.parent is None)
        for call in calls
        if call.made
    )
    tellings, outcome = [first, *later], first.outcome
    return Report(
        title_of(table, first.rules, first.made.who, first.made.target),
        "\n\n".join(text for each in tellings for text in each.quotes()),
        [roll for each in tellings for roll in each.rolls()],
        outcome.key if outcome else "",
        [line for each in tellings for line in each.lines()],
        first.facts() | {"follow_ups": [each.facts() for each in later]},
        verdict_label=str(outcome.name) if outcome else "",
        tone=outcome.tone if outcome else "",
        flags=[str(flag.name) for flag in first.flags],
    )


def title_of(table: Table, rules: RollRules, who: str, target: str) -> str:
    title = f"{table.name(who)} · {rules.roll.name}"
    return f"{title} → {table.name(target)}" if target else title


def as_outcome(made: Made, groups: Sequence[str], hits: Container[int] | None = None) -> Outcome:
    """Some of its dice, which add up to nothing."""

    def throws(thrown: Mapping[str, Thrown]) -> tuple[Any, ...]:
        return tuple(thrown[key].as_throw(hits) for key in groups if thrown[key].dice)

    thrown = made.thrown or {}
    earlier = tuple(throws(each) for each in made.set_aside if throws(each))
    expression = expression_of(thrown[key] for key in groups)
    return Outcome(expression, throws(thrown), entered=made.entered, set_aside=earlier, summed=False)


class Telling:
    """One of its rolls."""

    def __init__(self, table: Table, rules: RollRules, made: Made, *, is_first: bool) -> None:
        self.table, self.rules, self.made, self.is_first = table, rules, made, is_first
        self.reader, self.values = Reader(table, rules, made), rules.values(made)
        self.outcome = self.values.outcome if self.reader.is_decided else None
        self.flags = self.values.flags if self.reader.is_decided else []
        self.total = self.values.total if self._is_worked_out(TOTAL) else None
        shown = (each for each in rules.roll.readings if each.label and self._is_worked_out(each.key))
        self.readings = {each.key: self.values[each.key] for each in shown}
        self.has_dice = any(each.dice for each in (made.thrown or {}).values())

    def facts(self) -> dict[str, Any]:
        return {
            "roll": self.rules.roll.key,
            "outcome": self.outcome.key if self.outcome else None,
            "flags": [flag.key for flag in self.flags],
            "total": self.total,
            "readings": self.readings,
            "options": list(self.made.times_taken),
        }

    def rolls(self) -> list[dict[str, Any]]:
        """The groups that the total adds up stand together, and each of the others by itself."""
        if not self.has_dice:
            return []
        seen = self.reader.groups_seen
        thrown = [
            key for key in self.rules.names.groups if key in seen and (self.made.thrown or {})[key].dice
        ]
        if not thrown:
            told = as_outcome(self.made, []).told(self.table.term, in_full=False)
            return [self._with_result(told | {"total": self.total, "name": self._name(), "sum": ""})]
        adds_up = self.total is not None and seen >= self.rules.summed
        summed = [key for key in thrown if key in self.rules.summed] if adds_up else []
        is_whole = len(seen) == len(self.rules.names.groups)
        batches = [*filter(None, [summed]), *([key] for key in thrown if key not in summed)]
        rolls = [
            self._dice(batch, is_summed=batch is summed, is_alone=len(batches) == 1 and is_whole)
            for batch in batches
        ]
        self._with_result(rolls[0] if summed else rolls[-1])
        return rolls

    def lines(self) -> Iterator[str]:
        made, table = self.made, self.table
        if not self.has_dice and (parts := [*self._terms(), *self._result()]):
            yield " · ".join(parts if self.is_first else [self._name(), *parts])
        for key, reading in self.readings.items():
            yield f"{self.rules.names.readings[key].name}: {minus(reading)}"
        if made.ruled:
            yield _("Overruled by the GM")
        for dealt in made.dealt:
            is_by_hand = dealt.harm == self.rules.roll.key
            if not is_by_hand and all(map(self.reader.is_told, dealt.reads)):
                yield f"{table.name(dealt.who)}: {self.rules.game.harm[dealt.harm].name} {dealt.amount}"
        for changed in made.changed:
            if table[changed.who].sight >= changed.sight:
                yield self._change(changed)

    def quotes(self) -> Iterator[str]:
        for key, entry in self.rules.names.inputs.items():
            if isinstance(entry, kinds.Text) and self.reader.is_told(key):
                yield from filter(None, [self.table.said(self.made.who, self.made.known[key])])
        for each in filter(None, [self.outcome, *self.flags]):
            is_told = each.quote and self.reader.is_told_of(each.quote)
            yield from filter(None, [str(words(each.text)), is_told and str(self.values.value(each.quote))])

    def _is_worked_out(self, name: str) -> bool:
        return (
            name in self.rules.names.formulas and self.made.thrown is not None and self.reader.is_told(name)
        )

    def _name(self) -> str:
        name = self.table.name(self.made.who)
        return name if self.is_first else f"{name} · {self.rules.roll.name}"

    def _dice(self, groups: list[str], *, is_summed: bool, is_alone: bool) -> dict[str, Any]:
        outcome = as_outcome(self.made, groups, self._hits(groups[0]))
        if is_summed and self.total is not None:
            rest = self.total - outcome.dice_total
            outcome = replace(outcome, modifiers=(Modifier("modifier", rest),) if rest else (), summed=True)
        label = " + ".join(str(self.rules.names.groups[key].name) for key in groups)
        name = self._name() if is_alone else label if self.is_first else f"{self._name()} · {label}"
        return outcome.told(self.table.term, in_full=True) | {"name": name, "sum": outcome.expression}

    def _hits(self, group: str) -> set[int] | None:
        """Its faces that the total counts."""
        tally = self.rules.counted.get(group)
        if tally is None or not all(map(self.reader.is_told, tally.reads)):
            return None
        known = {name: self.values[name] for name in tally.reads}
        return {
            face for face in self.values.handful(group).faces if evaluate(tally, known | {group: ((face,),)})
        }

    def _with_result(self, roll: dict[str, Any]) -> dict[str, Any]:
        roll["sum"] = " · ".join(filter(None, [roll["sum"], *self._terms()]))
        roll["total_name"] = " · ".join(self._result())
        return roll

    def _result(self) -> list[str]:
        """The first roll's outcome and flags are those of the whole report."""
        named = (
            [] if self.is_first else [str(each.name) for each in filter(None, [self.outcome, *self.flags])]
        )
        return named if self.total is None else [self.rules.total_name(self.total), *named]

    def _terms(self) -> list[str]:
        return list(terms_of(self.reader))

    def _change(self, changed: Changed) -> str:
        told = told_change(self.rules.sheets.rules[changed.sheet], changed)
        is_plain = self.is_first and changed.who == self.made.who and not self.made.target
        return told if is_plain else f"{self.table.name(changed.who)}: {told}"
