"""What an exchange stores of each of its rolls. With its own definition, that is all it needs to be told."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.defined.throwing import Thrown
from rules.play.invokes import Invoke
from rules.play.lending import Loan
from rules.sheets import Sight

# To be told a value, a reader needs this much sight of this character.
Need = tuple[str, Sight]
Needs = dict[str, list[Need]]  # by name


@dataclass(frozen=True)
class Picked:
    field: str
    key: str  # of a trait or of the field itself; or the name of a row
    row: str = ""  # its id


@dataclass(frozen=True)
class Taken:
    option: str
    cost: int  # in all
    times: int = 1
    invoke: Invoke | None = None


@dataclass(frozen=True)
class Changed:
    """A value on a sheet that the roll moved `by` so much, or else set `to` something."""

    who: str
    sheet: str  # their type of sheet
    name: str
    sight: Sight
    by: int = 0
    to: int | bool | str | None = None
    row: str = ""  # the name of one, of which `column` was changed
    column: str = ""


@dataclass(frozen=True)
class Dealt:
    """Harm, before any armour."""

    who: str
    harm: str
    amount: int
    reads: tuple[str, ...]  # the names of the roll that the amount is made from


@dataclass
class Made:
    who: str
    target: str
    began_after: int  # the number of an event
    sheets: dict[str, str] = field(default_factory=dict)  # the type of each one's
    known: dict[str, Any] = field(default_factory=dict)  # its inputs, and what it reads of those sheets
    needs: Needs = field(default_factory=dict)
    picked: dict[str, Picked] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # the inputs that the GM has yet to give
    cost: int = 0  # its own, beside that of any option
    taken: list[Taken] = field(default_factory=list)
    thrown: dict[str, Thrown] | None = None
    set_aside: list[dict[str, Thrown]] = field(default_factory=list)
    entered: bool = False
    ruled: dict[str, int | str] = field(default_factory=dict)  # the total or the outcome, by the GM's word
    settled: bool = False
    dealt: list[Dealt] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    loan: Loan | None = None
    lent_to: str = ""  # the name that it raises

    # Invokes are paid for good: if it has any, an amendment goes back only to where it was settled.
    settled_after: int = 0
    paid: list[Changed] = field(default_factory=list)  # what had changed by then

    @property
    def invokes(self) -> list[Invoke]:
        return [each.invoke for each in self.taken if each.invoke]

    def note(self, change: Changed) -> None:
        """Two steps in a row, the same way on the same value, are told as one."""
        last = self.changed[-1] if self.changed else None
        if last and last.by * change.by > 0 and replace(last, by=change.by) == change:
            change = replace(change, by=self.changed.pop().by + change.by)
        self.changed.append(change)

    @property
    def times_taken(self) -> dict[str, int]:
        """By option, in the order that each was first taken."""
        times: dict[str, int] = {}
        for each in self.taken:
            times[each.option] = times.get(each.option, 0) + each.times
        return times


@dataclass
class Call:
    """A roll that is called for: by whoever began the exchange, or by an effect of an earlier roll."""

    roll: str
    who: str
    target: str = ""
    parent: int | None = None  # the position of that earlier one
    optional: bool = False
    filled: dict[str, Any] = field(default_factory=dict)  # inputs
    needs: Needs = field(default_factory=dict)
    skipped: bool = False
    made: Made | None = None

    @property
    def is_over(self) -> bool:
        return self.skipped or bool(self.made and self.made.settled)
