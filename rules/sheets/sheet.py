"""One character's sheet: the fields that its system lays out, and the values in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.inputs import as_mapping, check_not_overtaken, unknown_field, within
from rules.refusals import Forbidden, NotFound, Words
from rules.sheets.fields import Field, Sight
from rules.sheets.rows import List

F = TypeVar("F", bound=Field)


@dataclass(frozen=True)
class Section:
    key: str
    label: Words
    fields: Sequence[Field]
    aside: bool = False  # in the narrow column of a wide page
    on_paper: bool = True


@dataclass(frozen=True)
class Change:
    """One field's new value, and only those of its parts that differ, before and after."""

    field: Field
    value: Any
    before: Any
    after: Any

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

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for section in self.sections for field in section.fields}

    def __getitem__(self, key: str) -> Any:
        return self.fields[key].load(self.stored.get(key))

    def field(self, key: str, kind: type[F], sight: Sight = Sight.GM) -> F:
        field = self.fields.get(key)
        if not isinstance(field, kind) or field.sight > sight:
            raise NotFound
        return field

    def seen(self, sight: Sight) -> dict[str, Any]:
        """Every value that may be sent to someone with this sight, and no other."""
        return {
            key: field.seen(self[key], sight) for key, field in self.fields.items() if field.sight <= sight
        }

    def changes(
        self, patch: object, seen: object, sight: Sight, new_id: Callable[[], str]
    ) -> Iterator[Change]:
        """What a patch would change. `seen` holds the values that its editor started from, if known."""
        for key, change in as_mapping(patch).items():
            field = self.fields.get(key)
            if field is None or field.sight > sight:
                raise unknown_field(key)
            with within(key):
                old = self[key]
                if isinstance(field, List) and isinstance(change, list):
                    new = field.replaced(old, change, new_id)
                else:
                    new = field.patch(old, change)
                if key in (bases := as_mapping(seen)) and bases[key] != old:
                    check_not_overtaken(field.parts(old), bases[key], field.parts(new))
            if new != old:
                if field.set_by > sight:
                    raise Forbidden(_("Only a GM can do that."), code="gm_only", field=key)
                yield Change.of(field, old, new)
