"""What the released `Area` worked out about zones, and a `VisibleMap` does now."""

from typing import Any


class ReleasedArea:
    @property
    def zones(self: Any) -> list[tuple[str, list[Any]]]:
        if not (self.map and self.map.zones):
            return []
        seen = self.board.visible_characters
        groups = [*((zone.name, zone.tokens) for zone in self.map.zones), ("", self.map.tray)]
        return [(name, [seen[token.character.key] for token in tokens]) for name, tokens in groups]
