"""One field of a visible character, with what its template needs. There is a class for each kind."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.utils.functional import cached_property

from campaigns.controls import Control
from characters import drawings
from rules.inputs import Input, Number
from rules.refusals import Words
from rules.sheets import (
    Dots,
    Field,
    Figure,
    Finding,
    List,
    Pool,
    Ratings,
    Sight,
    Slots,
    State,
    TextField,
    Track,
    Wounds,
)
from rules.sheets.conditions import MARKED, Condition, Conditions
from rules.sheets.fields import Trait
from rules.vocabulary import minus, signed

if TYPE_CHECKING:
    from characters.visible import VisibleCharacter

F = TypeVar("F", bound=Field)

FEATURED = 3  # traits on the card of someone else's character


class Widget(Generic[F]):
    def __init__(self, who: "VisibleCharacter", field: F, value: Any) -> None:
        self.who = who
        self.field = field
        self.value = value
        self.id = f"{who.id}-{field.key}"

    @property
    def template(self) -> str:
        return f"sheets/{self.field.kind}.html"

    @property
    def is_empty(self) -> bool:
        return self.value in ("", [], {})

    @property
    def is_editable(self) -> bool:
        return self.who.playable and self.field.set_by <= self.who.sight

    @property
    def is_secret(self) -> bool:
        return self.field.sight >= Sight.OWNER

    @property
    def why(self) -> str:
        """A face may show a track whose length follows from the rest of the sheet."""
        return "" if self.who.is_face else str(self.field.why)

    @property
    def hint(self) -> Words:
        """For a kind that has no place of its own for one."""
        return self.field.hint if self.field.captioned else ""

    @property
    def needs_heading(self) -> bool:
        """It has parts with labels of their own, which its panel may not account for."""
        return self.field.captioned and isinstance(self.field, Ratings | List | Slots | Wounds)

    @property
    def needs_tally(self) -> bool:
        """Traits and rows have a place of their own for one."""
        return bool(self.field.tally) and self.who.playable and not isinstance(self.field, Ratings | List)

    @property
    def shown(self) -> str:
        """A single value, in words."""
        return minus(self.value) if isinstance(self.value, int) else str(self.value)

    @property
    def worths(self) -> dict[str, int]:
        """What each trait, or each row by its id, counts for in a roll, where that is worked out."""
        return {}

    @property
    def described(self) -> dict[str, Any]:
        return self.field.describe(self.who.sight) | ({"worths": worths} if (worths := self.worths) else {})

    @property
    def findings(self) -> list[Finding]:
        return [finding for finding in self.who.findings if finding.field == self.field.key]

    @property
    def is_over_budget(self) -> bool:
        return any(finding.code == f"{self.field.key}_over" for finding in self.who.open_findings)

    @cached_property
    def move_url(self) -> str:
        return self.who.url("move", self.field.move) if self.field.move else ""

    @property
    def move_label(self) -> Words:
        return self.who.viewer.campaign.rules.move(self.field.move).label

    def url_to_set(self, route: str) -> str:
        return self.who.url(route, self.field.key) if self.is_editable else ""

    @property
    def featured(self) -> list[Trait]:
        """A player's own card shows them all, so that any is two clicks from being rolled."""
        best_first = self.field.traits(self.value)
        return best_first if self.who.sight == Sight.OWNER else best_first[:FEATURED]

    def control(self, control: Input, value: Any, *path: str) -> Control:
        # What the log tells is saved when it is finished, not word by word.
        return Control(
            control,
            value,
            "-".join([self.id, *path]),
            self.who.url("edit-sheet") if self.is_editable else "",
            [self.field.key, *path],
            while_typing=not self.field.in_play,
        )


@dataclass(frozen=True)
class Row:
    key: str
    controls: list[Control]
    label: Words = ""
    hint: Words = ""
    worth: int | None = None  # where the row is a trait to roll
    worth_name: str = ""

    @property
    def first(self) -> Control:
        return self.controls[0]

    @property
    def folded(self) -> list[Control]:
        return [control for control in self.controls if control.input.folded]

    @property
    def is_empty(self) -> bool:
        return not any(
            control.value
            for control in self.controls
            if control.input.kind != "choice" and not control.input.folded
        )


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


