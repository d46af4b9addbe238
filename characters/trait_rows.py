"""The traits at the foot of a card. An overlay's ratings share one row with the game's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from characters.widgets import Widget
from characters.widgets.base import FEATURED
from rules.sheets import Field, Scores, Sheet, Sight
from rules.sheets.added import built_in_ratings
from rules.sheets.fields import Trait


@dataclass(frozen=True)
class CardTrait:
    label: str
    worth: str
    url: str  # of its roll, for whoever can make one


@dataclass(frozen=True)
class TraitRow:
    id: str
    captioned: bool
    has_buttons: bool
    traits: list[CardTrait]


def trait_rows(widgets: Sequence[Widget[Any]]) -> list[TraitRow]:
    joined = [each for each in widgets if each.field.rolled_as]
    if joined:
        joined = [each for each in widgets if not each.field.captioned][-1:] + joined
    apart = [[each] for each in widgets if each not in joined]
    rows = map(_row, filter(None, [joined, *apart]))
    return [row for row in rows if row.traits or (row.has_buttons and not row.captioned)]


def _row(widgets: Sequence[Widget[Any]]) -> TraitRow:
    first = widgets[0]
    found = [(trait, widget) for widget in widgets for trait in _listed(widget)]
    if len(widgets) > 1:
        found.sort(key=lambda each: (-each[0].rank, not each[1].field.rolled_as))
    most = None if first.who.sight == Sight.OWNER else FEATURED
    traits = [CardTrait(trait.label, trait.worth, _url(widget, trait)) for trait, widget in found[:most]]
    return TraitRow(first.id, first.field.captioned, bool(first.move_url), traits)


def _listed(widget: Widget[Any]) -> list[Trait]:
    traits: list[Trait] = widget.featured
    return traits if _shows_zeros(widget.field, widget.who.character.sheet) else [t for t in traits if t.rank]


def _shows_zeros(field: Field, sheet: Sheet) -> bool:
    """An added rating at 0 is on the card only where one of the game's own would be."""
    if not field.rolled_as:
        return True
    own = built_in_ratings(sheet, field.rolled_as)
    return own.on_card and (own.shows_unrated or isinstance(own, Scores))


def _url(widget: Widget[Any], trait: Trait) -> str:
    return widget.move_url and f"{widget.move_url}?{widget.field.move_input}={quote(trait.key, safe='')}"
