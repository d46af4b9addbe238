"""What one saved version of a game changed."""

from campaigns import games
from campaigns.models import Definition
from destino.editor.impact.parts import part_changes
from rules.definitions.game import Game


class VersionChanges:
    def __init__(self, version: Definition) -> None:
        game, self.before = version.rules.game, games.replaced_by(version)
        self.parts = list(
            part_changes(self.before.rules.game if self.before else Game(1, game.name, game.base), game)
        )