class ListWidget(Widget[List]):
    @property
    def worths(self) -> dict[str, int]:
        worth = self.field.worth
        return {row["id"]: worth(row) for row in self.value} if worth else {}

    @property
    def rows(self) -> list[Row]:
        return [
            Row(
                row["id"],
                [self.control(each, row[each.key], row["id"], each.key) for each in self.field.columns],
                worth=(worth := self.field.worth(row) if self.field.worth else None),
                worth_name="" if worth is None else self.field.worth_name(worth),
            )
            for row in self.value
        ]

    @property
    def open_rows(self) -> list[Row]:
        return [row for row, cells in zip(self.rows, self.value, strict=True) if self.field.is_open(cells)]

    @property
    def summaries(self) -> list[tuple[str, str]]:
        """Each row's name, and in one line the rest that is set: a stunt and what it does."""
        return [
            (row.first.shown, " · ".join(_in_brief(each) for each in row.controls[1:] if each.is_unusual))
            for row in self.open_rows
        ]

    @property
    def samples(self) -> list[tuple[Words, list[tuple[str, str]]]]:
        """By heading, less those that the sheet has already."""
        first = self.field.columns[0]
        held = {row[first.key] for row in self.value}
        groups = [
            (heading, [(key, first.show(key)) for key in keys if key not in held])
            for heading, keys in self.field.sample_groups
        ]
        return [(heading, samples) for heading, samples in groups if samples]


def _in_brief(control: Control) -> str:
    if control.input.kind == "text":
        return control.shown
    return str(control.input.label) if control.value is True else f"{control.input.label}: {control.shown}"


class SlotsWidget(Widget[Slots]):
    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                slot.key,
                [
                    self.control(each, self.value[slot.key][each.key], slot.key, each.key)
                    for each in slot.columns
                ],
                slot.label,
                slot.hint,
            )
            for slot in self.field.slots
            if slot.key in self.value
        ]

    @property
    def taken(self) -> list[tuple[Words, str]]:
        """Without building controls, which a table of cards would pay for many times over."""
        return [(slot.label, text) for slot, text in self.field.taken(self.value)]

    @property
    def is_empty(self) -> bool:
        """A player is shown the slots that the rules may fill for them."""
        return not (self.who.playable and self.field.in_play) and all(row.is_empty for row in self.rows)


@dataclass(frozen=True)
class ConditionBox:
    marked: bool
    leaves: int  # how many are marked after a press on it
    is_cut_off: bool  # the rules would not mark it, though a hand may


@dataclass(frozen=True)
class ConditionLine:
    slot: Condition
    marked: int
    boxes: list[ConditionBox]
    counts: list[Control]  # of the time that it takes to clear
    url: str


class ConditionsWidget(SlotsWidget):
    field: Conditions

    @property
    def template(self) -> str:
        return "sheets/conditions.html"

    @property
    def lines(self) -> list[ConditionLine]:
        slots = [each for each in self.field.slots if each.key in self.value]
        return [self._line(slot, row) for slot, row in zip(slots, self.rows, strict=True)]

    def _line(self, slot: Condition, row: Row) -> ConditionLine:
        marked = self.value[slot.key][MARKED.key]
        boxes = [ConditionBox(True, box, False) for box in range(marked)]
        if not self.who.is_face:  # how many it has can follow from a rating
            most = slot.boxes if slot.at_once else marked + self.field.room(self.value, slot)
            boxes += [
                ConditionBox(False, slot.boxes if slot.at_once else box, box > most)
                for box in range(marked + 1, slot.boxes + 1)
            ]
        return ConditionLine(slot, marked, boxes, row.folded if marked else [], row.first.url)

    @property
    def is_empty(self) -> bool:
        return not self.value


@dataclass(frozen=True)
class PyramidCell:
    key: str
    label: str
    rank: int


class RatingsWidget(Widget[Ratings]):
    @property
    def worths(self) -> dict[str, int]:
        return self.field.worths(self.value)

    @cached_property
    def worth_names(self) -> dict[str, str]:
        return {key: signed(worth) for key, worth in self.worths.items()}

    @property
    def score_names(self) -> dict[str, str]:
        return {key: self.field.rank_name(rank) for key, rank in self.value.items()}

    def cells(self, keys: list[str]) -> list[PyramidCell]:
        return [PyramidCell(key, self.field.vocabulary.label(key), self.value.get(key, 0)) for key in keys]

    @property
    def scores(self) -> list[Control]:
        return [self.control(self.field.input_at([key]), self.value[key], key) for key in self.field.offered]

    @property
    def tiers(self) -> list[tuple[Any, list[PyramidCell], range]]:
        tiers = [
            (tier, self.cells(tier.traits), range(tier.vacancies if self.who.shows_vacancies else 0))
            for tier in self.field.tiers(self.value)
        ]
        return [(tier, traits, vacancies) for tier, traits, vacancies in tiers if traits or vacancies]

    @property
    def offered(self) -> list[PyramidCell]:
        return self.cells(self.field.vocabulary.in_order({*self.field.offered, *self.value}))

    @property
    def ranks(self) -> list[tuple[int, str]]:
        ranks = range(self.field.high, self.field.low - 1, -1)
        return [(rank, self.field.rank_name(rank)) for rank in ranks if rank]


class DotsWidget(RatingsWidget):
    field: Dots

    @property
    def dot_groups(self) -> list[tuple[Words, list[drawings.DotLine]]]:
        return drawings.dot_groups(self.field, self.value)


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
