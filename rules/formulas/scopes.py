"""Checks a formula against the names that it may use, so that working it out later cannot fail."""

import ast
import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from django.utils.translation import gettext as _

from rules.formulas.syntax import bad_formula, parse, unreadable
from rules.formulas.types import NUMBER, DiceType, RowsType, TableType, TextType, Type

FACE = "face"
OVER_MANY = ("sum", "count", "highest", "lowest")
# How each is written, for whoever gets it wrong.
FUNCTIONS = {
    "if": "if(test, then, otherwise)",
    "min": "min(a, b)",
    "max": "max(a, b)",
    "top": "top(2, a, b, c)",
    "floor": "floor(a / 2)",
    "ceil": "ceil(a / 2)",
    "round": "round(a / 2)",
    "abs": "abs(a)",
    "lookup": "lookup(table, a)",
    "sum": "sum(gear, load)",
    "count": "count(dice, face >= 5)",
    "highest": "highest(dice)",
    "lowest": "lowest(dice)",
}
FRACTION_WORK = 4  # how much more a step costs once there are fractions
ROW_WORK = 2


@dataclass(frozen=True, eq=False)
class Formula:
    source: str
    tree: ast.expr
    type: Type
    reads: tuple[str, ...]  # the names of its scope that it uses, in order
    columns: frozenset[str]  # and those of rows
    work: int  # steps, at worst
    tallies: tuple["Tally", ...] = ()


@dataclass(frozen=True)
class Tally:
    """A sum, count, highest or lowest that a formula takes of some dice."""

    dice: str
    formula: Formula
    most: int  # faces, for which the formula's `work` is reckoned

    @property
    def is_plain_sum(self) -> bool:
        match self.formula.tree:
            case ast.Call(func=ast.Name(id="sum"), args=[_]):
                return True
        return False

    @property
    def is_count(self) -> bool:
        match self.formula.tree:
            case ast.Call(func=ast.Name(id="count"), args=[_, _]):
                return True
        return False

    def work_on(self, faces: int) -> int:
        return 2 + self.formula.work * faces // self.most


class Scope:
    """With a `row`, its formulas are worked out for each row of a list, or each face of some dice."""

    def __init__(self, names: Mapping[str, Type], row: Mapping[str, Type] | None = None) -> None:
        self.names = names
        self.row = row or {}
        self.formulas: dict[tuple[str, bool], Formula] = {}
        self.work = 0  # of every formula that it has been asked for, each time

    def number(self, source: str | int) -> Formula:
        if (formula := self.value(source)).type != NUMBER:
            raise _not_a_number()
        return formula

    def test(self, source: str | int) -> Formula:
        return self._formula(source, is_test=True)

    def value(self, source: str | int) -> Formula:
        """A number or a text."""
        return self._formula(source, is_test=False)

    def _formula(self, source: str | int, *, is_test: bool) -> Formula:
        text = source if isinstance(source, str) else str(int(source))
        if (text, is_test) not in self.formulas:
            checker, tree = _Checker(self.names, self.row), parse(text)
            checked = (checker.test(tree), NUMBER) if is_test else checker.value(tree)
            self.formulas[text, is_test] = checker.formula(text, *checked)
        self.work += self.formulas[text, is_test].work
        return self.formulas[text, is_test]


