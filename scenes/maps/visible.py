"""A scene's map as one member sees it. To a player, whoever stands in a hidden zone is in none."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Member
from characters.models import Character
from characters.visible import VisibleCharacter
from rules.vocabulary import signed
from scenes.fighters import Fighter
from scenes.maps.layout import Box
from scenes.maps.stored import Link, Zone, digest
from scenes.models import Place, Scene


@dataclass(frozen=True)
class Token:
    """Its repr has all that it shows, and so is a key for the cache."""

    character: Character = field(repr=False)
    look: tuple[object, ...]
    movable: bool
    has_turn: bool
    is_out: bool

    @classmethod
    def of(cls, character: Character, fighter: Fighter | None, *, movable: bool) -> "Token":
        look = character.pk, character.name, character.token_view
        return cls(
            character, look, movable, bool(fighter and fighter.has_turn), bool(fighter and fighter.out)
        )


@dataclass(frozen=True)
class VisibleZone:
    id: str  # empty but for a GM
    name: str
    box: Box
    is_placed: bool
    hidden: bool
    tokens: list[Token] = field(default_factory=list, repr=False)
    aspects: list[Any] = field(default_factory=list, repr=False)  # in whatever form the page draws them

    @property
    def slug(self) -> str:
        return digest(self.name)


@dataclass(frozen=True)
class VisibleLink:
    id: str
    ends: tuple[VisibleZone, ...]
    words: str
    difficulty: int | None
    hidden: bool
    label: str

    @property
    def is_secret(self) -> bool:
        return self.hidden or any(zone.hidden for zone in self.ends)


class VisibleMap:
    def __init__(self, viewer: Member, scene: Scene) -> None:
        self.viewer, self.scene = viewer, scene
        self.id = f"map-{scene.pk}"
        self.editable = viewer.is_gm and not viewer.campaign.archived
        known = scene.map_for(viewer)
        self.is_arranged = known.is_arranged
        boxes = known.boxes()
        self._zones = {key: self._zone(zone, boxes[key]) for key, zone in known.zones.items()}
        self.zones = list(self._zones.values())
        self.links = [self._link(link) for link in known.links.values()]
        self.tray: list[Token] = []

    def __bool__(self) -> bool:
        return bool(self.zones or self.scene.picture_id)

    def add_cast(
        self, cast: Iterable[VisibleCharacter], places: Mapping[str, Place], fighters: Iterable[Fighter] = ()
    ) -> None:
        """`places` are by their characters' keys. Player characters come first."""
        may_move = self.scene.is_open or self.editable
        fighting = {each.character.pk: each for each in fighters}
        for who in sorted(cast, key=lambda who: who.character.is_npc) if self.zones else ():
            place, fighter = places.get(who.character.key), fighting.get(who.character.pk)
            zone = self._zones.get(place.zone) if place else None
            token = Token.of(who.character, fighter, movable=may_move and who.playable)
            (zone.tokens if zone else self.tray).append(token)

    def add_aspect(self, zone_key: str, card: object) -> None:
        self._zones[zone_key].aspects.append(card)

    def has_zone(self, key: str) -> bool:
        return key in self._zones

    def _zone(self, zone: Zone, box: Box) -> VisibleZone:
        return VisibleZone(zone.id if self.viewer.is_gm else "", zone.name, box, bool(zone.box), zone.hidden)

    def _link(self, link: Link) -> VisibleLink:
        ends = tuple(self._zones[key] for key in link.ends)
        label = " · ".join(filter(None, [link.words, self._difficulty(link.difficulty)]))
        return VisibleLink(link.id, ends, link.words, link.difficulty, link.hidden, label)

    def _difficulty(self, number: int | None) -> str:
        """With its sign in the games whose totals are steps of a ladder."""
        if number is None:
            return ""
        return signed(number) if self.viewer.campaign.rules.total_name(0) else str(number)
