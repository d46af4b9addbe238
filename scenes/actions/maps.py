"""The GM's hand on a scene's zones and links. Moving a token is `put_in_scene`."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.access import require_gm
from campaigns.models import Member, new_key
from campaigns.revisions import revise
from campaigns.writing import action
from rules.inputs import Choice, Flag, Input, Name, Number, Text, clean_all, clean_changes
from rules.refusals import Invalid, Refused
from scenes import access, events
from scenes.maps.layout import SIDE, SMALLEST, Box
from scenes.maps.stored import MAX_DIFFICULTY, MAX_LINKS, MAX_WORDS, MAX_ZONES, Link, SceneMap, Zone
from scenes.models import Scene

HIDDEN = Flag("hidden", _("Hidden from the players"))
ZONE_INPUTS = (Text("name", pgettext_lazy("of a thing", "Name"), limit=MAX_WORDS, required=True), HIDDEN)
BOX_INPUTS = (
    Number("x", _("From the left, %"), low=0, high=SIDE - SMALLEST, folded=True),
    Number("y", _("From the top, %"), low=0, high=SIDE - SMALLEST, folded=True),
    Number("width", _("Width, %"), low=SMALLEST, high=SIDE, folded=True),
    Number("height", _("Height, %"), low=SMALLEST, high=SIDE, folded=True),
)
LINK_INPUTS = (
    Text("words", _("What lies between"), hint=_("A ladder or a barred door, say."), limit=MAX_WORDS),
    Number("difficulty", _("Difficulty"), low=-MAX_DIFFICULTY, high=MAX_DIFFICULTY),
    HIDDEN,
)


def end_inputs(scene: Scene) -> list[Input]:
    names = {name: name for name in scene.map.names}
    return [
        Choice("from", pgettext_lazy("a link's zone", "From"), choices=names, required=True, narrow=True),
        Choice("to", pgettext_lazy("a link's zone", "To"), choices=names, required=True, narrow=True),
    ]


@action
def add_zone(member: Member, scene_id: int, given: object) -> Zone:
    scene = _to_edit(member, scene_id)
    values = clean_all([*ZONE_INPUTS, *BOX_INPUTS], given)
    if len(scene.zones) >= MAX_ZONES:
        raise Refused(_("This is too many. The most it can hold: %d.") % MAX_ZONES, code="too_many")
    zone = replace(scene.map.new_zone(values["name"]), hidden=values["hidden"])
    if scene.map.is_arranged or any(values[key] is not None for key in Box._fields):
        after = scene.map.pinned(hidden_only=zone.hidden).with_places([zone])
    else:
        after = scene.map.with_zones(zone)
    _revise(member, scene, _changed(after, after.zones[zone.key], values))
    return scene.map.zones[zone.key]


@action
def change_zone(member: Member, scene_id: int, zone_id: str, given: object) -> Zone:
    scene = _to_edit(member, scene_id)
    zone = access.zone_of(scene, zone_id)
    after = _changed(scene.map, zone, clean_changes([*ZONE_INPUTS, *BOX_INPUTS], given))
    if zone.hidden and not after.zones[zone.key].hidden:
        revise(member, scene, events.ZONE_REVEALED, {"zone": zone.key}, **after.columns())
    else:
        _revise(member, scene, after)
    return after.zones[zone.key]


@action
def remove_zone(member: Member, scene_id: int, zone_id: str) -> None:
    """Its links and aspects go with it, and whoever stood there is in no zone."""
    scene = _to_edit(member, scene_id)
    after = scene.map.without(access.zone_of(scene, zone_id))
    empty_zones(member, scene, after)
    _revise(member, scene, after)


@action
def add_link(member: Member, scene_id: int, given: object) -> Link:
    scene = _to_edit(member, scene_id)
    values = clean_all([*end_inputs(scene), *LINK_INPUTS], given)
    keys = {zone.name: zone.key for zone in scene.map.zones.values()}
    link = Link(new_key(), (keys[values.pop("from")], keys[values.pop("to")]), **values)
    if link.ends[0] == link.ends[1]:
        raise Invalid(_("Choose two different zones."), field="to")
    if any(set(each.ends) == set(link.ends) for each in scene.map.links.values()):
        raise Invalid(_("These zones are linked already."), code="already_linked", field="to")
    if len(scene.map.links) >= MAX_LINKS:
        raise Refused(_("This is too many. The most it can hold: %d.") % MAX_LINKS, code="too_many")
    _revise(member, scene, scene.map.with_link(link))
    return link


@action
def change_link(member: Member, scene_id: int, link_id: str, given: object) -> Link:
    scene = _to_edit(member, scene_id)
    link = replace(access.link_of(scene, link_id), **clean_changes(LINK_INPUTS, given))
    _revise(member, scene, scene.map.with_link(link))
    return link


@action
def remove_link(member: Member, scene_id: int, link_id: str) -> None:
    scene = _to_edit(member, scene_id)
    _revise(member, scene, scene.map.without(access.link_of(scene, link_id)))


def empty_zones(member: Member, scene: Scene, after: SceneMap) -> None:
    """Those that the map is about to lose. For use inside an action."""
    if lost := set(scene.zones) - after.zones.keys():
        for aspect in scene.aspects.filter(gone=False, zone__in=lost):
            revise(member, aspect, events.ASPECT_REMOVED, gone=True)
        for place in scene.places.filter(gone=False, zone__in=lost):
            revise(member, place, events.PLACE_CHANGED, zone="")


def _to_edit(member: Member, scene_id: int) -> Scene:
    scene = access.visible(member, Scene, scene_id)
    require_gm(member)
    return scene


def _revise(member: Member, scene: Scene, after: SceneMap) -> None:
    revise(member, scene, events.MAP_CHANGED, **after.columns())


def _changed(before: SceneMap, zone: Zone, values: dict[str, Any]) -> SceneMap:
    name, hidden = values.get("name", zone.name), values.get("hidden", zone.hidden)
    others = [each.name for each in before.zones.values() if each != zone]
    if Name("name", "", offered=others).clean(name) in others:  # as alike as the list of zones forbids
        raise Invalid(_("Another zone has that name."), code="name_taken", field="name")
    was = before.boxes()[zone.key]
    box = was._replace(**{key: values[key] for key in Box._fields if values.get(key) is not None})
    # One that was placed in secret joins the others where the GM sees them all.
    joins = zone.box and zone.hidden and not hidden
    zone = replace(zone, name=name, hidden=hidden)
    if box == was and not joins:
        return before.with_zones(zone)
    # Nothing that players see may shift because a hidden zone did.
    return before.pinned(hidden_only=hidden).with_zones(replace(zone, box=_on_the_map(box)))


def _on_the_map(box: Box) -> Box:
    return box._replace(width=min(box.width, SIDE - box.x), height=min(box.height, SIDE - box.y))
