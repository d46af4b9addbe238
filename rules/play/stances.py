"""Moves that hold until their maker's next turn."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from rules.play.effects import Effect
from rules.play.moves import DicelessMove, Move
from rules.play.table import Actor, Table


@dataclass
class Stance(DicelessMove):
    takes_turn = True
    dial: ClassVar[str]  # the key of the campaign's option that allows it

    @classmethod
    @abstractmethod
    def held(cls, table: Table, actor: Actor) -> str:
        """For this character's card. Empty unless the reader knows them to be in it."""

    @classmethod
    @abstractmethod
    def ending(cls, table: Table, actor: Actor) -> Iterable[Effect]:
        """What happens when this character's turn comes, or they act. Nothing, if they are not in it."""


def stances_among(moves: Iterable[type[Move]], options: Mapping[str, Any]) -> list[type[Stance]]:
    return [move for move in moves if issubclass(move, Stance) and options[move.dial]]
