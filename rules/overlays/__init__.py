"""A built-in game with a GM's definition laid over it."""

from rules.overlays.system import OverlaidGame, empty_overlay

__all__ = ["OverlaidGame", "empty_overlay"]
