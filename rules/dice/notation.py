"""Reads dice as people type them: `4dF+2`, `4D3–8`, `2к6 + -1`, `5 + 2d20kh1`."""

import re

from django.utils.translation import gettext as _

from rules.dice.pools import FUDGE, Expression, Pool, Sides
from rules.inputs import MINUS_SIGNS
from rules.refusals import Invalid

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_NUMBER = 1_000_000

SIGNS = re.compile(rf"[\s+\-{MINUS_SIGNS}]*")
NUMBER = re.compile(r"[0-9]+")
# Cyrillic к is a die (кость). The Latin k, which looks the same, means "keep".
POOL = re.compile(
    r"""(?P<count>[0-9]+)? \s* [dдк] \s* (?P<sides>[0-9]+|[fф%])
        (?: \s* (?P<keep>k) (?P<end>[hl])? (?P<kept>[0-9]+)? )?""",
    re.IGNORECASE | re.VERBOSE,
)


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise _error(_("A roll can be %d characters long at most.") % MAX_LENGTH, MAX_LENGTH)
    text = text.rstrip()
    pools: list[Pool] = []
    bonus = position = 0
    while position < len(text):
        sign, position = _read_sign(text, position)
        if term := POOL.match(text, position):
            pools.append(_read_pool(term, sign))
        elif term := NUMBER.match(text, position):
            bonus += sign * _read_number(term, 0)
        else:
            raise _expected(_("Expected dice or a number at “%s”."), text, position)
        position = term.end()
    if not pools:
        raise _error(_("There are no dice to roll. Try 4dF+2 or 2d6."), 0)
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise _error(_("A roll can have %d dice at most.") % MAX_DICE, 0)
    return Expression(tuple(pools), bonus)


def _read_sign(text: str, position: int) -> tuple[int, int]:
    found = SIGNS.match(text, position)
    assert found, "the pattern matches the empty string"
    signs = "".join(found[0].split())
    if position and not signs:
        raise _expected(_("Expected + or − before “%s”."), text, found.end())
    if found.end() == len(text):
        raise _error(_("Something is missing after the last sign."), found.end())
    return (-1) ** len(signs.replace("+", "")), found.end()


def _read_number(term: re.Match[str], group: str | int) -> int:
    number = int(term[group] or 1)
    if number > MAX_NUMBER:
        raise _error(_("Numbers in a roll go up to %d.") % MAX_NUMBER, term.start(group))
    return number


def _read_pool(term: re.Match[str], sign: int) -> Pool:
    count = _read_number(term, "count")
    if count == 0:
        raise _error(_("Roll at least one die."), term.start())
    keep = _read_number(term, "kept") if term["keep"] else None
    if keep is not None and not 1 <= keep <= count:
        raise _error(_("Keep at least one die, and no more than are rolled."), term.start("keep"))
    return Pool(count, _read_sides(term), sign, keep, keep_highest=term["end"] not in ("l", "L"))


def _read_sides(term: re.Match[str]) -> Sides:
    if term["sides"] == "%":
        return 100
    if not term["sides"].isdigit():
        return FUDGE
    sides = _read_number(term, "sides")
    if sides == 0:
        raise _error(_("A die needs at least one side."), term.start("sides"))
    return sides


def _expected(sentence: str, text: str, position: int) -> Invalid:
    place = "".join(char if char.isprintable() else "�" for char in text[position : position + 20])
    return _error(sentence % place, position)


def _error(sentence: str, position: int) -> Invalid:
    return Invalid(sentence, code="bad_expression", field="expression", position=position)
