"""Writes a game over the file that it had, so that the two differ only where the games do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from rules.definitions.file import layout
from rules.definitions.file.blocks import Block, Statement, cut_up
from rules.definitions.file.data import as_data
from rules.definitions.file.reading import read
from rules.definitions.game import Game

Data = dict[str, Any]
Path = tuple[str, ...]
TAGS = ("kind", "do")


def write(game: Game, over: str = "") -> str:
    """`over` is a file that `read` takes. Its comments and layout stay with the parts that they are about."""
    old, new = as_data(read(over)) if over else {}, as_data(game)
    if old == new:
        return over
    return str(_block(cut_up(over.replace("\r\n", "\n")), old, new, ()))


def _block(typed: Block, old: Data, new: Data, path: Path) -> Block:
    block = Block(typed.heading, below=typed.below)
    is_same_kind = all(old.get(tag) == new.get(tag) for tag in TAGS)
    for name in dict.fromkeys([*typed.values, *typed.blocks, *new]):
        # What neither has was typed at its default, which another kind may not share.
        if old.get(name) == new.get(name) and (is_same_kind or name in new):
            if name in typed.values:
                block.values[name] = typed.values[name]
            if name in typed.blocks:
                block.blocks[name] = typed.blocks[name]
        elif name not in new:
            continue
        elif _goes_under_heading(typed, name, new[name], path):
            block.blocks[name] = _blocks(typed, old.get(name), new[name], (*path, name))
        else:
            block.values[name] = _statements(typed, name, old.get(name), new[name])
    return block


def _goes_under_heading(typed: Block, name: str, value: Any, path: Path) -> bool:
    if name in typed.values:
        return False
    if name in typed.blocks:
        return isinstance(value, dict) or layout.has_parts(value)
    is_main_part = layout.has_parts(value) and (not path or name == "fields")
    return is_main_part or layout.needs_heading(name, value)


def _blocks(parent: Block, old: Any, new: Data | list[Data], path: Path) -> list[Block]:
    typed, dotted = parent.blocks.get(path[-1], []), ".".join(map(layout.as_name, path))
    if isinstance(new, dict):
        block = _block(typed[0] if typed else Block(), old if isinstance(old, dict) else {}, new, path)
        return [replace(block, heading=block.heading or Statement("\n", f"[{dotted}]"))]
    fresh = Block(Statement("\n", f"[[{dotted}]]"))
    return [
        _block(fresh, {}, part, path) if was is None else _block(typed[was], old[was], part, path)
        for part, was in zip(new, _where_they_were(old if typed else [], new), strict=True)
    ]


def _where_they_were(old: Sequence[Data], new: Sequence[Data]) -> list[int | None]:
    """Each part is known by all that it says, or else by its key, or else by standing where one stood."""
    found: dict[int, int] = {}
    left = dict(enumerate(old))
    marks: list[Callable[[int, Data], object]] = [
        lambda _position, part: part,
        lambda _position, part: part.get("key", object()),
        lambda position, _part: position,
    ]
    for mark in marks:
        for position, part in enumerate(new):
            alike = (was for was, each in left.items() if mark(was, each) == mark(position, part))
            if position not in found and (was := next(alike, None)) is not None:
                found[position] = was
                del left[was]
    return [found.get(position) for position in range(len(new))]


def _statements(parent: Block, name: str, old: Any, new: Any) -> list[Statement]:
    typed = parent.values.get(name, [Statement()])
    if name in parent.blocks and (heading := parent.blocks[name][0].heading):
        typed = [replace(heading, text="")]
    first = typed[0]
    if len(typed) > 1 and isinstance(new, dict) and new:
        return _dotted(typed, name, new)
    if isinstance(old, list) and isinstance(new, list) and "\n" in first.text:
        return [replace(first, text=_rows_changed(first.text, name, old, new))]
    return [replace(first, text=layout.assignment(name, new))]


def _dotted(typed: Sequence[Statement], name: str, new: Data) -> list[Statement]:
    """As in `label.en = …`, with a line for each language."""
    by_name = {next(iter(tomlkit.parse(each.text).unwrap()[name])): each for each in typed}
    start = f"{layout.as_name(name)}."
    return [
        replace(by_name.get(key, Statement()), text=start + layout.assignment(key, value))
        for key, value in new.items()
    ]


def _rows_changed(text: str, name: str, old: list[Any], new: list[Any]) -> str:
    """A list of several lines may have comments between them."""
    document = tomlkit.parse(text)
    rows: Any = document[name]
    before, after = ([layout.inline(each) for each in items] for items in (old, new))
    for change, start, end, first, last in reversed(SequenceMatcher(None, before, after).get_opcodes()):
        if change == "equal":
            continue
        kept = min(end - start, last - first)
        for position in reversed(range(start + kept, end)):
            del rows[position]
        for offset, row in enumerate(map(tomlkit.value, after[first:last])):
            if offset < kept:
                rows[start + offset] = row
            else:
                rows.insert(start + offset, row)
    return document.as_string()
