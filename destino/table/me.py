"""A player's own character, and the moves that are at hand beside its card."""

from typing import TYPE_CHECKING

from django.urls import reverse

from rules.refusals import Words

if TYPE_CHECKING:
    from destino.table.board import Board


class Me:
    def __init__(self, board: "Board") -> None:
        self.board = board
        own = [] if board.viewer.is_gm else sorted(board.mine, key=lambda who: who.character.is_npc)
        self.who = next(iter(own), None)

    @property
    def moves(self) -> list[tuple[Words, str, bool]]:
        """Those that a turn would offer: a label, a URL, and whether that is a dialog."""
        if not (self.who and self.who.playable):
            return []
        table, character = self.board.table, self.who.character
        actor = table[character.key]
        offered = self.board.viewer.campaign.rules.turn_moves(table, actor)
        return [
            (move.label, reverse("move", args=[character.pk, move.key]), move.asks(table, actor))
            for move in dict.fromkeys(move for move, _shortcut in offered)
        ]
