"""Works out a definition's formulas, each given as the file has it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from rules.defined.values import SheetValues
from rules.formulas import NUMBER, Scope, evaluate, whole


class Worked(ABC):
    scope: Scope

    @abstractmethod
    def __getitem__(self, name: str) -> Any: ...

    def number(self, source: str | int) -> int:
        return source if type(source) is int else whole(self.scope.number(source), self)

    def holds(self, source: str | bool) -> bool:
        return source if isinstance(source, bool) else bool(evaluate(self.scope.test(source), self))

    def value(self, source: str | int) -> int | str:
        formula = self.scope.value(source)
        return whole(formula, self) if formula.type == NUMBER else str(evaluate(formula, self))


class AnyValues(Worked):
    """A sheet as harm, time and turns read it. Their formulas are for every type of sheet at once."""

    def __init__(self, scope: Scope, sheet: SheetValues, more: Mapping[str, int] | None = None) -> None:
        self.scope, self.sheet, self.more = scope, sheet, more or {}

    def __getitem__(self, name: str) -> Any:
        if name in self.more:
            return self.more[name]
        if name in self.sheet.rules.tables:
            return self.sheet[name]
        return self.sheet.get(name, self.scope.names[name])
