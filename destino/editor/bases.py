"""The built-in game that a definition overlays, as the editor's forms need it."""

from msgspec.structs import replace

from rules.definitions import fields as kinds
from rules.definitions.bases import Base
from rules.definitions.game import Game
from rules.definitions.parts import Label, words
from rules.overlays.bases import base_of
from rules.refusals import Words
from rules.systems import SYSTEMS


def is_overlay(game: Game) -> bool:
    return game.base in SYSTEMS


def base_under(game: Game) -> Base:
    return base_of(SYSTEMS[game.base]) if is_overlay(game) else Base()


def new_label(game: Game, part: str, key: str, sheet_type: str = "") -> Label:
    """Empty, unless the overlay renames it. One for this type of sheet has the last word."""
    named = [each for each in game.built_in if (each.part, each.key) == (part, key) and each.label]
    own = [each.label for each in named if sheet_type in each.sheets]
    return ["", *(each.label for each in named if not each.sheets), *own][-1]


def name_of(game: Game, part: str, key: str, sheet_type: str = "") -> Words:
    return words(new_label(game, part, key, sheet_type)) or usual_name(game, part, key)


def usual_name(game: Game, part: str, key: str) -> Words:
    return base_under(game).parts.get(part, {}).get(key, key)


def anchor_of(part: str, key: str) -> str:
    """Of its line in the outline."""
    return f"built-in-{part}-{key}"


def built_in_fields(game: Game) -> list[kinds.Field]:
    """Those that formulas can read, under the names that the overlay gives them."""
    return [_renamed(game, each) for each in base_under(game).fields]


def _renamed(game: Game, field: kinds.Field) -> kinds.Field:
    if isinstance(field, kinds.Ratings):
        traits = (
            replace(each, label=new_label(game, "trait", each.key) or each.label) for each in field.traits
        )
        field = replace(field, traits=tuple(traits))
    return replace(field, label=new_label(game, "field", field.key) or field.label)
