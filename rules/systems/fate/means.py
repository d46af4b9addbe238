"""All that a sheet has free to absorb one hit with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from rules.fate_mechanics.harm import FIELD, level_of
from rules.play.hits import ANY, added_tracks
from rules.sheets import Field, Sheet, Sight, Slot, Slots
from rules.sheets.conditions import Condition, Conditions
from rules.systems.fate import stress
from rules.systems.fate.consequences import ABSORBS
from rules.systems.fate.stress import Boxes


@dataclass(frozen=True, eq=False)
class Vacancy:
    """A consequence slot that is free, or a condition that can be marked."""

    field: Slots
    slot: Slot
    level: str
    worth: int
    times: int = 1
    left_in_row: int | None = None  # where it shares a limit with others of its level

    @property
    def key(self) -> str:
        """Of its input."""
        return self.slot.key if self.field.key == FIELD else f"{self.field.key}_{self.slot.key}"

    @property
    def condition(self) -> Condition | None:
        return self.slot if isinstance(self.slot, Condition) else None


@dataclass(frozen=True)
class Marking:
    """What someone marks for one hit."""

    boxes: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by track
    vacancies: Mapping[Vacancy, int] = field(default_factory=dict)  # and how many times each

    @property
    def is_extreme(self) -> bool:
        return any(each.level == "extreme" for each in self.vacancies)

    @property
    def marks(self) -> int:
        return sum(self.vacancies.values())

    @property
    def beyond_stress(self) -> int:
        return sum(each.worth * times for each, times in self.vacancies.items())

    @property
    def overfull_row(self) -> Vacancy | None:
        """One of those of which more are marked than their row has left."""
        limited = [each for each in self.vacancies if each.left_in_row is not None]
        for each in limited:
            marked = sum(self.vacancies[other] for other in limited if other.level == each.level)
            if marked > (each.left_in_row or 0):
                return each
        return None


@dataclass(frozen=True)
class Means:
    sheet: Sheet
    harm: str
    sight: Sight = Sight.GM  # that of whoever chooses

    @cached_property
    def stress(self) -> Boxes:
        """The game's own track for this harm."""
        return Boxes() if self._is_aimed else Boxes.of(self.sheet, self.harm)

    @property
    def _is_aimed(self) -> bool:
        is_added = self.harm in added_tracks(self.sheet, self.sight)
        return is_added and self.harm not in stress.harms(self.sheet.options)

    @cached_property
    def added(self) -> list[Boxes]:
        """An overlay's tracks. On a sheet with no stress of the game's own, they all stand in for it."""
        stands_in = not (self.stress.key or self._is_aimed or self.is_nameless)
        tracks = added_tracks(self.sheet, self.sight).values()
        aimed_first = sorted(tracks, key=lambda each: each.key != self.harm)
        return [
            Boxes(each.key, each.free(self.sheet[each.key]), each.numbered)
            for each in aimed_first
            if each.hits == ANY or each.key == self.harm or (stands_in and not self._has_any_stress)
        ]

    @property
    def _has_any_stress(self) -> bool:
        return any(stress.track_key(harm) in self.sheet.fields for harm in stress.harms(self.sheet.options))

    @property
    def is_nameless(self) -> bool:
        return stress.NAMELESS.key in self.sheet.fields and stress.is_nameless(self.sheet.stored)

    @property
    def tracks(self) -> dict[str, Boxes]:
        return {each.key: each for each in [self.stress, *self.added] if each.free}

    @cached_property
    def vacancies(self) -> list[Vacancy]:
        fields = (each for each in self.sheet.fields.values() if each.sight <= self.sight)
        return [vacancy for each in fields for vacancy in self._vacancies_in(each)]

    def _vacancies_in(self, field: Field) -> Iterator[Vacancy]:
        if isinstance(field, Conditions):
            yield from self._conditions(field)
        elif isinstance(field, Slots) and field.is_aspect:
            # An overlay's slots are consequences if their keys say so.
            taken = [slot.key for slot, _words in field.taken(self.sheet[field.key])]
            for slot in field.slots:
                level = level_of(slot.key)
                suits = field.key != FIELD or slot.key in (level, f"{level}_{self.harm}")
                if suits and slot.key not in taken and level in ABSORBS:
                    yield Vacancy(field, slot, level, ABSORBS[level])

    def _conditions(self, field: Conditions) -> Iterator[Vacancy]:
        rows = self.sheet[field.key]
        for each in field.slots:
            is_kept_apart = each.row_limit and self.harm in stress.LABELS and each.harm not in ("", self.harm)
            if (times := field.room(rows, each)) and not is_kept_apart:
                left = field.left_in_row(rows, each) if each.row_limit else None
                yield Vacancy(field, each, each.level, each.worth, times, left)

    def absorbed(self, marking: Marking) -> int:
        tracks = self.tracks
        return marking.beyond_stress + sum(tracks[key].worth(boxes) for key, boxes in marking.boxes.items())
