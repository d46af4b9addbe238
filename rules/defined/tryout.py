"""A roll tried on a sample sheet, at a table of its own. Nothing that it does is kept."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from rules.defined.system import DefinedGame
from rules.definitions.roll_names import OPPONENT
from rules.dice import Dice
from rules.inputs import Input
from rules.odds import Odds
from rules.play import Actor, Play, Report, Table
from rules.play.picks import REAL_DICE
from rules.play.prompts import Given

ROLLER, TARGET = "roller", "target"


class Tryout:
    """Its target, if it has one, is a new NPC."""

    def __init__(
        self,
        game: DefinedGame,
        roll: str,
        stored: Mapping[str, Any],
        *,
        npc: bool = False,
        chosen: Mapping[str, Any] | None = None,
    ) -> None:
        """`chosen` are the campaign's options, from which a built-in game lays out its sheets."""
        options = game.options({**(chosen or {}), REAL_DICE.key: False})
        self.move = game.move(roll)
        self.verb = self.move.verb
        self.actor = Actor(ROLLER, 1, _("Sample"), lambda: game.sheet(stored, options, npc=npc), is_npc=npc)
        target = Actor(TARGET, 2, _("A new NPC"), lambda: game.sheet({}, options, npc=True), is_npc=True)
        self.table = Table(options, {ROLLER: self.actor, TARGET: target}, game.term)

    @property
    def inputs(self) -> list[Input]:
        return [each for each in self.move.inputs(self.table, self.actor) if each.key != OPPONENT]

    def odds(self, given: Given) -> Odds | None:
        return self.move.odds(self.table, self.actor, {**given, OPPONENT: self._target})

    def roll(self, given: Given, dice: Dice) -> tuple[Report, list[str]]:
        """With what it would go on to ask."""
        made = self.move.start(Play(self.table, dice), self.actor, {**given, OPPONENT: self._target})
        asked = [each for each in made.prompts(self.table) if each.question]
        next_up = [f"{each.question}: {' / '.join(str(o.label) for o in each.options)}" for each in asked]
        return made.report(self.table), next_up

    @property
    def _target(self) -> str:
        return TARGET if self.move.target_input else ""
