from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.models import Character
from characters.visible import VisibleCharacter
from destino.table.pointing.offers import Menu, MoveOffer
from rules.play import Actor
from scenes.models import Place


class CharacterMenu(Menu):
    """The moves that can be aimed at a character whom the member sees."""

    def __init__(self, viewer: Member, character: Character, chosen_id: int | None = None) -> None:
        super().__init__(viewer, chosen_id)
        self.character, self.target = character, self.table[character.key]
        self.who = VisibleCharacter(viewer, character)

    @property
    def sheet_of(self) -> Actor:
        return self.target

    def may_move(self, actor: Actor) -> bool:
        return self.target.in_play and actor is not self.target and actor.scene == self.target.scene

    @cached_property
    def moves(self) -> list[MoveOffer]:
        """The attack first."""
        offers = [
            self.offer(
                _("%s attacks") % actor.name if actor and move.is_attack else move.label, move, actor, given
            )
            for move, actor in self.open_moves()
            if (given := move.aimed_at(self.table, actor, self.target))
        ]
        return sorted(offers, key=lambda offer: not offer.is_attack)

    @property
    def why_wait(self) -> str:
        """Said now, rather than once the attack has been filled in. A GM can act out of turn."""
        takes_turn = not self.viewer.is_gm and any(each.move.takes_turn for each in self.moves)
        if not (takes_turn and self.mover and (conflict := self.in_play.conflict_of(self.mover.key))):
            return ""
        order = self.in_play.turn_order(conflict, self.viewer)
        return "" if order.is_due(self.mover.key) else order.turns.out_of_turn % self.mover.name

    @property
    def may_hide(self) -> bool:
        """Or reveal."""
        return self.directs and (self.character.is_npc or self.character.hidden)

    @property
    def place(self) -> Place | None:
        """The one that a GM can take an NPC out of. A player character is always in some scene."""
        return self.in_play.places.get(self.character.key) if self.directs and self.character.is_npc else None
