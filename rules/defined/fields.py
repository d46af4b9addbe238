"""Fields of a game that can change in play. What it no longer shows stays stored, for when it does again."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.definitions.controls import DieSize, die_name
from rules.inputs import Choice, Input
from rules.refusals import Words
from rules.sheets import Figure, FixedDots, List, Ratings, Reserve, Scores, Slots, State, Wounds
from rules.sheets.fields import AspectLine, Rating, Trait
from rules.sheets.rows import Row
from rules.vocabulary import minus, signed


def _or_default(column: Input, stored: Any) -> Any:
    is_gone = isinstance(column, Choice) and stored not in column.choices
    return column.default if stored is None or is_gone else stored


@dataclass(frozen=True, kw_only=True)
class DefinedState(State):
    def load(self, stored: Any) -> Any:
        return _or_default(self.input, stored)

    def copied(self, stored: Any) -> Any:
        return None if self.out_as else stored

    def traits(self, value: Any) -> list[Trait]:
        return [Trait(self.key, str(self.label), self.input.show(value))] if self.move else []

    def ratings(self, value: Any) -> list[Rating]:
        return [Rating(self.key, self.label, value)] if type(value) is int else []

    def words(self, value: Any) -> Iterable[str]:
        if isinstance(value, str):
            return [self.input.show(value)]
        return [str(self.label)] if value is True else []


@dataclass(frozen=True, kw_only=True)
class DefinedFigure(Figure):
    write: Callable[[int], str] = minus

    def show(self, value: int | str) -> str:
        return self.write(int(value))

    def is_spent(self, value: int) -> bool:
        return value != 0

    def traits(self, value: int) -> list[Trait]:
        return [Trait(self.key, str(self.label), self.show(value))] if self.move else []

    def words(self, value: int) -> Iterable[str]:
        return ()


@dataclass(frozen=True, kw_only=True)
class DefinedPool(Reserve):
    """Stores both what it holds and what it lacks, since the game may change which of them counts."""

    starts_full: bool

    def load(self, stored: Any) -> int:
        if stored is None:
            held = self.ceiling if self.starts_full else self.start
        elif self.starts_full and "lacks" in stored:
            held = self.ceiling - stored["lacks"]
        else:
            held = stored["holds"]
        return self.capped(max(held, self.floor))

    def store(self, value: int) -> Any:
        return {"holds": value} | ({} if self.maximum is None else {"lacks": self.maximum - value})

    def copied(self, stored: Any) -> Any:
        return None if self.starts_full or self.keeps_harm else stored

    def is_spent(self, value: int) -> bool:
        """One that holds nothing yet, on a sheet that is still blank, has lost nothing."""
        return value <= max(self.floor, 0) < self.ceiling


@dataclass(frozen=True, kw_only=True)
class DefinedRatings(Ratings):
    worth: Callable[[Row], int] | None = None  # of a trait in a roll, where that is not its number

    def worth_of(self, key: str, value: int) -> int:
        return self.worth({"key": key, "value": value}) if self.worth else value

    def worths(self, value: Mapping[str, int]) -> dict[str, int]:
        return {key: self.worth_of(key, rank) for key, rank in value.items()} if self.worth else {}

    def worth_name(self, key: str, value: int) -> str:
        worth = self.worth_of(key, value)
        return signed(worth) if self.worth else self.rank_name(worth)

    def traits(self, value: Mapping[str, int]) -> list[Trait]:
        label = self.vocabulary.label
        return [
            Trait(key, label(key), self.worth_name(key, value[key]), self.worth_of(key, value[key]))
            for key in self.best_first(value)
        ]


@dataclass(frozen=True, kw_only=True)
class DefinedScores(DefinedRatings, Scores):
    def load(self, stored: dict[str, int] | None) -> dict[str, int]:
        return {key: (stored or {}).get(key, self.start) for key in self.offered}

    def best_first(self, value: Mapping[str, int]) -> list[str]:
        """Equals stay in the game's own order."""
        return sorted(value, key=lambda key: -value[key])

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        """Here 0 is a score like any other."""
        name = self.rank_name
        return [(self.vocabulary.label(key), name(before[key]), name(after[key])) for key in after]

    def stored_over(self, stored: dict[str, int] | None, value: dict[str, int]) -> dict[str, int]:
        return (stored or {}) | value


@dataclass(frozen=True, kw_only=True)
class DefinedDots(DefinedScores, FixedDots):
    layout = "dots"


@dataclass(frozen=True, kw_only=True)
class DefinedList(List):
    worth_is_die: bool = False

    def load(self, stored: list[Row] | None) -> list[Row]:
        return [
            {"id": row["id"]} | {each.key: _or_default(each, row.get(each.key)) for each in self.columns}
            for row in stored or ()
        ]

    def stored_over(self, stored: list[Row] | None, value: list[Row]) -> list[Row]:
        kept, shown = ({row["id"]: row for row in rows} for rows in (stored or (), self.load(stored)))
        return [kept.get(row["id"], {}) | _changed(shown.get(row["id"], {}), row) for row in value]

    def aspects(self, value: list[Row]) -> Iterable[AspectLine]:
        return super().aspects(list(filter(self.is_open, value)))

    def worth_name(self, worth: int) -> str:
        return die_name(worth) if self.worth_is_die else super().worth_name(worth)

    def traits(self, value: list[Row]) -> list[Trait]:
        """With no worth, a row is known by its die, if it has one."""
        value = list(filter(self.is_open, value))
        if self.worth:
            return super().traits(value)
        name, die = (
            self.columns[0].key,
            next((each for each in self.columns if isinstance(each, DieSize)), None),
        )
        return [
            Trait(row[name], row[name], die.show(row[die.key]) if die and row[die.key] else "")
            for row in value
        ]


def _changed(before: Row, after: Row) -> Row:
    return {key: cell for key, cell in after.items() if key not in before or before[key] != cell}


@dataclass(frozen=True, kw_only=True)
class DefinedSlots(Slots):
    def stored_over(self, stored: dict[str, Row] | None, value: dict[str, Row]) -> dict[str, Row]:
        return (stored or {}) | value


@dataclass(frozen=True, kw_only=True)
class DefinedWounds(Wounds):
    def with_room_for(self, stored: str | None) -> "DefinedWounds":
        """Levels that the game has lost stay, with no name, until their wounds heal."""
        beyond = sum(mark in self.marks for mark in stored or "") - len(self.levels)
        return replace(self, levels=[*self.levels, *["…"] * beyond]) if beyond > 0 else self

    def load(self, stored: str | None) -> str:
        return self.arranged("".join(mark for mark in stored or "" if mark in self.marks))

    def stored_over(self, stored: str | None, value: str) -> str:
        return value + "".join(mark for mark in stored or "" if mark not in self.marks)

    def differences(self, before: str, after: str) -> list[tuple[Words, str, str]]:
        was, now = (", ".join(str(self.marks.get(mark, mark)) for mark in each) for each in (before, after))
        return [("", was, now)]
