"""Fields that hold one value."""

from campaigns.controls import Control
from characters.widgets.base import Widget
from rules.inputs import Number
from rules.refusals import Words
from rules.sheets import (
    Due,
    Figure,
    Pool,
    State,
    TextField,
)
from rules.vocabulary import minus


class TextWidget(Widget[TextField]):
    @property
    def editor(self) -> Control:
        return self.control(self.field.input_at(()), self.value)


class FigureWidget(Widget[Figure]):
    @property
    def shown(self) -> str:
        return self.field.show(self.value)

    @property
    def unusual(self) -> Words:
        """An alert, while it holds."""
        return self.field.label if self.value else ""


class PoolWidget(Widget[Pool]):
    @property
    def url(self) -> str:
        return self.url_to_set("adjust-pool")

    @property
    def is_on_sheet(self) -> bool:
        """A ship is seldom owed points, so its sheet speaks of them only then."""
        return bool(self.value) or not (isinstance(self.field, Due) and self.who.character.sheet.is_shared)


class StateWidget(Widget[State]):
    @property
    def editor(self) -> Control:
        return self.control(self.field.input, self.value)

    @property
    def shown(self) -> str:
        return (
            minus(self.value) if isinstance(self.field.input, Number) else self.field.input.show(self.value)
        )

    @property
    def unusual(self) -> Words:
        if self.field.captioned:
            return self.field.label if self.value is True else ""
        return "" if self.value == self.field.input.default else self.field.input.show(self.value)

    @property
    def is_empty(self) -> bool:
        return not (self.value or self.field.captioned)
