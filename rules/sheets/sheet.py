"""One character's sheet: the fields that its system lays out, and the values in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.utils.functional import cached_property

from rules.inputs import as_mapping, check_not_overtaken, unknown_field, within
from rules.refusals import NotFound, Words
from rules.sheets.fields import Field, Sight
from rules.sheets.gauges import Track
from rules.sheets.rows import List
from rules.sheets.states import SHEET_TYPE, Adjustable, TypeOfSheet

F = TypeVar("F", bound=Field)

LAST_TURN = 4


def turn_to_write(kind: str, field: Field | None) -> int:
    """A layout follows from its values: a flag adds a list, a row adds a slot, a rating lengthens a track."""
    if isinstance(field, Adjustable):
        return 2
    return {"state": 0, "slots": 2, "pool": 3, "track": 3, "derived": LAST_TURN}.get(kind, 1)


@dataclass(frozen=True)
class Section:
    key: str
    label: Words
    fields: Sequence[Field]
    aside: bool = False  # in the narrow column of a wide page
    on_paper: bool = True  # or else only the words that it holds are printed
    hidden: Sequence[Field] = ()  # by an overlay: the rules read them as blank, and nobody else at all


@dataclass(frozen=True)
class Change:
    """One field's new value, and only those of its parts that differ, before and after."""

    field: Field
    value: Any
    before: Any
    after: Any
    beneath: Sequence[Any] = ()  # rows that come back, as they were stored

    @classmethod
    def of(cls, field: Field, old: Any, new: Any) -> "Change":
        before, after = field.parts(old), field.parts(new)
        if isinstance(before, dict):
            differing = [key for key in before | after if before.get(key) != after.get(key)]
            before, after = ({key: parts.get(key) for key in differing} for parts in (before, after))
        return cls(field, new, before, after)


@dataclass(frozen=True)
class Sheet:
    sections: Sequence[Section]
    stored: Mapping[str, Any]
    options: Mapping[str, Any]
    lay_out: Callable[[Mapping[str, Any]], Sequence[Section]] | None = None  # the sections, for other values

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for section in self.sections for field in section.fields}

    @cached_property
    def hidden(self) -> dict[str, Field]:
        return {field.key: field for section in self.sections for field in section.hidden}

    @cached_property
    def rolled_as(self) -> dict[str, list[Field]]:
        """An overlay's ratings, by the built-in field whose traits they stand beside."""
        found: dict[str, list[Field]] = {}
        for field in self.fields.values():
            if field.rolled_as:
                found.setdefault(field.rolled_as, []).append(field)
        return found

    def __getitem__(self, key: str) -> Any:
        if field := self.fields.get(key):
            return field.load(self.stored.get(key))
        return self.hidden[key].load(None)

    @property
    def is_shared(self) -> bool:
        """Whether it is of a type that is no one person, whoever runs it."""
        field = self.fields.get(SHEET_TYPE)
        return isinstance(field, TypeOfSheet) and self[SHEET_TYPE] in field.shared

    def field(self, key: str, kind: type[F], sight: Sight = Sight.GM) -> F:
        field = self.fields.get(key)
        if not isinstance(field, kind) or field.sight > sight:
            raise NotFound
        return field

    def settable(self, key: str, kind: type[F], sight: Sight) -> F:
        """A field that someone with this sight may change by hand."""
        field = self.field(key, kind, sight)
        field.check_set_by(sight)
        return field

    @property
    def emptied(self) -> Field | None:
        """The pool or other field that keeps its character out of any fight."""
        vital = (each for each in self.fields.values() if each.out_as)
        return next((each for each in vital if each.is_spent(self[each.key])), None)

    @property
    def out_as(self) -> str:
        return field.out_as if (field := self.emptied) else ""

    def free_boxes(self, key: str) -> list[int]:
        """Those of a track that can be marked, by number. A track that this sheet lacks has none."""
        track = self.fields.get(key)
        return track.free(self[key]) if isinstance(track, Track) else []

    def unharmed(self) -> dict[str, Any]:
        """What a copy of this sheet stores."""
        copied = {
            key: field.copied(self.stored[key]) for key, field in self.fields.items() if key in self.stored
        }
        return {key: stored for key, stored in {**self.stored, **copied}.items() if stored is not None}

    def seen(self, sight: Sight) -> dict[str, Any]:
        """Every value that may be sent to someone with this sight, and no other."""
        return {
            key: field.seen(self[key], sight) for key, field in self.fields.items() if field.sight <= sight
        }

    def changes(
        self, patch: object, seen: object, sight: Sight, new_id: Callable[[], str]
    ) -> Iterator[Change]:
        """What a patch would change. `seen` holds the values that its editor started from, if known.

        Each field is checked on the sheet that the changes before it leave, so they are saved in this order.
        """
        sheet, asked, bases = self, self._asked(patch, sight), as_mapping(seen)
        while asked:
            key = min(asked, key=sheet._turn)
            field = sheet.fields.get(key)
            if field is None or field.sight > sight:
                raise unknown_field(key)
            with within(key):
                old, change = sheet[key], asked.pop(key)
                if isinstance(field, List) and isinstance(change, list):
                    new = field.replaced(old, change, new_id)
                else:
                    new = field.patch(old, change)
                if key in bases and key in self.fields and bases[key] != self[key]:
                    check_not_overtaken(field.parts(self[key]), bases[key], field.parts(new))
            if new != old:
                field.check_set_by(sight)
                yield Change.of(field, old, new)
                if asked:
                    sheet = sheet.with_value(field, new)

    def _asked(self, patch: object, sight: Sight) -> dict[str, Any]:
        """Whoever sends a whole sheet back asks only for what they changed in it."""
        asked = dict(as_mapping(patch))
        if any(key not in asked for key, field in self.fields.items() if field.sight <= sight):
            return asked
        read = self.seen(sight)
        return {key: change for key, change in asked.items() if key not in read or change != read[key]}

    def _turn(self, key: str) -> int:
        """A field that is not here yet goes last, since another change may add it."""
        field = self.fields.get(key)
        return turn_to_write(field.kind, field) if field else LAST_TURN

    def with_value(self, field: Field, value: Any) -> "Sheet":
        stored = {**self.stored, field.key: field.stored_over(self.stored.get(field.key), value)}
        return replace(self, stored=stored, sections=self.lay_out(stored) if self.lay_out else self.sections)
