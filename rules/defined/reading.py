"""A roll as its formulas read it: what was known before, the dice, and all that follows from them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from rules.defined.throwing import Die, Handful, Thrown
from rules.defined.worked import Worked
from rules.definitions.game import Table
from rules.definitions.roll_names import OUTCOME, SIDES, TOTAL, RollNames, explode_test
from rules.definitions.rolls import FUDGE, Option, Outcome
from rules.dice import Dice, Pool
from rules.dice.pools import Sides
from rules.formulas import Formula, evaluate
from rules.formulas.evaluating import rounded_down
from rules.formulas.scopes import FACE


class RollValues(Worked):
    def __init__(
        self,
        names: RollNames,
        tables: Mapping[str, Table],
        known: Mapping[str, Any],
        thrown: Mapping[str, Thrown] | None = None,
    ) -> None:
        self.names, self.scope = names, names.scope
        self.tables = tables
        self.values = {**known, **{key: each.kept for key, each in (thrown or {}).items()}}

    def __getitem__(self, name: str) -> Any:
        if name not in self.values:
            self.values[name] = self.work_out(name)
        return self.values[name]

    def work_out(self, name: str, value_of: Callable[[Formula, Self], Any] = evaluate) -> Any:
        if name not in self.names.formulas:
            return self.tables[name].rows
        formulas = self.names.formulas[name]
        if name == OUTCOME:
            tests = zip(self.names.outcomes, formulas, strict=True)
            return next((key for key, test in tests if value_of(test, self)), "")
        value = value_of(formulas[0], self)
        return bool(value) if name in self.names.flags else rounded_down(value)

    @property
    def total(self) -> int | None:
        return self[TOTAL] if TOTAL in self.names.formulas else None

    @property
    def outcome(self) -> Outcome | None:
        return self.names.outcomes.get(self[OUTCOME]) if self.names.outcomes else None

    @property
    def flags(self) -> list[Outcome]:
        return [flag for key, flag in self.names.flags.items() if self[key]]

    def handful(self, key: str) -> Handful:
        group = self.names.groups[key]
        sides: Sides = "F" if group.sides == FUDGE else max(self.number(group.sides), 0)
        count = max(self.number(group.count), 0) if sides else 0
        highest, lowest = self.number(group.keep_highest), self.number(group.keep_lowest)
        keep = highest if highest > 0 else max(lowest, 0)
        plain = Handful(count, sides, keep if keep < count else 0, keep_highest=highest > 0 or not keep)
        rerolls, explodes = (self._faces(test, sides) for test in (group.reroll, explode_test(group)))
        return Handful(plain.count, sides, plain.keep, plain.keep_highest, rerolls, explodes)

    def throw(self, dice: Dice) -> dict[str, Thrown]:
        handfuls = {key: self.handful(key) for key in self.names.groups}
        return {key: each.throw(dice) for key, each in handfuls.items()}

    def rerolled_by(self, option: Option, key: str) -> Callable[[Die], bool]:
        """Which dice of a group an option rolls again."""
        is_named = not option.dice or key in option.dice
        faces = self._faces(option.reroll, self.handful(key).sides) if is_named else frozenset()
        return lambda die: die.faces[0] in faces

    def _faces(self, test: str | bool, sides: Sides) -> frozenset[int]:
        if test is False:
            return frozenset()
        formula, faces = self.names.faces.test(test), Pool(1, sides).faces
        return frozenset(face for face in faces if evaluate(formula, self, {FACE: face, SIDES: faces[-1]}))


def expression_of(thrown: Iterable[Thrown]) -> str:
    return "+".join(f"{len(each.dice)}d{each.sides}" for each in thrown if each.dice)
