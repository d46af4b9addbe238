"""The middle of the table: each open scene with its aspects, zones and conflict, as one member sees it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.functional import cached_property

from characters.models import Character
from characters.visible import VisibleCharacter
from counters.visible import VisibleCounter
from destino.table.groups import NpcGroup, grouped
from rules import play
from rules.play.order import TurnOrder
from rules.play.upkeep import time_left
from scenes.chores import chores
from scenes.fighters import Fighter, fighters
from scenes.maps.visible import VisibleMap
from scenes.models import Conflict, Scene
from scenes.visible import mid_move

if TYPE_CHECKING:
    from destino.table.board import Board


@dataclass(frozen=True)
class AspectChip:
    aspect: play.Aspect
    id: int | None  # of a placed one, which a GM can edit
    hidden: bool
    text: str
    on: str
    free_for: list[str]
    tints: list[str]  # of each of those
    note: str
    time_left: str

    @property
    def free_uses(self) -> list[tuple[str, str, int]]:
        """A character's name and tint, and how many they have."""
        return [(*who, count) for who, count in Counter(zip(self.free_for, self.tints, strict=True)).items()]


@dataclass(frozen=True)
class Turn:
    """Whose turn it is, with what they can do if this member may act for them."""

    character: Character | None  # None for a fighter that this member may not see
    is_own: bool = False
    moves: tuple[tuple[str, str, bool], ...] = ()  # a label, a URL, and whether that is a dialog
    may_act: bool = False
    next_up: tuple[Character, ...] = ()  # if all that is left is to pass the turn to one of these

    @property
    def view(self) -> tuple[object, ...]:
        who = self.character and (self.character.name_with_players, self.character.token_view)
        return who, self.is_own, self.moves, self.may_act, [(each.pk, each.name) for each in self.next_up]


