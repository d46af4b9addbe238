"""What the released table drew, and the map and the menus of aspects have now."""

from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string


@dataclass(frozen=True)
class AspectCard:
    aspect: Any
    id: int | None
    hidden: bool
    text: str
    on: str
    free_for: list[str]
    note: str
    time_left: str
    uses: list[tuple[Any, str]]
    move: tuple[Any, str] | None


class ReleasedBoard:
    def uses_of(self: Any, aspect: Any) -> list[tuple[Any, str]]:
        if not self.table.may_read(aspect):
            return []
        menu = import_string("destino.table.pointing.aspects.AspectMenu")(self.viewer, aspect.ref)
        answers = [answer for roll in menu.rolls[:1] for answer in roll.answers]
        return [(each.label, each.url) for each in answers if not each.asks and "free" not in each.given]


class ReleasedArea:
    @property
    def zones(self: Any) -> list[tuple[str, list[Any]]]:
        if not (self.map and self.map.zones):
            return []
        seen = self.board.visible_characters
        groups = [*((zone.name, zone.tokens) for zone in self.map.zones), ("", self.map.tray)]
        return [(name, [seen[token.character.key] for token in tokens]) for name, tokens in groups]
