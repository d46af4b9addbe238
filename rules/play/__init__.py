"""How any game is played: moves, the prompts that they raise, and the effects that they ask for."""

from rules.play.moves import Move, Play, Report
from rules.play.prompts import GM, Option, Prompt, Shortcut
from rules.play.table import Actor, Aspect, Fight, Table
from rules.play.upkeep import Chore, Moment

__all__ = [
    "GM",
    "Actor",
    "Aspect",
    "Chore",
    "Fight",
    "Moment",
    "Move",
    "Option",
    "Play",
    "Prompt",
    "Report",
    "Shortcut",
    "Table",
]
