"""Everything on the table, as one member sees it."""

from functools import cached_property

from campaigns.access import members_of
from campaigns.live.presence import with_presence
from campaigns.models import Member
from characters.access import characters_for
from characters.models import Approval
from characters.widgets import Portrayal
from rules.vocabulary import natural_order


class Board:
    def __init__(self, viewer: Member) -> None:
        self.viewer = viewer

    @cached_property
    def cast(self) -> list[Portrayal]:
        in_play = characters_for(self.viewer).filter(retired=False)
        return [
            Portrayal(self.viewer, each)
            for each in sorted(in_play, key=lambda each: natural_order(each.name))
        ]

    @cached_property
    def mine(self) -> list[Portrayal]:
        return [who for who in self.cast if who.runs_it and who.character.owner_id == self.viewer.pk]

    @cached_property
    def party(self) -> list[Portrayal]:
        return [who for who in self.cast if not who.character.is_npc and who not in self.mine]

    @cached_property
    def npcs(self) -> list[Portrayal]:
        return [who for who in self.cast if who.character.is_npc and who not in self.mine]

    @property
    def voices(self) -> list[Portrayal]:
        return [who for who in [*self.mine, *self.npcs, *self.party] if who.runs_it]

    @property
    def to_review(self) -> list[Portrayal]:
        return [
            who for who in self.cast if self.viewer.is_gm and who.character.approval == Approval.SUBMITTED
        ]

    @property
    def sent_back(self) -> list[Portrayal]:
        return [who for who in self.mine if who.character.approval == Approval.SENT_BACK]

    @cached_property
    def members(self) -> list[Member]:
        return list(with_presence(members_of(self.viewer.campaign)))

    @property
    def dice(self) -> str:
        return self.viewer.campaign.rules.dice(self.viewer.campaign.options)
