"""Reads a formula as people type it. Python's parser sees only placeholders, numbers and operators."""

import ast
import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from rules.inputs import MINUS_SIGNS
from rules.refusals import Invalid

MAX_LENGTH = 300
MAX_NESTING = 20
MAX_DEPTH = 60  # a long sum is a deep tree too
MAX_NUMBER = 1_000_000

WORDS = {"and": "and", "or": "or", "not": "not", "true": "1", "false": "0"}
SIGNS = {"=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/", ";": ","}
SIGNS |= dict.fromkeys(MINUS_SIGNS, "-")
TOKEN = re.compile(
    rf"""(?P<dice>[0-9]+[dдк][0-9f]+\b) | (?P<decimal>[0-9]*\.[0-9]+) | (?P<number>[0-9]+)
       | (?P<name>[^\W\d]\w*(?:\.\w+)*)
       | ["“„«](?P<text>[^"”“»]*)["”“»] | ['‘](?P<quoted>[^'’]*)['’]
       | (?P<power>\*\*|\^) | (?P<sign>[<>=!]=|<>|[-+*/%(),;<>=≠≤≥×÷{MINUS_SIGNS}]) | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)


def bad_formula(sentence: str) -> Invalid:
    return Invalid(sentence, code="bad_formula")


def as_name(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).lower()


@lru_cache(maxsize=256)  # each type of sheet checks the formulas that they share
def parse(source: str) -> ast.expr:
    """The tree is shared, so never to be changed in place."""
    if len(source) > MAX_LENGTH:
        raise bad_formula(_("A formula can be %d characters long at most.") % MAX_LENGTH)
    names: list[str] = []
    tokens = [_for_python(token, names) for token in TOKEN.finditer(unicodedata.normalize("NFC", source))]
    if not tokens:
        raise bad_formula(_("This cannot be empty."))
    _check_brackets(tokens)
    if any({one[0], other[0]} <= set("'\"") for one, other in pairwise(tokens)):  # Python would join them
        raise unreadable()
    try:
        tree = ast.parse(" ".join(tokens), mode="eval").body
    except SyntaxError as error:
        raise unreadable() from error
    _check_depth(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names[int(node.id[1:])]
    return tree


def unreadable() -> Invalid:
    return bad_formula(_("This formula cannot be read. Is a sign, a comma or a number missing?"))


def _for_python(token: re.Match[str], names: list[str]) -> str:
    typed = token[token.lastgroup or 0]
    match token.lastgroup:
        case "name" if as_name(typed) in WORDS:
            return WORDS[as_name(typed)]
        case "name":
            names.append(as_name(typed))
            return f"n{len(names) - 1}"
        case "number" if int(typed) <= MAX_NUMBER:
            return str(int(typed))
        case "text" | "quoted" if typed.isprintable():
            return repr(typed)
        case "sign":
            return SIGNS.get(typed, typed)
    raise bad_formula(_why_not(token))


def _why_not(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "number":
            return _("Numbers in a formula go up to %d.") % MAX_NUMBER
        case "decimal":
            return _("Write a fraction as a division, such as 3 / 2.")
        case "dice":
            return _("A formula rolls no dice. Add “%s” to the dice of a roll, and use their key.") % token[0]
        case "power":
            return _("A formula has no powers. Multiply instead.")
    return _("A formula cannot hold “%s”.") % "".join(c if c.isprintable() else "�" for c in token[0][:20])


def _check_brackets(tokens: list[str]) -> None:
    depths = list(accumulate({"(": 1, ")": -1}.get(token, 0) for token in tokens))
    if depths[-1] or min(depths) < 0:
        raise bad_formula(_("The brackets of this formula do not match."))
    if max(depths) > MAX_NESTING:
        raise bad_formula(_("Brackets can be nested %d deep at most.") % MAX_NESTING)


def _check_depth(tree: ast.AST) -> None:
    level = [tree]
    for _depth in range(MAX_DEPTH):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return
    raise bad_formula(_("This formula has too many steps in a row. Split it in two."))
