"""A built-in game's options, with what an overlay adds to them."""

from collections.abc import Iterable

from rules.inputs import Input
from rules.sheets import Field
from rules.tick_tables import TickTable


def with_added_traits(option: Input, added: Iterable[Field]) -> Input:
    """A table of traits gets a row for each added rating that is rolled as they are."""
    if not isinstance(option, TickTable):
        return option
    fields = (each for each in added if each.rolled_as == option.traits_of)
    rows = {rating.key: rating.label for each in fields for rating in each.ratings(each.load(None))}
    return option.with_rows(rows)
