"""A formula with what each of its names came to, as in `Strength (4) + Constitution (3)`."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rules.formulas.evaluating import Known, evaluate
from rules.formulas.scopes import OVER_MANY, Formula
from rules.vocabulary import minus

SIGNS = {" == ": " = ", " != ": " ≠ ", " <= ": " ≤ ", " >= ": " ≥ ", " * ": " × ", " - ": " − "}


def explained(formula: Formula, known: Known, label: Callable[[str], str]) -> str:
    written = ast.unparse(_Filler(formula, known, label).visit(formula.tree))
    for sign, usual in SIGNS.items():
        written = written.replace(sign, usual)
    return written


class _Filler(ast.NodeTransformer):
    def __init__(self, formula: Formula, known: Known, label: Callable[[str], str]) -> None:
        self.formula, self.known, self.label = formula, known, label
        self._name = cache(lambda name: self._with_value(label(name), ast.Name(name)))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """On a copy, since the tree is shared."""
        parts = {name: [*each] if isinstance(each, list) else each for name, each in ast.iter_fields(node)}
        return super().generic_visit(type(node)(**parts))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._name(node.id)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        return ast.Call(
            ast.Name("if"), [self.visit(each) for each in (node.test, node.body, node.orelse)], []
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id="holds"), args=[test]):
                return self.generic_visit(test)
            case ast.Call(func=ast.Name(id="lookup"), args=[ast.Name(id=table), key]):
                return self._with_value(f"{self.label(table)} [{ast.unparse(self.visit(key))}]", node)
            case ast.Call(func=ast.Name(id=function), args=[ast.Name(id=rows), *_]) if function in OVER_MANY:
                return self._with_value(f"{function}: {self.label(rows)}", node)
        return ast.Call(node.func, [self.visit(each) for each in node.args], [])

    def _with_value(self, label: str, node: ast.expr) -> ast.Name:
        value = evaluate(replace(self.formula, tree=node), self.known)
        return ast.Name(f"{label} ({value if isinstance(value, str) else minus(+value)})")
