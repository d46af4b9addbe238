"""A sheet as it is printed: nothing to press, and room to write wherever there is no value."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils.functional import cached_property

from campaigns.controls import Control
from campaigns.models import Member
from characters.models import Character
from characters.visible import VisibleCharacter, is_boxed
from characters.widgets import Widget
from rules.inputs import Input, Text
from rules.refusals import Words
from rules.sheets import Dots, Due, Field, Figure, List, Printout, Ratings, Sight, State, TextField
from rules.sheets.conditions import Conditions
from rules.sheets.custom import DESCRIPTION
from rules.sheets.states import SHEET_TYPE

NARROW_COLUMNS = 4  # of a list that fits in half a page


@dataclass(frozen=True)
class Part:
    widget: Widget[Any]
    spare: range  # lines to write on

    @property
    def template(self) -> str:
        field = self.widget.field
        if isinstance(field, Conditions):
            return "sheets/paper.html#conditions"
        return f"sheets/paper.html#{field.layout if isinstance(field, Ratings) else field.kind}"

    @property
    def columns(self) -> list[Input]:
        """Of a list. Its folded ones are told under a row's name, where they hold something.

        So are those that are drawn as boxes.
        """
        return [column for column in self.widget.field.columns if not (column.folded or is_boxed(column))]

    @property
    def empty_boxes(self) -> list[Control]:
        """For a spare row."""
        return [Control(column, 0, "") for column in self.widget.field.columns if is_boxed(column)]

    @property
    def has_totals(self) -> bool:
        return self.widget.field.worth is not None


@dataclass(frozen=True)
class Block:
    key: str
    label: Words
    parts: list[Part]

    @property
    def is_wide(self) -> bool:
        return any(_needs_width(part.widget.field) for part in self.parts)


class Paper(VisibleCharacter):
    def __init__(self, viewer: Member, character: Character, at_most: Sight) -> None:
        super().__init__(viewer, character, at_most)
        self.playable = False
        self.is_blank = character.pk is None

    @classmethod
    def blank(cls, viewer: Member, kind: str, sheet_type: str = "") -> Self:
        """The same for every member: it shows the campaign's layout, and nobody's values."""
        values = {SHEET_TYPE: sheet_type} if sheet_type else {}
        paper = cls(viewer, Character(campaign=viewer.campaign, kind=kind, values=values), Sight.OWNER)
        paper.sight, paper.is_face = Sight.OWNER, False
        return paper

    @property
    def shows_vacancies(self) -> bool:
        return self.is_blank or not self.character.is_npc

    @cached_property
    def blocks(self) -> list[Block]:
        """Those that need the page's width come first, so that the rest flow in unbroken columns."""
        blocks = []
        for section in self.character.sheet.sections:
            widgets = [self.widgets[field.key] for field in section.fields if field.key in self.widgets]
            widgets = [each for each in widgets if section.on_paper or _holds_words(each)]
            if parts := [Part(each, self._spare_lines(each)) for each in widgets if _is_printed(each)]:
                blocks.append(Block(section.key, section.label, parts))
        return sorted(blocks, key=lambda block: not block.is_wide)

    def _spare_lines(self, widget: Widget[Any]) -> range:
        match widget.field:
            case _ if self.is_face:
                count = 0
            case TextField(multiline=multiline):
                count = 0 if widget.value else 3 if multiline else 1
            case List() as field:
                count = _usual_rows(field) if self.is_blank else 2
            case Dots(takes_new_traits=True):
                count = 1
            case Ratings(layout="pyramid", captioned=True):
                count = 5 if self.is_blank else 1
            case _:
                count = 0
        return range(count)


def _needs_width(field: Field) -> bool:
    if field.captioned:
        return isinstance(field, List) and sum(not each.folded for each in field.columns) > NARROW_COLUMNS
    if isinstance(field, Dots):
        return len(field.groups) > 1
    return isinstance(field, Ratings) and field.layout == "pyramid"


def _usual_rows(field: List) -> int:
    """Lists of traits and of aspects run long."""
    return 12 if field.worth else 8 if field.is_aspect else 5


def _holds_words(widget: Widget[Any]) -> bool:
    return isinstance(widget.field, State) and isinstance(widget.field.input, Text) and bool(widget.value)


def _is_printed(widget: Widget[Any]) -> bool:
    if widget.field is DESCRIPTION or isinstance(widget.field, Printout):
        return False
    if isinstance(widget.field, Due) or (isinstance(widget.field, Figure) and widget.field.is_alert):
        return bool(widget.value)
    return widget.field.captioned or not (widget.is_secret and widget.is_empty)
