"""A player's own character, and the moves that are at hand beside its card."""

from typing import TYPE_CHECKING

from scenes.move_buttons import MoveButtons, move_buttons

if TYPE_CHECKING:
    from destino.table.board import Board


class Me:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.who = None if board.viewer.is_gm else next(iter(board.mine), None)

    @property
    def moves(self) -> MoveButtons | None:
        """Those that a turn would offer."""
        if not (self.who and self.who.playable):
            return None
        viewer, table = self.board.viewer, self.board.table
        actor = table[self.who.character.key]
        offered = viewer.campaign.rules.turn_moves(table, actor)
        return move_buttons(viewer, table, actor, dict.fromkeys(move for move, _shortcut in offered))
