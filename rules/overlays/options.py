"""A built-in game's options, with what an overlay adds to them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rules.inputs import Choice, Input
from rules.sheets import Field
from rules.tick_tables import TickTable


def with_added_traits(option: Input, added: Iterable[Field]) -> Input:
    """A table of traits gets a row for each added rating that is rolled as they are."""
    if not isinstance(option, TickTable):
        return option
    fields = (each for each in added if each.rolled_as == option.traits_of)
    rows = {rating.key: rating.label for each in fields for rating in each.ratings(each.load(None))}
    return option.with_rows(rows)


def without_choices(asked: Input, keys: Collection[str]) -> Input:
    """Unless that would leave none. What is stored with one of them still has its name."""
    if not isinstance(asked, Choice) or not (
        left := {k: v for k, v in asked.choices.items() if k not in keys}
    ):
        return asked
    former = {key: asked.choices[key] for key in keys}
    default = next(iter(left)) if asked.default in keys else asked.default
    return replace(asked, choices=left, former=former, default=default)
