from django.utils.functional import cached_property

from campaigns.models import Member
from characters.models import Character
from characters.visible import VisibleCharacter
from destino.table.pointing.offers import Menu, MoveOffer
from rules.play import Actor
from scenes.models import Conflict, Place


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
            self.offer(move.label_for(actor), move, actor, given)
            for move, actor in self.open_moves()
            if (given := move.aimed_at(self.table, actor, self.target))
        ]
        return sorted(offers, key=lambda offer: not offer.is_attack)

    @property
    def may_hide(self) -> bool:
        """Or reveal."""
        return self.directs and (self.character.is_npc or self.character.hidden)

    @property
    def joinable(self) -> Conflict | None:
        """The one in their scene that a GM can add them to."""
        scene = self.in_play.scene_of(self.character) if self.directs and self.target.in_play else None
        conflict = self.in_play.conflicts.get(scene.pk) if scene else None
        return conflict if conflict and self.character.key not in conflict.order else None

    @property
    def place(self) -> Place | None:
        """The one that a GM can take an NPC out of. A player character is always in some scene."""
        return self.in_play.places.get(self.character.key) if self.directs and self.character.is_npc else None
