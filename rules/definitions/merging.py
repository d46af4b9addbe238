"""Two people's changes to one game, put together part by part. Where they clash, someone must choose."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from rules.definitions.file import as_data
from rules.definitions.game import Game

Side = Literal["mine", "theirs"]
Path = tuple[str, ...]

SIDES: tuple[Side, ...] = ("mine", "theirs")
TAGS = ("kind", "do")
# Lists whose rows have no keys, yet stand each by itself. Any other such list is one value.
LOOSE_ROWS = {"creation", "resets", "help", "effects", "samples", "built_in"}
KEYS_REPEAT = ("samples", "built_in")


@dataclass(frozen=True)
class Clash:
    """What each has at one place, as plain data. None is nothing there."""

    path: Path
    mine: Any
    theirs: Any

    @property
    def place(self) -> str:
        return ".".join(self.path)


class Merge:
    def __init__(self, base: Game, mine: Game, theirs: Game, keep: Mapping[str, Side] | None = None) -> None:
        """`keep` says whose to keep at each place that clashes. Until it does, `data` has theirs."""
        self.keep = keep or {}
        self.clashes: list[Clash] = []
        self.data = self._merged((), *map(as_data, (base, mine, theirs)))

    @property
    def unsettled(self) -> list[Clash]:
        return [each for each in self.clashes if each.place not in self.keep]

    def _merged(self, path: Path, base: Any, mine: Any, theirs: Any) -> Any:
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        if _are_one_part(path, base, mine, theirs):
            return self._by_name(path, base or {}, mine, theirs)
        sides = [each or [] for each in (base, mine, theirs)]
        if all(isinstance(each, list) for each in sides):
            if path[-1] not in KEYS_REPEAT and all(_has_key(row) for rows in sides for row in rows):
                return list(self._by_name(path, *map(_by_key, sides)).values())
            if path[-1] in LOOSE_ROWS and (rows := _loose_rows(*sides)) is not None:
                return rows
        self.clashes.append(clash := Clash(path, mine, theirs))
        return mine if self.keep.get(clash.place) == "mine" else theirs

    def _by_name(self, path: Path, *sides: dict[str, Any]) -> dict[str, Any]:
        merged = {
            name: self._merged((*path, name), *(side.get(name) for side in sides))
            for name in _in_order(*map(list, sides))
        }
        return {name: value for name, value in merged.items() if value is not None}


def _are_one_part(path: Path, base: Any, mine: Any, theirs: Any) -> bool:
    """Two new parts with one key are still two parts, unless they only hold others."""
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return False
    if not isinstance(base, dict):
        return path[:-1] == ("sections",) or (base is None and not _has_key(mine))
    return all(base.get(tag) == mine.get(tag) == theirs.get(tag) for tag in TAGS)


def _has_key(row: Any) -> bool:
    return isinstance(row, dict) and "key" in row


def _by_key(rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {row["key"]: row for row in rows}


def _in_order(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    """All that either has, in the order of whoever has moved any. A new one follows its neighbour."""
    is_moved = [each for each in mine if each in base] != [each for each in base if each in mine]
    order, other = (list(mine), theirs) if is_moved else (list(theirs), mine)
    at = 0
    for each in other:
        if each not in order:
            while at < len(order) and order[at] not in other and order[at] not in base:
                at += 1  # past what the first has added at the same place
            order.insert(at, each)
        at = order.index(each) + 1
    return order


def _loose_rows(*sides: list[Any]) -> list[Any] | None:
    """A row that was changed is one gone and another come. None if both may have changed the same one."""
    base, mine, theirs = (dict(_by_content(rows)) for rows in sides)
    if base.keys() - mine.keys() - theirs.keys() and mine.keys() - base.keys() != theirs.keys() - base.keys():
        return None
    gone, rows = base.keys() - (mine.keys() & theirs.keys()), mine | theirs
    return [rows[name] for name in _in_order(list(base), list(mine), list(theirs)) if name not in gone]


def _by_content(rows: list[Any]) -> Iterator[tuple[Hashable, Any]]:
    seen: Counter[bytes] = Counter()
    for row in rows:
        content = msgspec.json.encode(row, order="sorted")
        seen[content] += 1
        yield (content, seen[content]), row
