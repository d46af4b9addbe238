"""A formula with what each of its names came to, as in `Strength (4) + Constitution (3)`.

Of an `if`, only the branch that was taken is told, and what decided it follows at the end.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.formulas.evaluating import Known, evaluate
from rules.formulas.scopes import OVER_MANY, Formula
from rules.vocabulary import minus

SIGNS = {" == ": " = ", " != ": " ≠ ", " <= ": " ≤ ", " >= ": " ≥ ", " * ": " × ", " - ": " − "}
IN_WORDS = {
    "min": _("the least of"),
    "max": _("the most of"),
    "top": _("the highest few of"),
    "floor": _("rounded down"),
    "ceil": _("rounded up"),
    "round": _("rounded"),
    "abs": _("without its sign"),
    "sum": _("%s, added up"),
    "count": _("%s, counted"),
    "highest": _("%s, the highest"),
    "lowest": _("%s, the lowest"),
}

Show = Callable[[str, Any], str]


def plainly(name: str, value: Any) -> str:
    return value if isinstance(value, str) else minus(+value)


def explained(formula: Formula, known: Known, label: Callable[[str], str], show: Show = plainly) -> str:
    """`show` words the value of a name."""
    filler = _Filler(formula, known, label, show)
    written = ast.unparse(filler.visit(formula.tree))
    for sign, usual in SIGNS.items():
        written = written.replace(sign, usual)
    return " · ".join([written, *(each for each in dict.fromkeys(filler.deciding) if each not in written)])


class _Filler(ast.NodeTransformer):
    def __init__(self, formula: Formula, known: Known, label: Callable[[str], str], show: Show) -> None:
        self.formula, self.known, self.label = formula, known, label
        self.deciding: list[str] = []
        self._name = cache(lambda name: ast.Name(f"{label(name)} ({show(name, known[name])})"))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """On a copy, since the tree is shared."""
        parts = {name: [*each] if isinstance(each, list) else each for name, each in ast.iter_fields(node)}
        return super().generic_visit(type(node)(**parts))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._name(node.id)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        test = self.visit(node.test)
        called = [each.func for each in ast.walk(test) if isinstance(each, ast.Call)]
        self.deciding += [
            each.id for each in ast.walk(test) if isinstance(each, ast.Name) and each not in called
        ]
        return self.visit(node.body if self._value(node.test) else node.orelse)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        assert isinstance(node.func, ast.Name), "that has been checked"
        match node.func.id, node.args:
            case "holds", [test]:
                return self.generic_visit(test)
            case "lookup", [ast.Name(id=table), key]:
                return self._with_value(f"{self.label(table)} [{ast.unparse(self.visit(key))}]", node)
            case function, [ast.Name(id=rows), *_] if function in OVER_MANY:
                return self._with_value(IN_WORDS[function] % self.label(rows), node)
        return ast.Call(ast.Name(f"{IN_WORDS[node.func.id]} "), [self.visit(each) for each in node.args], [])

    def _with_value(self, label: str, node: ast.expr) -> ast.Name:
        return ast.Name(f"{label} ({minus(+self._value(node))})")

    def _value(self, node: ast.expr) -> Any:
        return evaluate(replace(self.formula, tree=node), self.known)
