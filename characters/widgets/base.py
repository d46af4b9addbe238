"""What the widgets of all kinds of field have."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.utils.functional import cached_property

from campaigns.controls import Control
from rules.inputs import Input
from rules.refusals import Words
from rules.sheets import (
    Field,
    Finding,
    List,
    Ratings,
    Sight,
    Slots,
    Wounds,
)
from rules.sheets.fields import Trait
from rules.vocabulary import minus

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
    def is_on_sheet(self) -> bool:
        return self.is_editable or not self.is_empty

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
    def card_label(self) -> str:
        return str(getattr(self.field, "short_label", "") or self.field.label)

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
