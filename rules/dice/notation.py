"""Reads dice as people type them: `4dF+2`, `2к6 + -1`, `3x (4d6dl1 + @strength) × 2 # a note`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from rules.dice.arithmetic import (
    Brackets,
    Negative,
    Node,
    Number,
    Operation,
    PoolAt,
    addends,
    ends_of,
    span_of,
    work_out,
)
from rules.dice.faces import FaceTest
from rules.dice.limits import (
    MAX_DICE,
    MAX_LABEL,
    MAX_LENGTH,
    MAX_NESTING,
    MAX_NOTE,
    MAX_NUMBER,
    MAX_OPEN_DICE,
    MAX_REPEATS,
    MAX_TOTAL,
)
from rules.dice.pools import FUDGE, Expression, Pool, Sides
from rules.dice.scanning import Scanner, error
from rules.inputs import MINUS_SIGNS

SIGNS = re.compile(rf"[+\-{MINUS_SIGNS}]")
PRODUCT = re.compile(r"(?P<times>[*×·]|[xх](?![^\W\ddдк]))|[/÷]", re.IGNORECASE)
REPEAT = re.compile(r"([0-9]+)\s*[xх](?![^\W\ddдк])", re.IGNORECASE)
NUMBER = re.compile(r"[0-9]+")
NAME = re.compile(r"@(\w+(?:\.\w+)?)")
OPENING, CLOSING = re.compile(r"\("), re.compile(r"\)")
LABEL = re.compile(r"\[([^\[\]]*)(\])?")
# Cyrillic к is a die (кость). The Latin k, which looks the same, means "keep".
POOL = re.compile(r"[dдк](?=\s*[0-9fф%@])", re.IGNORECASE)
LETTERED_SIDES = re.compile(r"[fф%]", re.IGNORECASE)
# A bare d drops only straight after its dice, so that `4d6 d2` is still a missing sign.
KEEP = re.compile(r"(?P<keep>k[hl]?)|d[hl]|(?<!\s)d(?=[0-9])", re.IGNORECASE)
REROLL = re.compile(r"r[or](?=\s*[0-9<>=≤≥@])", re.IGNORECASE)
EXPLODE = re.compile("!")
COMPARISON = re.compile(r"[<>]=?|[=≤≥]")


@dataclass(frozen=True)
class Value:
    """What an @name stands for."""

    label: str
    number: int
    is_die: bool = False  # the number is its sides
    sight: int = 0


Values = Callable[[str], Value | None]


def parse(text: str, values: Values | None = None) -> Expression:
    """`values` reads the sheet of whoever rolls."""
    typed, _mark, note = text.partition("#")
    typed, note = typed.rstrip(), " ".join(note.split())
    if len(typed) > MAX_LENGTH:
        raise error(_("A roll can be %d characters long at most.") % MAX_LENGTH, MAX_LENGTH)
    if len(note) > MAX_NOTE:
        raise error(_("A note can be %d characters long at most.") % MAX_NOTE, text.index("#"))
    if "@" in typed:
        expression = replace(_Parser(typed, values).expression(), typed=" ".join(typed.split()))
    else:
        expression = _parse_without_names(typed)
    return replace(expression, note=note) if note else expression


@lru_cache(maxsize=256)
def _parse_without_names(text: str) -> Expression:
    return _Parser(text, None).expression()


class _Parser(Scanner):
    def __init__(self, text: str, values: Values | None) -> None:
        super().__init__(text)
        self.values = values
        self.pools: list[Pool] = []
        self.spans: list[range] = []
        self.depth = self.sight = 0

    def expression(self) -> Expression:
        repeats = int(repeat[1]) if (repeat := self.take(REPEAT)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise error(_("A roll can be made from 1 to %d times at once.") % MAX_REPEATS, 0)
        tree = Number(0) if self.is_done else self._sum()
        if self.sees(CLOSING):
            raise error(_("This bracket was never opened."), self.position)
        if not self.is_done:
            raise self.expected(_("Expected + or − before “%s”."))
        self._check_dice(repeats)
        if (terms := addends(tree)) is None:
            return Expression(tuple(self.pools), arithmetic=tree, repeats=repeats, sight=self.sight)
        pools = [
            replace(self.pools[each.index], sign=sign) for sign, each in terms if isinstance(each, PoolAt)
        ]
        numbers = [Number(sign * each.value, each.label) for sign, each in terms if isinstance(each, Number)]
        bonus = sum(each.value for each in numbers if not each.label)
        labelled = tuple(each for each in numbers if each.label)
        return Expression(tuple(pools), bonus, labelled, repeats=repeats, sight=self.sight)

    def _check_dice(self, repeats: int) -> None:
        if not self.pools:
            raise error(_("There are no dice to roll. Try 4dF+2 or 2d6."), 0)
        if repeats * sum(pool.count for pool in self.pools) > MAX_DICE:
            raise error(_("A roll can have %d dice at most.") % MAX_DICE, 0)
        if repeats * sum(pool.count for pool in self.pools if pool.is_open) > MAX_OPEN_DICE:
            raise error(
                _("A roll can have %d dice that explode or are rerolled, at most.") % MAX_OPEN_DICE, 0
            )

    def _sum(self) -> Node:
        node = self._product()
        while sign := self.take(SIGNS):
            node = Operation("+" if sign[0] == "+" else "-", node, self._product())
        return node

    def _product(self) -> Node:
        node = self._signed()
        while sign := self.take(PRODUCT):
            start, right = self.position, self._signed()
            low, high = self._ends(right)
            if not sign["times"] and low <= 0 <= high:
                raise error(_("A roll cannot divide by 0, or by what could come to 0."), start)
            node = Operation("*" if sign["times"] else "/", node, right)
            if max(map(abs, self._ends(node))) > MAX_TOTAL:
                raise error(_("A product in a roll goes up to %d.") % MAX_TOTAL, sign.start())
        return node

    def _ends(self, node: Node) -> tuple[int, int]:
        return ends_of(work_out(node, self.spans, span_of))

    def _signed(self) -> Node:
        is_negative = False
        while sign := self.take(SIGNS):
            is_negative ^= sign[0] != "+"
        if self.is_done:
            raise error(_("Something is missing after the last sign."), self.position)
        return Negative(self._term()) if is_negative else self._term()

    def _term(self) -> Node:
        start, pools_before = self.position, len(self.pools)
        node: Number | Brackets
        if self.take(POOL):
            return self._pool(1, self._sides(), start)
        if self.sees(OPENING):
            node = self._brackets()
        elif (value := self._value()) is None:
            raise self.expected(_("Expected dice or a number at “%s”."))
        elif value.is_die:
            return self._pool(1, self._checked_sides(value.number, start), start, value.label)
        else:
            node = Number(value.number, value.label)
        if len(self.pools) == pools_before and self.take(POOL):
            return self._pool(work_out(node, ()), self._sides(), start)
        return replace(node, label=label) if (label := self._label()) else node

    def _brackets(self) -> Brackets:
        start = self.position
        if self.depth == MAX_NESTING:
            raise error(_("Brackets can be %d deep at most.") % MAX_NESTING, start)
        self.take(OPENING)
        self.depth += 1
        inner = self._sum()
        self.depth -= 1
        if self.is_done:
            raise error(_("This bracket is never closed."), start)
        if not self.take(CLOSING):
            raise self.expected(_("Expected + or − before “%s”."))
        return Brackets(inner)

    def _value(self) -> Value | None:
        """A number, typed or named."""
        start = self.position
        if digits := self.take(NUMBER):
            value = Value("", int(digits[0]))
        elif name := self.take(NAME):
            value = self._named(name[1], start)
        else:
            return None
        if abs(value.number) > MAX_NUMBER:
            raise error(_("Numbers in a roll go up to %d.") % MAX_NUMBER, start)
        return value

    def _named(self, name: str, start: int) -> Value:
        if self.values is None:
            raise error(_("@%s is read from a sheet, so roll it as a character.") % name, start)
        if (value := self.values(name)) is None:
            raise error(
                _("This sheet has no number called @%s. It may have been renamed or removed.") % name, start
            )
        self.sight = max(self.sight, value.sight)
        return value

    def _number(self) -> int:
        if value := self._value():
            return value.number
        if self.is_done:
            raise error(_("Something is missing after the last sign."), self.position)
        raise self.expected(_("Expected a number at “%s”."))

    def _label(self) -> str:
        if (found := self.take(LABEL)) is None:
            return ""
        if not found[2]:
            raise error(_("This bracket is never closed."), found.start())
        label = " ".join(found[1].split())
        if not (0 < len(label) <= MAX_LABEL and label.isprintable()):
            raise error(_("A label is plain text of 1 to %d characters.") % MAX_LABEL, found.start())
        return label

    def _sides(self) -> Sides:
        start = self.position
        if letter := self.take(LETTERED_SIDES):
            return 100 if letter[0] == "%" else FUDGE
        return self._checked_sides(self._number(), start)

    def _checked_sides(self, sides: int, start: int) -> int:
        if sides < 1:
            raise error(_("A die needs at least one side."), start)
        return sides

    def _pool(self, count: int, sides: Sides, start: int, label: str = "") -> PoolAt:
        if count < 1:
            raise error(_("Roll at least one die."), start)
        if count > MAX_DICE:
            raise error(_("A roll can have %d dice at most.") % MAX_DICE, start)
        pool = Pool(count, sides)
        while more := self._suffix(pool):
            pool = replace(pool, **more)
        self.pools.append(replace(pool, label=label) if (label := self._label() or label) else pool)
        self.spans.append(pool.span)
        return PoolAt(len(self.pools) - 1)

    def _suffix(self, pool: Pool) -> dict[str, Any]:
        """Each kind once, in any order."""
        if pool.keep is None and (found := self.take(KEEP)):
            return self._keep(pool, found)
        if pool.rerolls is None and (found := self.take(REROLL)):
            test, once = self._test(), found[0].lower() == "ro"
            if not once and test.among(pool.faces) == pool.faces:
                raise error(_("Every face would be rerolled, so this would never end."), found.start())
            return {"rerolls": test, "rerolls_once": once}
        if not pool.explodes and self.take(EXPLODE):
            return {"explodes": True}
        if pool.counts is None and self.sees(COMPARISON):
            return {"counts": self._test()}
        return {}

    def _keep(self, pool: Pool, found: re.Match[str]) -> dict[str, Any]:
        # A number after a space is a missing sign: `2d20kh 5`.
        value = self._value() if self.position == found.end() else None
        number, end = value.number if value else 1, found[0][1:].lower()
        if found["keep"]:
            if not 1 <= number <= pool.count:
                raise error(_("Keep at least one die, and no more than are rolled."), found.start())
            return {"keep": number, "keep_highest": end != "l"}
        if not 1 <= number < pool.count:
            raise error(_("Drop at least one die, and fewer than are rolled."), found.start())
        return {"keep": pool.count - number, "keep_highest": end != "h", "says_drop": True}

    def _test(self) -> FaceTest:
        comparison = found[0] if (found := self.take(COMPARISON)) else "="
        return FaceTest({"≤": "<=", "≥": ">="}.get(comparison, comparison), self._number())