class Area:
    """An open scene; or, with none open, the table at large."""

    def __init__(self, board: "Board", scene: Scene | None) -> None:
        self.board, self.scene = board, scene
        self.viewer, self.in_play, self.table = board.viewer, board.in_play, board.table
        self.id = f"scene-{scene.pk if scene else 0}"
        self.conflict: Conflict | None = self.in_play.conflicts.get(scene.pk) if scene else None

    @cached_property
    def cast(self) -> list[VisibleCharacter]:
        return self.board.cast_of(self.scene)

    @cached_property
    def npcs(self) -> list[VisibleCharacter]:
        """The GM's own come before the players' squads."""
        here = [who for who in self.cast if who.character.is_npc and who not in self.board.mine]
        if self.in_play.is_between_scenes:
            return [who for who in here if who.character.has_player]
        return sorted(here, key=lambda who: who.character.has_player)

    @property
    def npc_groups(self) -> list[NpcGroup]:
        return grouped(self.npcs)

    @cached_property
    def map(self) -> VisibleMap | None:
        if self.scene is None or not (visible_map := VisibleMap(self.viewer, self.scene)):
            return None
        visible_map.add_cast(self.cast, self.in_play.places, self.fighters)
        for aspect in self.table.placed if self._zoned else ():
            if aspect.ref in self._zoned and self.table.may_read(aspect):
                visible_map.add_aspect(self._zoned[aspect.ref], self._card(aspect))
        return visible_map

    @cached_property
    def _zoned(self) -> dict[str, str]:
        """The zone of each aspect that is drawn on the map, by their keys."""
        here = [each for each in self.in_play.aspects if each.zone and each.scene == self.scene]
        return {each.key: each.zone for each in here if each.zone_name(self.viewer)}

    @cached_property
    def aspects(self) -> list[AspectChip]:
        """Those placed here in no zone, and those on sheets that someone has a free use of."""
        here = {who.character.key for who in self.cast}
        scenes = {self.scene.key if self.scene else "", *([""] if self is self.board.areas[0] else [])}
        placed = [
            each for each in self.table.placed if (each.on in here if each.on else each.scene in scenes)
        ]
        on_sheets = (each for key in sorted(here) for each in self.table[key].aspects)
        written = [each for each in on_sheets if any(self.table[key].sight for key in each.free_uses)]
        off_the_map = (each for each in placed + written if each.ref not in self._zoned)
        return [self._card(each) for each in off_the_map if self.table.may_read(each)]

    @cached_property
    def counters(self) -> list[VisibleCounter]:
        """This scene's and its cast's. The campaign's own go with the first scene."""
        homes = {who.character.key for who in self.cast} | ({self.scene.key} if self.scene else set())
        homes |= {""} if self is self.board.areas[0] else set()
        return [
            visible_counter
            for visible_counter in self.board.counters
            if visible_counter.counter.home in homes
        ]

    @cached_property
    def fighters(self) -> list[Fighter]:
        return fighters(self.viewer, self.conflict) if self.conflict else []

    @property
    def order_view(self) -> list[tuple[object, ...]]:
        return [each.view for each in self.fighters]

    @property
    def player_in_turn(self) -> Character | None:
        """The character who alone has the turn, if a player runs it. For their own, a GM has a gold card."""
        due = [each.character for each in self.fighters if each.has_turn]
        return due[0] if len(due) == 1 and due[0].has_player else None

    @property
    def gm_pool(self) -> int | None:
        return self.in_play.gm_pools.get(self.scene.key) if self.scene else None

    @property
    def conflict_kind(self) -> str:
        kind = self.viewer.campaign.rules.conflict_inputs(self.table.options)[0]
        return kind.show(self.conflict.settings[kind.key]) if self.conflict else ""

    @cached_property
    def _order(self) -> TurnOrder | None:
        return self.in_play.turn_order(self.conflict, self.viewer) if self.conflict else None

    @property
    def round_is_over(self) -> bool:
        return bool(self._order and not self._order.yet_to_act)

    @property
    def waits_for_gm(self) -> bool:
        return bool(self._order and self._order.waits_for_gm(mid_move(self.board.waiting)))

    @property
    def round_has_chores(self) -> bool:
        """With none, there is nothing to preview."""
        return bool(chores(self.viewer, play.Moment.ROUND, self.scene))

    @cached_property
    def turns(self) -> list[Turn]:
        """The member's own first."""
        if (order := self._order) is None:
            return []
        turns = [
            self._turn(self.in_play.active[each.key]) for each in order.called(mid_move(self.board.waiting))
        ]
        if order.picker:
            seen = tuple(self.in_play.active[each.key] for each in order.yet_to_act if each.sight)
            return [replace(turn, moves=(), next_up=seen if turn.character else ()) for turn in turns]
        return sorted(turns, key=lambda turn: not turn.is_own)

    @property
    def turns_view(self) -> tuple[object, ...]:
        """The game may have its own name for the GM, whom a hidden fighter's turn waits for."""
        return str(self.viewer.campaign.rules.gm_name), [turn.view for turn in self.turns]

    def _turn(self, character: Character) -> Turn:
        who = self.board.visible_characters.get(character.key)
        if who is None or not who.playable:
            return Turn(character if who else None)
        actor = self.table[character.key]
        moves = tuple(
            (
                str(shortcut.label),
                reverse("move", args=[character.pk, move.key], query=dict(shortcut.given)),
                move.asks(self.table, actor),
            )
            for move, shortcut in self.viewer.campaign.rules.turn_moves(self.table, actor)
        )
        return Turn(character, not (self.viewer.is_gm and character.has_player), moves, may_act=True)

    def _card(self, aspect: play.Aspect) -> AspectChip:
        table = self.table
        row = next((each for each in self.in_play.aspects if each.key == aspect.ref), None)
        free_for = [self.in_play.characters[key] for key in aspect.free_uses if table[key].sight]
        return AspectChip(
            aspect,
            row.pk if row else None,
            bool(row and row.hidden),
            table.wording(aspect),
            table.name(aspect.on) if aspect.on else "",
            [each.name for each in free_for],
            [each.tint for each in free_for],
            row.get_issue_display()
            if row and row.issue
            else self.viewer.campaign.rules.aspect_note(table, aspect),
            time_left(aspect.lasts, aspect.left),
        )
