"""Finds a part of a game by its dotted place, as refusals name it, and gives the game with that changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from destino.editor.attributes import Attribute, attributes_of
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.refusals import NotFound


@dataclass(frozen=True)
class Placed:
    """A part, and where it is. A new one is just past the end of its list."""

    part: Any
    holder: "Holder | None" = None  # none, for the game itself
    index: int = 0

    @property
    def kind(self) -> type:
        return type(self.part)

    @property
    def place(self) -> str:
        if not self.holder:
            return ""
        if not self.holder.is_list:
            return self.holder.place
        return f"{self.holder.place}.{self.part.key if isinstance(self.part, Named) else self.index + 1}"

    @property
    def trail(self) -> list["Placed"]:
        """From the game down to this part."""
        return [*(self.holder.owner.trail if self.holder else ()), self]

    @property
    def game(self) -> Game:
        game: Game = self.trail[0].part
        return game

    @property
    def is_new(self) -> bool:
        return self.holder is not None and self.index == len(self.holder.parts)

    @property
    def holders(self) -> dict[str, "Holder"]:
        found = attributes_of(self.kind)
        return {name: Holder(self, each) for name, each in found.items() if each.kinds}

    def within(self, kind: type) -> Any:
        """The nearest part of this kind that it is in, or is."""
        return next((each.part for each in reversed(self.trail) if isinstance(each.part, kind)), None)

    def walk(self) -> Iterator["Placed"]:
        yield self
        for holder in self.holders.values():
            for child in holder.placed:
                yield from child.walk()

    def replaced(self, *parts: Any) -> Game:
        """The game with these in its place: one, several or none."""
        if not self.holder:
            game: Game = parts[0]
            return game
        siblings = self.holder.parts
        return self.holder.holding([*siblings[: self.index], *parts, *siblings[self.index + 1 :]])


@dataclass(frozen=True)
class Holder:
    """An attribute that holds a list of parts, or just one."""

    owner: Placed
    attribute: Attribute

    @property
    def place(self) -> str:
        return f"{self.owner.place}.{self.attribute.name}".removeprefix(".")

    @property
    def is_list(self) -> bool:
        return bool(self.attribute.items)

    @property
    def parts(self) -> tuple[Any, ...]:
        held = getattr(self.owner.part, self.attribute.name)
        return held if self.is_list else (held,)

    @property
    def placed(self) -> list[Placed]:
        return [Placed(part, self, index) for index, part in enumerate(self.parts)]

    def new(self, part: Any) -> Placed:
        return Placed(part, self, len(self.parts))

    def holding(self, parts: Iterable[Any]) -> Game:
        held = tuple(parts)
        changed = replace(self.owner.part, **{self.attribute.name: held if self.is_list else held[0]})
        return self.owner.replaced(changed)


def nearest(game: Game, place: str) -> tuple[Placed, list[str]]:
    """The innermost part on the way to a place, and the steps that are left."""
    found, steps = Placed(game), place.split(".") if place else []
    while steps and (holder := found.holders.get(steps[0])):
        length = 2 if holder.is_list else 1
        wanted = ".".join([holder.place, *steps[1:length]])
        if not (child := next((each for each in holder.placed if each.place == wanted), None)):
            break
        found, steps = child, steps[length:]
    return found, steps


def part_at(game: Game, place: str) -> Placed:
    found, steps = nearest(game, place)
    if steps:
        raise NotFound
    return found


def list_at(game: Game, place: str) -> Holder:
    found, steps = nearest(game, place)
    if len(steps) != 1 or steps[0] not in found.holders:
        raise NotFound
    return found.holders[steps[0]]
