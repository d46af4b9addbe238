"""One field of a visible character, with what its template needs. There is a class for each kind."""

from typing import Any

from characters.widgets.base import Widget
from characters.widgets.boxes import TrackWidget, WoundsWidget
from characters.widgets.conditions import ConditionsWidget
from characters.widgets.ratings import DotsWidget, PyramidCell, RatingsWidget
from characters.widgets.rows import ListWidget, Row, SlotsWidget
from characters.widgets.values import FigureWidget, PoolWidget, StateWidget, TextWidget
from rules.sheets import Dots, Field, Figure
from rules.sheets.conditions import Conditions

__all__ = ["PyramidCell", "Row", "Widget", "widget_for"]


def widget_for(field: Field) -> type[Widget[Any]]:
    if isinstance(field, Figure):
        return FigureWidget
    if isinstance(field, Conditions):
        return ConditionsWidget
    return DotsWidget if isinstance(field, Dots) else WIDGETS.get(field.kind, Widget)


WIDGETS: dict[str, type[Widget[Any]]] = {
    "text": TextWidget,
    "pool": PoolWidget,
    "track": TrackWidget,
    "list": ListWidget,
    "slots": SlotsWidget,
    "rating": RatingsWidget,
    "state": StateWidget,
    "wounds": WoundsWidget,
}
