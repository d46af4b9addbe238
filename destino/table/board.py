"""Everything on the table, as one member sees it."""

from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.live import presence
from campaigns.models import Member
from campaigns.stretches import Stretch, lines_before
from characters.models import Approval
from characters.portrayal import Portrayal
from counters.access import in_play_for
from counters.faces import Face
from destino.table.areas import Area
from rules.inputs import Choice
from rules.play import Aspect, Prompt, Table
from rules.refusals import Words
from scenes.actions.exchanges import open_moves
from scenes.fighters import Fighter
from scenes.stage import Stage
from scenes.telling import Telling, waiting_for


class Board:
    def __init__(self, viewer: Member, back_to: int | None = None) -> None:
        self.viewer = viewer
        self.back_to = back_to  # the oldest line that an open page shows already
        self.stage = Stage.of(viewer.campaign)

    @property
    def table(self) -> Table:
        return self.stage.table(self.viewer)

    @cached_property
    def portrayals(self) -> dict[str, Portrayal]:
        in_play = self.stage.in_play.items()
        return {key: Portrayal(self.viewer, each) for key, each in in_play if each.sight(self.viewer)}

    @property
    def cast(self) -> list[Portrayal]:
        return list(self.portrayals.values())

    @cached_property
    def mine(self) -> list[Portrayal]:
        return [who for who in self.cast if who.runs_it and who.character.owner_id == self.viewer.pk]

    @cached_property
    def party(self) -> list[Portrayal]:
        return [who for who in self.cast if not who.character.is_npc and who not in self.mine]

    @cached_property
    def npcs(self) -> list[Portrayal]:
        return [who for who in self.cast if who.character.is_npc and who not in self.mine]

    @cached_property
    def areas(self) -> list[Area]:
        """A player's own scene comes first."""
        own = {self.stage.scene_of(who.character) for who in self.mine}
        scenes = sorted(self.stage.scenes, key=lambda scene: scene not in own)
        return [Area(self, scene) for scene in scenes] or [Area(self, None)]

    @property
    def off_stage(self) -> list[Portrayal]:
        waiting = self.npcs if self.viewer.is_gm and self.stage.scenes else []
        return [who for who in waiting if self.stage.scene_of(who.character) is None]

    @cached_property
    def fighters(self) -> dict[int, Fighter]:
        return {fighter.character.pk: fighter for area in self.areas for fighter in area.fighters}

    @cached_property
    def counters(self) -> list[Face]:
        return [Face(self.viewer, counter) for counter in in_play_for(self.viewer)]

    @cached_property
    def waiting(self) -> list[Telling]:
        return waiting_for(self.viewer)

    @property
    def waits_for_viewer(self) -> bool:
        if any(asked.is_own and asked.may_answer for telling in self.waiting for asked in telling.questions):
            return True
        if self.viewer.is_gm and any(face.to_reveal for face in self.counters):
            return True
        return bool(self.stage.conflicts) and any(turn.is_own for area in self.areas for turn in area.turns)

    @cached_property
    def _open_roll(self) -> tuple[Telling, Prompt] | None:
        """The member's own latest roll that an aspect could still change."""
        recent = [line.data["telling"] for line in reversed(self.log.entries) if "telling" in line.data]
        for telling in (each for each in [*self.waiting, *recent] if each.is_current):
            for asked in telling.prompts:
                if (
                    asked.is_own
                    and asked.may_answer
                    and any(option.uses_aspect for option in asked.prompt.buttons)
                ):
                    return telling, asked.prompt
        return None

    def uses_of(self, aspect: Aspect) -> list[tuple[Words, str]]:
        if self._open_roll is None:
            return []
        telling, prompt = self._open_roll
        return [
            (
                option.label,
                reverse("answer", args=[telling.exchange.pk, telling.exchange.step, prompt.key, option.key]),
            )
            for option in prompt.buttons
            if option.uses_aspect
            and isinstance(pick := option.inputs[0], Choice)
            and aspect.ref in pick.choices
        ]

    @property
    def directs(self) -> bool:
        return self.viewer.is_gm and not self.viewer.campaign.archived

    @property
    def gm_moves(self) -> list[tuple[str, Words]]:
        return [(move.key, move.label) for move in open_moves(self.viewer, self.table, None)]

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
    def _everyone(self) -> list[Member]:
        return presence.everyone(self.viewer.campaign_id)

    @property
    def members(self) -> list[Member]:
        return [each for each in self._everyone if not each.left_at]

    @cached_property
    def log(self) -> Stretch:
        rows = [*self._everyone, *self.stage.rows, *(face.counter for face in self.counters)]
        return lines_before(
            self.viewer, self.viewer.campaign.last_event + 1, back_to=self.back_to, at_hand=rows
        )

    @property
    def dice(self) -> str:
        return self.viewer.campaign.rules.dice(self.viewer.campaign.options)
