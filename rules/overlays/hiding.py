"""Hides and shows the parts of a built-in game, by rewriting an overlay's `built_in`."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.definitions.checked import ONLY_SHEET
from rules.definitions.game import BuiltIn, Game


def types_of(game: Game) -> list[str]:
    return [each.key for each in game.sheets or [ONLY_SHEET]]


def hidden_on(game: Game, part: str, key: str) -> set[str]:
    """The types of sheet."""
    hiding = (each for each in game.built_in if (each.part, each.key) == (part, key) and each.hidden)
    return {sheet for each in hiding for sheet in each.sheets or types_of(game)}


def with_hidden(game: Game, part: str, key: str, on: Collection[str]) -> Game:
    """Hidden on these types of sheet, and on no others. Its new names stay."""
    changes = [
        replace(each, hidden=False) if (each.part, each.key) == (part, key) else each
        for each in game.built_in
    ]
    if sheets := tuple(each for each in types_of(game) if each in on):
        sheets = () if len(sheets) == len(types_of(game)) else sheets
        changes.append(replace(BuiltIn(key=key, hidden=True, sheets=sheets), part=part))
    return tidied(replace(game, built_in=tuple(changes)))


def tidied(game: Game) -> Game:
    """Less the changes that change nothing."""
    return replace(game, built_in=tuple(each for each in game.built_in if each.label or each.hidden))
