"""All that is in play in a campaign, read once, and handed to the rules as plain values."""

from collections.abc import Callable, Hashable, Set
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from django.db.models import Model
from django.utils.functional import cached_property

from campaigns.models import Campaign, GameSession, Member
from characters.models import Character
from rules import play
from rules.play.order import TurnOrder
from rules.play.table import Zone
from rules.sheets import Sight
from rules.vocabulary import natural_order
from scenes import clocks, queries
from scenes.actors import as_actor, onlooker
from scenes.models import Aspect, Conflict, Exchange, Place, Scene

T = TypeVar("T")
M = TypeVar("M", bound=Model)
P = TypeVar("P", Aspect, Place)


class InPlay:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.as_of = campaign.last_event
        self._actors: dict[tuple[int | None, str], dict[str, play.Actor]] = {}
        self._seen_as: dict[tuple[str, Sight], play.Actor] = {}
        self._tables: dict[tuple[int | None, str], play.Table] = {}
        self._exchanges: dict[str, Exchange] | None = None
        self._closed: dict[int, list[Exchange]] = {}
        self._loaded: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        """Every write adds an event, so what was read is good for as long as there is no new one."""
        in_play = campaign.__dict__.get("in_play")
        if in_play is None or in_play.as_of != campaign.last_event:
            in_play = campaign.__dict__["in_play"] = cls(campaign)
        return in_play

    @classmethod
    def afresh(cls, campaign: Campaign) -> Self:
        """For undo, which alone changes things without a new event."""
        campaign.__dict__.pop("in_play", None)
        return cls.of(campaign)

    def load(self, loader: Callable[..., T], *arguments: Hashable) -> T:
        """Call `loader(campaign, *arguments)` once for all readers, for what later apps keep in play."""
        if (loader, arguments) not in self._loaded:
            self._loaded[loader, arguments] = loader(self.campaign, *arguments)
        loaded: T = self._loaded[loader, arguments]
        return loaded

    @cached_property
    def characters(self) -> dict[str, Character]:
        """The deleted and the retired too, whom old exchanges still name."""
        everyone = self._ours(queries.characters(self.campaign.pk))
        return {each.key: each for each in sorted(everyone, key=lambda each: natural_order(each.name))}

    @cached_property
    def active(self) -> dict[str, Character]:
        return {key: each for key, each in self.characters.items() if not (each.deleted or each.retired)}

    @cached_property
    def session(self) -> GameSession | None:
        """The one being played, or else the last."""
        return next(iter(self._ours(queries.session(self.campaign.pk))), None)

    @cached_property
    def scenes(self) -> list[Scene]:
        return self._ours(queries.scenes(self.campaign.pk))

    @cached_property
    def is_between_scenes(self) -> bool:
        """Rather than in one, or at a table that plays without them."""
        return not self.scenes and bool(queries.any_ended_scene(self.campaign.pk))

    @cached_property
    def places(self) -> dict[str, Place]:
        scenes = {scene.pk: scene for scene in self.scenes}
        places = self._joined(queries.places(list(scenes))) if scenes else []
        for place in places:
            place.scene = scenes[place.scene_id]
        return {place.character.key: place for place in places}

    @cached_property
    def conflicts(self) -> dict[int, Conflict]:
        """By scene."""
        found = [conflict for scene in self.scenes if (conflict := getattr(scene, "going_on", None))]
        return {each.scene_id: each for each in self._ours(found)}

    @cached_property
    def aspects(self) -> list[Aspect]:
        if not self.campaign.rules.aspect_rules:
            return []
        aspects = self._joined(queries.aspects(self.campaign.pk, [scene.pk for scene in self.scenes]))
        return [each for each in aspects if not each.character or each.character.key in self.active]

    def exchanges(self, keys: Set[str] = frozenset()) -> dict[str, Exchange]:
        """At least those with these keys, and all that wait for an answer."""
        if self._exchanges is None or not keys <= self._exchanges.keys():
            found = self._ours(queries.exchanges(self.campaign.pk, list(keys)))
            self._exchanges = {each.key: each for each in found}
        return self._exchanges

    @cached_property
    def open_exchanges(self) -> list[Exchange]:
        """The recent ones whose character has not rolled again, and all that wait. The latest step first."""
        scenes = {None, *(scene.pk for scene in self.scenes)}
        recent = self._ours(queries.not_rolled_over(self.campaign.pk, self.as_of))
        found = {each.key: each for each in recent if each.scene_id in scenes}
        found |= {key: each for key, each in self.exchanges().items() if each.waiting}
        return sorted(found.values(), key=lambda each: -each.last_event)

    def closed_since(self, number: int) -> list[Exchange]:
        """The recent ones whose character has rolled again after that event."""
        if number not in self._closed:
            recent = queries.not_rolled_over(self.campaign.pk, number)
            self._closed[number] = self._ours([each for each in recent if vars(each)["superseded"]])
        return self._closed[number]

    @cached_property
    def is_waiting(self) -> bool:
        """For anyone's answer. It reads no sheet."""
        return bool(queries.any_waiting(self.campaign.pk))

    @property
    def rows(self) -> list[Model]:
        """So that a page's log need not read them again."""
        pieces = [*self.scenes, *self.places.values(), *self.conflicts.values(), *self.aspects]
        return [*self.characters.values(), *pieces, *filter(None, [self.session])]

    def _joined(self, pieces: list[P]) -> list[P]:
        """With the rows that are here already. Joining them in SQL costs more than the query itself."""
        by_id = {each.pk: each for each in self.characters.values()}
        for piece in pieces:
            if piece.character_id in by_id:
                piece.character = by_id[piece.character_id]
        return self._ours(pieces)

    def _ours(self, rows: list[M]) -> list[M]:
        for row in rows:
            row.campaign = self.campaign  # type: ignore[attr-defined]
        return rows

    def scene_of(self, character: Character) -> Scene | None:
        if place := self.places.get(character.key):
            return place.scene
        if character.is_npc and not character.has_player:
            return None
        if character.is_npc and character.owner_id:
            leader = self._leaders.get(character.owner_id)
            return self.scene_of(leader) if leader else None
        return self.scenes[0] if self.scenes else None

    @cached_property
    def _leaders(self) -> dict[int | None, Character]:
        """An NPC that a player runs goes where their character goes, until it is put somewhere else."""
        party = [each for each in reversed(self.active.values()) if each.owner_id and not each.is_npc]
        return {each.owner_id: each for each in sorted(party, key=lambda each: each.is_pc)}

    def cast(self, scene: Scene) -> list[Character]:
        return list(self.casts.get(scene.pk, []))

    @cached_property
    def casts(self) -> dict[int | None, list[Character]]:
        """By the id of each open scene, and under None those who are in none."""
        casts: dict[int | None, list[Character]] = {}
        for each in self.active.values():
            scene = self.scene_of(each)
            casts.setdefault(scene.pk if scene else None, []).append(each)
        return casts

    def cast_when_open(self, scene: Scene) -> list[Character]:
        if scene.is_open:
            return self.cast(scene)
        placed = set(scene.places.filter(gone=False).values_list("character", flat=True))
        return [
            each for each in self.active.values() if each.pk in placed or not (each.is_npc or self.scenes)
        ]

    def conflict_of(self, key: str) -> Conflict | None:
        return next((conflict for conflict in self.conflicts.values() if key in conflict.order), None)

    def turn_order(self, conflict: Conflict, member: Member) -> TurnOrder:
        return conflict.turn_order(self.actors(member))

    def gm_allowance(self, scene: Scene) -> int | None:
        if (pool := self.campaign.rules.gm_pool) is None:
            return None
        return pool.allowance(as_actor(each, self._anyone, self._anyone) for each in self.cast(scene))

    @cached_property
    def gm_pools(self) -> dict[str, int]:
        """By open scene. Empty in a game where the GM has none."""
        allowances = ((scene, self.gm_allowance(scene)) for scene in self.scenes)
        return {scene.key: max(each + scene.gm_points, 0) for scene, each in allowances if each is not None}

    def actors(self, member: Member) -> dict[str, play.Actor]:
        if (member.pk, member.role) not in self._actors:
            everyone = self.characters.items()
            self._actors[member.pk, member.role] = {key: self._actor(each, member) for key, each in everyone}
        return self._actors[member.pk, member.role]

    def table(self, member: Member) -> play.Table:
        if (member.pk, member.role) not in self._tables:
            self._tables[member.pk, member.role] = self._table(member)
        return self._tables[member.pk, member.role]

    def table_under(self, member: Member, definition_key: str) -> play.Table:
        """With the sheets and the words of another version of the game, for telling what began under it."""
        today = self.table(member)
        if definition_key == self.campaign.definition_key:
            return today

        def as_it_was() -> play.Table:
            rules = self.campaign.rules_under(definition_key)
            actors = {
                key: replace(each, read_sheet=partial(self.characters[key].sheet_under, rules))
                for key, each in today.actors.items()
            }
            return replace(
                today,
                actors=actors,
                term=lambda key: rules.term(key) if rules.has_term(key) else today.term(key),
                has_shared_sheets=rules.has_shared_sheets,
                renamed_fields=rules.renamed_fields,
            )

        return today.once(("under", definition_key), as_it_was)

    def _table(self, member: Member) -> play.Table:
        fights: dict[str, play.Fight] = {}
        for conflict in self.conflicts.values():
            fights |= dict.fromkeys(conflict.order, self.turn_order(conflict, member).as_fight(conflict.key))
        return play.Table(
            options=self.campaign.options,
            actors=self.actors(member),
            term=self.campaign.rules.term,
            placed=[self._aspect(each) for each in self.aspects],
            fights=fights,
            gm_pools=self.gm_pools,
            is_gm=member.is_gm,
            in_session=bool(self.session and not self.session.ended),
            now=self.as_of,
            clocks=partial(clocks.provided().names, member),
            zones=partial(self._zones, member),
            gm_name=self.campaign.rules.gm_name,
            has_shared_sheets=self.campaign.rules.has_shared_sheets,
            idle_fields=self.campaign.rules.idle_fields,
            renamed_fields=self.campaign.rules.renamed_fields,
        )

    def _zones(self, member: Member, scene_key: str) -> list[Zone]:
        scenes = (scene for scene in self.scenes if scene.key == scene_key)
        here = {key: place.zone for key, place in self.places.items() if place.scene.key == scene_key}
        return [
            Zone(zone.name, [who for who, at in here.items() if at == zone.key], zone.hidden)
            for scene in scenes
            for zone in scene.map_for(member).zones.values()
        ]

    @cached_property
    def _anyone(self) -> Member:
        return onlooker(self.campaign)

    def _actor(self, character: Character, member: Member) -> play.Actor:
        """One for all who see as much of it."""
        seen = character.key, character.sight(member)
        if seen not in self._seen_as:
            scene = self.scene_of(character)
            self._seen_as[seen] = as_actor(character, member, self._anyone, scene.key if scene else "")
        return self._seen_as[seen]

    def _aspect(self, aspect: Aspect) -> play.Aspect:
        return play.Aspect(
            ref=aspect.key,
            text=aspect.text,
            term="" if aspect.text else aspect.details["kind"],
            on=aspect.character.key if aspect.character else "",
            scene=aspect.scene.key if aspect.scene and aspect.scene.is_open else "",
            public=not aspect.is_secret,
            free_uses=tuple(aspect.free_uses),
            lasts=aspect.lasts,
            left=aspect.left,
            copy_of=aspect.copy_of,
            details=aspect.details,
        )
