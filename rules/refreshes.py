"""How a pool is filled anew. A refresh takes the place of what was spent before it."""

from dataclasses import dataclass
from typing import Self

RESET, TOP_UP, ADD = "reset", "top_up", "add"


@dataclass(frozen=True)
class Refresh:
    way: str
    points: int

    @classmethod
    def that_made(cls, way: str, before: int, after: int) -> Self:
        return cls(way, after - before if way == ADD else after)

    def of(self, held: int) -> int:
        return {TOP_UP: max(held, self.points), ADD: held + self.points}.get(self.way, self.points)
