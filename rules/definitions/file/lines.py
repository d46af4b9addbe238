"""Finds the line of a file that a dotted place is on."""

import re
import tomllib

from rules.definitions.file.blocks import Block, Statement, cut_up


def line_of(place: str, text: str) -> int | None:
    """Of valid TOML. For what is missing, the line of the part that lacks it."""
    block, steps = cut_up(text), place.split(".")
    while steps and (inner := _inner(block, steps)):
        block, steps = inner
    if steps and steps[0] in block.values:
        return _within(block.values[steps[0]][0], steps[1:])
    return block.heading.line if block.heading else None


def _inner(block: Block, steps: list[str]) -> tuple[Block, list[str]] | None:
    name, *rest = steps
    for position, each in enumerate(block.blocks.get(name, []), start=1):
        if not (each.heading and each.heading.text.startswith("[[")):
            return each, rest
        keys = [str(tomllib.loads(key.text)["key"]) for key in each.values.get("key", [])]
        if rest[:1] in (keys, [str(position)]):
            return each, rest[1:]
    return None


def _within(statement: Statement, steps: list[str]) -> int:
    """A list in brackets can run over many lines."""
    found = steps and re.search(rf"""\bkey\s*=\s*["']{re.escape(steps[0])}["']""", statement.text)
    return statement.line + (statement.text.count("\n", 0, found.start()) if found else 0)
