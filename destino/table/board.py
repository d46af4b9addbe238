"""Everything on the table, as one member sees it."""

from django.utils.functional import cached_property

from campaigns.log import Entry, Reading
from campaigns.log_pages import LogPage, lines_before
from campaigns.models import Campaign, Member, Role
from characters.models import Approval
from characters.visible import VisibleCharacter
from counters.access import in_play_for
from counters.visible import VisibleCounter
from destino.table.areas import Area
from destino.table.me import Me
from destino.table.notices import Milestone, milestone_of, unread_outcomes
from destino.table.saved_rolls import RollButton, everyone_with_rolls, roll_buttons
from destino.table.upkeep.next_scene import prepared_scenes
from rules.play import Table
from rules.refusals import Words
from scenes import stances
from scenes.actions.exchanges import open_moves
from scenes.fighters import Fighter
from scenes.in_play import InPlay
from scenes.models import Scene
from scenes.visible import VisibleExchange, open_for, waiting_for

FEW_PREPARED = 6


class Board:
    def __init__(self, viewer: Member, back_to: int | None = None) -> None:
        self.viewer = viewer
        self.back_to = back_to  # the oldest line that an open page shows already
        self.in_play = InPlay.of(viewer.campaign)

    @property
    def table(self) -> Table:
        return self.in_play.table(self.viewer)

    @cached_property
    def visible_characters(self) -> dict[str, VisibleCharacter]:
        active = self.in_play.active.items()
        return {key: VisibleCharacter(self.viewer, each) for key, each in active if each.sight(self.viewer)}

    @cached_property
    def cast(self) -> list[VisibleCharacter]:
        return list(self.visible_characters.values())

    @cached_property
    def mine(self) -> list[VisibleCharacter]:
        """A player's character comes before its crew or its squad, and those before what is shared."""
        own = [who for who in self.cast if who.character.is_played_by(self.viewer)]
        return sorted(
            own,
            key=lambda who: (
                who.character.is_second_for(self.viewer),
                who.character.is_npc,
                not who.has_usual_sheet,
            ),
        )

    @property
    def lacks_character(self) -> bool:
        """A share in the ship is not one."""
        return self.viewer.role == Role.PLAYER and all(who.character.has_shared_type for who in self.mine)

    @cached_property
    def party(self) -> list[VisibleCharacter]:
        others = [who for who in self.cast if not who.character.is_npc and who not in self.mine]
        return sorted(others, key=lambda who: who.character.has_shared_type)

    @cached_property
    def npcs(self) -> list[VisibleCharacter]:
        return [who for who in self.cast if who.character.is_npc and who not in self.mine]

    @cached_property
    def areas(self) -> list[Area]:
        """A player's own scene comes first."""
        first = [who for who in self.mine if not who.character.is_second_for(self.viewer)]
        own = {self.in_play.scene_of(who.character) for who in first or self.mine}
        scenes = sorted(self.in_play.scenes, key=lambda scene: scene not in own)
        return [Area(self, scene) for scene in scenes] or [Area(self, None)]

    @cached_property
    def in_no_scene(self) -> list[VisibleCharacter]:
        """The NPCs who have no card, which only a GM is told."""
        seated = set(self.seated)
        return [who for who in self.cast_of(None) if self.viewer.is_gm and who not in seated]

    def cast_of(self, scene: Scene | None) -> list[VisibleCharacter]:
        seen, there = self.visible_characters, self.in_play.casts.get(scene.pk if scene else None, [])
        return [seen[each.key] for each in there if each.key in seen]

    @property
    def seated(self) -> list[VisibleCharacter]:
        """All who have a card on the page."""
        return [*self.mine, *self.party, *(who for area in self.areas for who in area.npcs)]

    @cached_property
    def me(self) -> Me:
        return Me(self)

    @cached_property
    def fighters(self) -> dict[int, Fighter]:
        return {fighter.character.pk: fighter for area in self.areas for fighter in area.fighters}

    @cached_property
    def stances(self) -> dict[int, str]:
        return stances.held(self.viewer)

    @cached_property
    def prepared(self) -> list[Scene]:
        """The first few. The page of scenes has them all."""
        return list(prepared_scenes(self.viewer)[:FEW_PREPARED]) if self.directs else []

    @cached_property
    def counters(self) -> list[VisibleCounter]:
        return [VisibleCounter(self.viewer, counter) for counter in in_play_for(self.viewer)]

    @cached_property
    def waiting(self) -> list[VisibleExchange]:
        return waiting_for(self.viewer)

    @cached_property
    def open(self) -> list[VisibleExchange]:
        return open_for(self.viewer)

    @property
    def waits_for_viewer(self) -> bool:
        if any(asked.is_own and asked.may_answer for each in self.waiting for asked in each.questions):
            return True
        if self.viewer.is_gm and any(each.to_reveal for each in self.counters):
            return True
        return bool(self.in_play.conflicts) and any(turn.is_own for area in self.areas for turn in area.turns)

    @property
    def directs(self) -> bool:
        return self.viewer.is_gm and not self.viewer.campaign.archived

    @property
    def gm_moves(self) -> list[tuple[str, Words]]:
        return [(move.key, move.label) for move in open_moves(self.viewer, self.table, None)]

    @property
    def voices(self) -> list[VisibleCharacter]:
        return [who for who in [*self.mine, *self.npcs, *self.party] if who.runs_it]

    @property
    def voices_view(self) -> list[tuple[int, str, bool]]:
        return [(who.character.pk, who.character.name, who.character.hidden) for who in self.voices]

    @cached_property
    def to_review(self) -> list[VisibleCharacter]:
        return [
            who for who in self.cast if self.viewer.is_gm and who.character.approval == Approval.SUBMITTED
        ]

    @property
    def sent_back(self) -> list[VisibleCharacter]:
        return [who for who in self.mine if who.character.approval == Approval.SENT_BACK]

    @property
    def milestones(self) -> list[Milestone]:
        own = (who.character for who in self.mine if who.playable)
        return [milestone for each in own if (milestone := milestone_of(self.viewer, each))]

    @property
    def outcomes(self) -> list[Entry]:
        return unread_outcomes(self.viewer)

    @cached_property
    def _everyone(self) -> list[Member]:
        return self.in_play.load(_everyone_in)

    @property
    def members(self) -> list[Member]:
        return [each for each in self._everyone if not each.left_at]

    @property
    def saved_rolls(self) -> list[RollButton]:
        own = (each for each in self._everyone if each.pk == self.viewer.pk)
        return [button for member in own for button in roll_buttons(member, self.in_play.active)]

    @cached_property
    def log(self) -> LogPage:
        rows = [*self._everyone, *self.in_play.rows, *(each.counter for each in self.counters)]
        end, batches = self.viewer.campaign.last_event + 1, self.in_play.load(_batches_of_log)
        return lines_before(self.viewer, end, back_to=self.back_to, at_hand=rows, shared=batches)

    @property
    def dice(self) -> str:
        return self.viewer.campaign.rules.dice(self.viewer.campaign.options)


def _everyone_in(campaign: Campaign) -> list[Member]:
    return everyone_with_rolls(campaign.pk)


def _batches_of_log(campaign: Campaign) -> dict[int, Reading]:
    return {}