class _Checker:
    """Allows only the nodes that it names. Each method gives the tree that is to be evaluated."""

    def __init__(self, names: Mapping[str, Type], row: Mapping[str, Type]) -> None:
        self.names = names
        self.row = row  # whose columns hide any of the names
        self.times = 1  # that the node at hand is evaluated
        self.work = 0
        self.work_on_rows = 0  # within sums and counts, where only their own divisions make fractions
        self.divides = False
        self.reads: list[str] = []
        self.columns: set[str] = set()
        self.tallies: list[Tally] = []

    def formula(self, source: str, tree: ast.expr, of_type: Type) -> Formula:
        work, reads = self._weighed() + self.work_on_rows, tuple(dict.fromkeys(self.reads))
        return Formula(source, tree, of_type, reads, frozenset(self.columns), work, tuple(self.tallies))

    def _weighed(self) -> int:
        return self.work * (FRACTION_WORK if self.divides else 1)

    def number(self, node: ast.expr) -> ast.expr:
        tree, of_type = self.value(node)
        if of_type != NUMBER:
            raise _not_a_number()
        return tree

    def test(self, node: ast.expr) -> ast.expr:
        """A text holds unless it is empty."""
        return self.value(node)[0]

    def value(self, node: ast.expr) -> tuple[ast.expr, Type]:
        self.work += self.times
        match node:
            case ast.Constant(value=str(text)):
                return node, TextType((text,))
            case ast.Constant():
                return node, NUMBER
            case ast.Name():
                return self._name(node)
            case ast.Call(func=ast.Name(id="if"), args=[test, then, otherwise]):
                return self._if(test, then, otherwise)
            case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]):
                return self._call(function, arguments), NUMBER
        return self._operation(node), NUMBER

    def _operation(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.BinOp(left=left, op=op, right=right):
                self.divides |= isinstance(op, ast.Div)
                return ast.BinOp(self.number(left), op, self.number(right))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ast.UnaryOp(ast.Not(), self.test(operand))
            case ast.UnaryOp(op=op, operand=operand):
                return ast.UnaryOp(op, self.number(operand))
            case ast.BoolOp(op=op, values=values):
                return _call_of("holds", ast.BoolOp(op, [self.test(each) for each in values]))
            case ast.Compare():
                return self._comparison(node)
        raise unreadable()

    def _type_of(self, name: str) -> Type:
        if name in self.row:
            self.columns.add(name)
            return self.row[name]
        if name not in self.names:
            raise bad_formula(_unknown(name, [*self.row, *self.names]))
        self.reads.append(name)
        return self.names[name]

    def _name(self, node: ast.Name) -> tuple[ast.expr, Type]:
        match of_type := self._type_of(node.id):
            case DiceType():
                return self._over_many("sum", [node]), NUMBER
            case RowsType():
                raise bad_formula(_("“%(name)s” is a list. Write sum(%(name)s), say.") % {"name": node.id})
            case TableType():
                raise bad_formula(_("“%(name)s” is a table. Write lookup(%(name)s, …).") % {"name": node.id})
        return node, of_type

    def _if(self, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> tuple[ast.expr, Type]:
        checked, (first, one), (second, other) = self.test(test), self.value(then), self.value(otherwise)
        if type(one) is not type(other):
            raise _not_a_number()
        if isinstance(one, TextType) and isinstance(other, TextType):
            one = TextType(one.choices + other.choices if one.choices and other.choices else ())
        return ast.IfExp(checked, first, second), one

    def _comparison(self, node: ast.Compare) -> ast.expr:
        trees, types = zip(*map(self.value, [node.left, *node.comparators]), strict=True)
        if texts := [each for each in types if isinstance(each, TextType)]:
            if len(texts) < len(types) or not all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops):
                raise bad_formula(_("Words can only be compared with other words, by = or !=."))
            one, other = texts[0].choices, texts[1].choices
            if one and other and set(one).isdisjoint(other):
                no_such_choice(*sorted((one, other), key=len))
        return ast.Compare(trees[0], node.ops, list(trees[1:]))

    def _call(self, function: str, arguments: list[ast.expr]) -> ast.expr:
        match function, arguments:
            case [("min" | "max" | "top"), [_, _, *_]] | [("floor" | "ceil" | "round" | "abs"), [_]]:
                return _call_of(function, *map(self.number, arguments))
            case "lookup", [ast.Name() as table, key]:
                return self._lookup(table, key)
            case _, [ast.Name()] | [ast.Name(), _] if function in OVER_MANY:
                return self._over_many(function, arguments)
        raise _misused(function)

    def _lookup(self, table: ast.Name, key: ast.expr) -> ast.expr:
        if not isinstance(of_type := self._type_of(table.id), TableType | RowsType):
            raise _misused("lookup")
        self.work += self.times * (1 + of_type.most // 10)  # a row that is only looked at is cheap
        return _call_of("lookup", table, self.value(key)[0])

    def _over_many(self, function: str, arguments: list[ast.expr]) -> ast.expr:
        many, *each = arguments
        assert isinstance(many, ast.Name), "its callers have matched one"
        if self.row:
            sentence = _(
                "“%s” cannot be added up or counted here, for each row or face. Give that a name of its own "
                "first. For the greater of two numbers, write max(a, b)."
            )
            raise bad_formula(sentence % many.id)
        first_read, outer = len(self.reads), (self.work, self.divides)
        if not isinstance(of_type := self._type_of(many.id), RowsType | DiceType):
            raise _misused(function)
        self.work, self.divides = 0, False
        if isinstance(of_type, RowsType) and not each and function != "count":
            each = [ast.Name(of_type.usual)]
        self.row, self.times = (
            of_type.columns if isinstance(of_type, RowsType) else {FACE: NUMBER},
            of_type.most,
        )
        self.work += ROW_WORK * of_type.most if each else 1
        tree = _call_of(function, many, *map(self.test if function == "count" else self.number, each))
        self.row, self.times, work = {}, 1, self._weighed()
        self.work, self.divides, self.work_on_rows = (
            outer[0],
            outer[1] or self.divides,
            self.work_on_rows + work,
        )
        if isinstance(of_type, DiceType):
            reads = tuple(dict.fromkeys(self.reads[first_read:]))
            self.tallies.append(
                Tally(many.id, Formula(ast.dump(tree), tree, NUMBER, reads, frozenset(), work), of_type.most)
            )
        return tree


def no_such_choice(typed: Sequence[str], choices: Sequence[str]) -> NoReturn:
    words = {"typed": typed[0], "choices": ", ".join(filter(None, choices))}
    raise bad_formula(_("“%(typed)s” is not one of: %(choices)s.") % words)


def _call_of(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function), list(arguments), [])


def _unknown(name: str, known: Sequence[str]) -> str:
    sentence = _("Nothing is called “%s” here.") % name
    likely = difflib.get_close_matches(name, known, n=1)
    return f"{sentence} {_('Did you mean “%s”?') % likely[0]}" if likely else sentence


def _misused(function: str) -> Exception:
    if function not in FUNCTIONS:
        words = {"name": function, "functions": ", ".join(FUNCTIONS)}
        return bad_formula(_("There is no function “%(name)s”. There are: %(functions)s.") % words)
    return bad_formula(_("Write it like this: %s.") % FUNCTIONS[function])


def _not_a_number() -> Exception:
    return bad_formula(
        _("A number is needed here, but this is a word. Compare it, or look it up in a table.")
    )
