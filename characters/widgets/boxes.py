"""Fields that are a line of boxes."""

from campaigns.controls import Control
from characters import drawings
from characters.widgets.base import Widget
from rules.refusals import Words
from rules.sheets import (
    Track,
    Wounds,
)


class TrackWidget(Widget[Track]):
    @property
    def url(self) -> str:
        return self.url_to_set("mark-box")

    @property
    def numbered(self) -> bool:
        """A face shows how many are marked, not which."""
        return self.field.numbered and not self.who.is_face

    @property
    def marked(self) -> int:
        return sum(self.value)

    @property
    def wedges(self) -> list[str]:
        """None where it is drawn as boxes, as is a clock whose length this reader may not know."""
        is_dial = self.field.is_clock and self.field.shows_length(self.who.sight)
        return drawings.wedges(len(self.value)) if is_dial else []

    @property
    def first_free(self) -> int | None:
        return min(self.field.free(self.value), default=None)

    @property
    def last_marked(self) -> int | None:
        return max((box for box, marked in enumerate(self.value, start=1) if marked), default=None)

    @property
    def is_empty(self) -> bool:
        return False


class WoundsWidget(Widget[Wounds]):
    @property
    def editor(self) -> Control:
        return self.control(self.field.input_at(()), self.value)

    @property
    def url(self) -> str:
        return self.url_to_set("mark-wound")

    @property
    def levels(self) -> list[drawings.Level]:
        return drawings.levels(self.field, self.value)

    @property
    def worst(self) -> Words:
        return self.field.levels[len(self.value) - 1] if self.value else ""

    @property
    def is_empty(self) -> bool:
        return False
