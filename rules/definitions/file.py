"""Reads a game's file."""

import tomllib

import msgspec

from rules.definitions.checks import bad_game
from rules.definitions.game import Game


def read(text: str) -> Game:
    try:
        return msgspec.convert(tomllib.loads(text), Game)
    except ValueError as error:
        raise bad_game(str(error)) from error
