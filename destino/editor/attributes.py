"""What each part of a definition can say, read from its struct."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import inspect

from rules.definitions.parts import Part


@dataclass(frozen=True)
class Attribute:
    name: str
    types: tuple[inspect.Type, ...]  # any one of them
    is_required: bool
    default: Any  # or, where there is none, what stands for nothing typed

    def takes(self, of_type: type[inspect.Type]) -> bool:
        return any(isinstance(each, of_type) for each in self.types)

    @property
    def items(self) -> tuple[inspect.Type, ...]:
        """What it is a list of, if it is one."""
        first = self.types[0]
        return _members(first.item_type) if isinstance(first, inspect.VarTupleType) else ()

    @property
    def kinds(self) -> tuple[type[Part], ...]:
        """The kinds of part that it holds, alone or in a list."""
        found = (each.cls for each in self.items or self.types if isinstance(each, inspect.StructType))
        return tuple(each for each in found if issubclass(each, Part))

    @property
    def values(self) -> tuple[Any, ...]:
        """All that it can be, where its struct lists that."""
        return self.types[0].values if isinstance(self.types[0], inspect.LiteralType) else ()


@cache
def attributes_of(kind: type[Part]) -> dict[str, Attribute]:
    """Less those that can have only one value, such as the file's format and a campaign's base."""
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    found = (_attribute(field) for field in struct.fields)
    return {each.name: each for each in found if len(each.values) != 1 and each.name != "base"}


def blank(kind: type[Part], **given: Any) -> Any:
    """A new part, with nothing yet in what it must have."""
    required = {name: each.default for name, each in attributes_of(kind).items() if each.is_required}
    return kind(**required | given)


def _attribute(field: inspect.Field) -> Attribute:
    types, default = _members(field.type), field.default
    if callable(field.default_factory):
        default = field.default_factory()
    elif field.required:
        first = types[0]
        empty = () if isinstance(first, inspect.VarTupleType) else ""
        default = first.values[0] if isinstance(first, inspect.LiteralType) else empty
    return Attribute(field.name, types, field.required, default)


def _members(of_type: inspect.Type) -> tuple[inspect.Type, ...]:
    match of_type:
        case inspect.Metadata():
            return _members(of_type.type)
        case inspect.UnionType():
            return tuple(member for each in of_type.types for member in _members(each))
    return (of_type,)
