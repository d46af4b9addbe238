"""How a game's aspects are invoked on a roll that is not its own, but an overlay's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from rules.play.moves import Play
from rules.play.table import Actor, Aspect, Table


@dataclass(frozen=True)
class Invoke:
    aspect: Aspect
    is_free: bool


class Invokes(ABC):
    """`earlier` are those that the roll has had."""

    @abstractmethod
    def usable(self, table: Table, actor: Actor, earlier: Sequence[Invoke]) -> list[Aspect]: ...

    @abstractmethod
    def is_free(self, table: Table, actor: Actor, aspect: Aspect) -> bool: ...

    @abstractmethod
    def pay(self, play: Play, actor: Actor, wanted: Invoke, earlier: Sequence[Invoke], foe: str) -> None:
        """Or refuse. It `is_free` only where it can be."""
