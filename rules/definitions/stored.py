"""What a definition has sheets store. A value outlives its field, so a key never changes its kind."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions.any_sheet import stored_as
from rules.definitions.checks import bad_game
from rules.definitions.game import Game


class Stored(NamedTuple):
    key: str  # of a field, or as `gear.damage` of a part of one
    kind: str
    place: str


def stored_by(game: Game) -> Iterator[Stored]:
    for section in game.sections:
        for field in section.fields:
            if not isinstance(field, kinds.Derived):
                yield from _stored_in(field, f"sections.{section.key}.fields.{field.key}")


def _stored_in(field: kinds.Field, place: str) -> Iterator[Stored]:
    yield Stored(field.key, stored_as(field), place)
    match field:
        case kinds.List():
            parts, name = {each.key: stored_as(each) for each in field.columns}, "columns"
        case kinds.Ratings():
            parts, name = {each.key: "trait" for each in field.traits}, "traits"
        case kinds.Slots():
            parts, name = {each.key: "slot" for each in field.slots}, "slots"
        case _:
            return
    for key, kind in parts.items():
        yield Stored(f"{field.key}.{key}", kind, f"{place}.{name}.{key}")


def check_keys(game: Game, used: Mapping[str, str]) -> None:
    """`used` has the kind of each key that earlier definitions stored."""
    for key, kind, place in stored_by(game):
        if used.get(key, kind) != kind:
            sentence = _(
                "The key “%s” has been used for another kind of field in this campaign, and sheets keep "
                "those values. Give this one a new key."
            )
            raise bad_game(sentence % key.rpartition(".")[2], f"{place}.key")
