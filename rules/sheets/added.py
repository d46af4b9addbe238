"""The ratings that an overlay adds to a sheet, as a built-in game's own moves read them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.inputs import Name
from rules.sheets.fields import Rating
from rules.sheets.ratings import Ratings
from rules.sheets.sheet import Sheet
from rules.vocabulary import Vocabulary


def added_ratings(sheet: Sheet, rolled_as: str) -> dict[str, Rating]:
    """Those that are rolled as the traits of this built-in field, by key, the best first."""
    found = sorted(_added(sheet, rolled_as), key=lambda each: -each.value)
    return {each.key: each for each in found}


def _added(sheet: Sheet, rolled_as: str) -> Iterator[Rating]:
    for field in sheet.rolled_as.get(rolled_as, ()):
        yield from field.ratings(sheet[field.key])


def ranks_in(sheet: Sheet, key: str) -> dict[str, int]:
    """Those of a built-in field, and those that are rolled as they are. The game's own keep their names."""
    own: dict[str, int] = sheet[key]
    if key not in sheet.rolled_as:
        return own
    return own | {each.key: each.value for each in _added(sheet, key) if each.key not in own}


def built_in_ratings(sheet: Sheet, key: str) -> Ratings:
    """Even where an overlay hides them."""
    field = sheet.fields.get(key) or sheet.hidden[key]
    assert isinstance(field, Ratings), "a game asks only for its own ratings"
    return field


def with_added(name: Name, sheet: Sheet, key: str) -> Name:
    """An input that offers the traits of a built-in field, with the added ones after those on the sheet.

    Where the field is hidden, they take the place of its own.
    """
    if not (added := added_ratings(sheet, key)):
        return name
    usual = [each for each in name.offered if key in sheet.fields or not each]
    held = [each for each in usual if not each or each in name.ranks]
    return replace(
        name,
        vocabulary=Vocabulary({**{k: each.label for k, each in added.items()}, **name.vocabulary.labels}),
        offered=list(dict.fromkeys([*held, *added, *usual])),
        ranks={**{k: each.value for k, each in added.items()}, **name.ranks},
    )
