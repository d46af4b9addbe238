"""A scene's zones and links as plain values, to and from its columns.

A zone is known for ever by its key, which is the name that it was first given. Places, aspects and links hold
the key, so a new name changes nothing else. A key may be a secret name: it never leaves the server.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Self

from campaigns.models import new_key
from scenes.maps.layout import Box, filled, grid

if TYPE_CHECKING:
    from scenes.models import Scene

MAX_ZONES, MAX_LINKS, MAX_WORDS, MAX_DIFFICULTY = 30, 90, 60, 20


def digest(text: str) -> str:
    """Fit for a URL or an element's id."""
    return sha256(text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Zone:
    key: str
    name: str
    box: Box | None = None  # until the GM places it
    hidden: bool = False

    @property
    def id(self) -> str:
        """For a GM alone."""
        return digest(self.key)


@dataclass(frozen=True)
class Link:
    id: str
    ends: tuple[str, ...]  # the keys of two zones
    words: str = ""
    difficulty: int | None = None
    hidden: bool = False

    def as_stored(self) -> dict[str, Any]:
        stored = {"ends": list(self.ends), "words": self.words, "hidden": self.hidden}
        return stored if self.difficulty is None else stored | {"difficulty": self.difficulty}


class SceneMap:
    """Its changes give a new one. A link lasts only while both of its zones do."""

    def __init__(self, zones: Sequence[Zone] = (), links: Sequence[Link] = ()) -> None:
        self.zones = {zone.key: zone for zone in zones}
        self.links = {link.id: link for link in links if len(self.zones.keys() & link.ends) == 2}

    @classmethod
    def of(cls, scene: "Scene") -> Self:
        boxes = {key: Box(*box) for key, box in scene.zone_boxes.items()}
        zones = [
            Zone(key, scene.zone_names.get(key, key), boxes.get(key), key in scene.hidden_zones)
            for key in scene.zones
        ]
        return cls(zones, [_link(*each) for each in sorted(scene.links.items())])

    def columns(self) -> dict[str, Any]:
        """Each fact apart from the others, so that undoing one leaves the rest."""
        zones = self.zones.values()
        return {
            "zones": list(self.zones),
            "zone_names": {zone.key: zone.name for zone in zones if zone.name != zone.key},
            "zone_boxes": {zone.key: list(zone.box) for zone in zones if zone.box},
            "hidden_zones": {zone.key: True for zone in zones if zone.hidden},
            "links": {link.id: link.as_stored() for link in self.links.values()},
        }

    @property
    def names(self) -> list[str]:
        return [zone.name for zone in self.zones.values()]

    def named(self, name: str) -> Zone | None:
        return next((zone for zone in self.zones.values() if zone.name == name), None)

    def public(self) -> "SceneMap":
        """As if the hidden zones and links had never been."""
        zones, links = self.zones.values(), self.links.values()
        return SceneMap(
            [each for each in zones if not each.hidden], [each for each in links if not each.hidden]
        )

    @property
    def is_arranged(self) -> bool:
        """By hand. Hidden zones count only when there are no others, since players must not feel them."""
        return any(zone.box for zone in (self.public().zones or self.zones).values())

    def boxes(self) -> dict[str, Box]:
        """Every zone's. Those that players see are arranged as on their own map."""
        shown = [zone for zone in self.zones.values() if not zone.hidden]
        hidden = [zone for zone in self.zones.values() if zone.hidden]
        boxes = grid(len(shown), len(hidden))
        if any(zone.box for zone in shown):
            boxes = filled([zone.box for zone in shown])
        if any(zone.box for zone in self.zones.values()):
            boxes[len(shown) :] = filled([zone.box for zone in hidden], around=boxes[: len(shown)])
        return {zone.key: box for zone, box in zip([*shown, *hidden], boxes, strict=True)}

    def new_zone(self, name: str) -> Zone:
        return Zone(new_key() if name in self.zones else name, name)

    def with_zones(self, *zones: Zone) -> "SceneMap":
        return SceneMap([*self.zones.values(), *zones], list(self.links.values()))

    def with_link(self, link: Link) -> "SceneMap":
        return SceneMap(list(self.zones.values()), [*self.links.values(), link])

    def without(self, part: Zone | Link) -> "SceneMap":
        zones, links = self.zones.values(), self.links.values()
        return SceneMap([each for each in zones if each != part], [each for each in links if each != part])

    def with_names(self, names: Sequence[str]) -> "SceneMap":
        """Just these zones. If one name alone has given way to another, that zone is renamed."""
        zones = [self.named(name) or self.new_zone(name) for name in names]
        if len(names) == len(self.zones):
            pairs = zip(self.zones.values(), names, strict=True)
            if len(renamed := [replace(zone, name=name) for zone, name in pairs if zone.name != name]) == 1:
                return self.with_zones(*renamed)
        after = SceneMap(zones, list(self.links.values()))
        return after.with_places(zones) if self.is_arranged else after

    def with_places(self, zones: Sequence[Zone]) -> "SceneMap":
        """With these zones too. Each that has no place is given one, clear of all the others."""
        boxes = self.boxes()
        others = [box for key, box in boxes.items() if key not in {zone.key for zone in zones}]
        places = filled([zone.box for zone in zones], around=others)
        return self.with_zones(*(replace(zone, box=box) for zone, box in zip(zones, places, strict=True)))

    def pinned(self, *, hidden_only: bool) -> "SceneMap":
        """With zones fixed where the GM sees them, so that moving one does not shuffle the others."""
        boxes = self.boxes()
        zones = (zone for zone in self.zones.values() if zone.hidden or not hidden_only)
        return self.with_zones(*(replace(zone, box=boxes[zone.key]) for zone in zones))


def _link(link_id: str, stored: Mapping[str, Any]) -> Link:
    return Link(link_id, **{**stored, "ends": tuple(stored.get("ends", ()))})
