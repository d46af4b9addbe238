"""What the released `Stage` and `Conflict` worked out about turns, and a `TurnOrder` does now."""

from collections.abc import Container
from typing import Any


class ReleasedStage:
    def due(self: Any, conflict: Any) -> list[Any]:
        return [self.active[each.key] for each in self.turn_order(conflict, self._anyone).due]

    def yet_to_act(self: Any, conflict: Any) -> list[Any]:
        return [self.active[each.key] for each in self.turn_order(conflict, self._anyone).yet_to_act]

    def picker(self: Any, conflict: Any) -> Any:
        picker = self.turn_order(conflict, self._anyone).picker
        return picker and self.active[picker.key]


class ReleasedConflict:
    def yet_to_act(self: Any, present: Container[str]) -> list[str]:
        standing = (key for key in self.order if key in present and key not in self.out)
        return [key for key in standing if self.acted.get(key) != self.round]
