"""What a name in a formula can stand for, and the value that it then has."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class NumberType:
    """An int. A test is one too: 1 if it holds, and 0 if not."""


@dataclass(frozen=True)
class TextType:
    """A str."""

    choices: tuple[str, ...] = ()  # all that it can be, where that is known


@dataclass(frozen=True)
class RowsType:
    """A list of dicts. Each has a `key` and a `worth` beside its columns."""

    columns: Mapping[str, "Type"]
    most: int
    usual: str = "worth"  # what is added up, where the formula does not say


@dataclass(frozen=True)
class DiceType:
    """A tuple of the dice that are kept. Each is a tuple of its face and those that it exploded into."""

    most: int  # faces


@dataclass(frozen=True)
class TableType:
    """A tuple of pairs."""

    most: int


Type = NumberType | TextType | RowsType | DiceType | TableType
NUMBER = NumberType()
