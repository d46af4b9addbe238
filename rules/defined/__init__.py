"""Plays a game from its definition."""

from rules.defined.system import DefinedGame, game_from

__all__ = ["DefinedGame", "game_from"]
