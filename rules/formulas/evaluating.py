"""Works out a formula that its scope has checked. Numbers stay small, and dividing by 0 gives 0."""

import ast
import heapq
import math
import operator
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, Protocol, cast

from simpleeval import SimpleEval

from rules.formulas.scopes import FACE, OVER_MANY, Formula
from rules.formulas.syntax import MAX_NUMBER

Number = int | Fraction
Row = dict[str, Any]
NO_ROW: Row = {}
LARGEST = 10**12  # on the way to a result; also the finest fraction


class Known(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


def evaluate(formula: Formula, known: Known, row: Row = NO_ROW) -> Any:
    # Names first, since working one out may use the same evaluator.
    return _threads.evaluator.run(formula.tree, {name: known[name] for name in formula.reads} | row)


def whole(formula: Formula, known: Known, row: Row = NO_ROW) -> int:
    return rounded_down(evaluate(formula, known, row))


def rounded_down(number: Number) -> int:
    return max(-MAX_NUMBER, min(math.floor(number), MAX_NUMBER))


def _bounded(operation: Callable[[Any, Any], Number]) -> Callable[[Number, Number], Number]:
    def apply(left: Number, right: Number) -> Number:
        result = operation(left, right)
        if result.denominator > LARGEST:
            result = Fraction(round(result * LARGEST), LARGEST)
        return result if -LARGEST <= result <= LARGEST else LARGEST if result > 0 else -LARGEST

    return apply


_add = _bounded(operator.add)

OPERATORS = {
    ast.Add: _add,
    ast.Sub: _bounded(operator.sub),
    ast.Mult: _bounded(operator.mul),
    ast.Div: _bounded(lambda left, right: Fraction(left, right) if right else 0),
    ast.Mod: _bounded(lambda left, right: left % right if right else 0),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
OF_NUMBERS = {
    "min": min,
    "max": max,
    "top": lambda count, *numbers: sum(heapq.nlargest(math.floor(count), numbers)),
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),  # Python's would take 2½ to 2
    "holds": bool,
}
OF_MANY: dict[str, Callable[[Iterable[Any]], Number]] = {
    "sum": lambda values: reduce(_add, values, cast("Number", 0)),
    "count": lambda values: sum(map(bool, values)),
    "highest": lambda values: max(values, default=0),
    "lowest": lambda values: min(values, default=0),
}


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(OPERATORS, OF_NUMBERS, {}, allowed_attrs={})

    def run(self, tree: ast.expr, names: dict[str, Any]) -> Any:
        self.names = names
        return self.eval("", previously_parsed=tree)

    def _eval_call(self, node: Any) -> Any:
        function = node.func.id
        if function != "lookup" and function not in OVER_MANY:
            return super()._eval_call(node)
        many, each = self.names[node.args[0].id], node.args[1:]
        if function == "lookup":
            return _lookup(many, self._eval(each[0]))
        if each:
            rows = many if isinstance(many, list) else ({FACE: face} for die in many for face in die)
            return OF_MANY[function](self._for_each(rows, each[0]))
        return len(many) if function == "count" else OF_MANY[function](map(sum, many))

    def _for_each(self, rows: Iterable[dict[str, Any]], node: ast.expr) -> Iterator[Any]:
        outer = self.names
        for row in rows:
            self.names = outer | row
            yield self._eval(node)
        self.names = outer


def _lookup(table: Sequence[Any], key: Number | str) -> Any:
    if isinstance(table, list):
        return next((row["worth"] for row in table if row["key"] == key), 0)
    if isinstance(key, str):
        return next((value for word, value in table if word == key), 0)
    reached = math.floor(key)
    return max(((at, value) for at, value in table if type(at) is int and at <= reached), default=(0, 0))[1]


class _Threads(threading.local):
    def __init__(self) -> None:
        self.evaluator = _Evaluator()


_threads = _Threads()
