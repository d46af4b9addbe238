"""Preparing a scene, and who is in it. Ending one clears much else, and is in destino.table.upkeep."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.access import require_gm
from campaigns.kinds import Data
from campaigns.models import Member, Picture
from campaigns.revisions import revise
from campaigns.writing import action, record
from characters import access as character_access
from characters import actions as characters
from characters.actions.cast import on_new_party_sheet
from characters.models import Character
from rules.inputs import Names, Text, check_not_overtaken, clean_all, clean_changes
from rules.play import Moment
from rules.refusals import Invalid, NotFound, Refused
from rules.sheets.custom import NOTES_LIMIT
from scenes import access, events
from scenes.actions.effects import do_chores
from scenes.actions.maps import empty_zones
from scenes.chores import Wanted, as_offered, chores
from scenes.in_play import InPlay
from scenes.maps.stored import MAX_ZONES
from scenes.models import Conflict, Place, Scene, SceneState

SCENE_INPUTS = (
    Text("name", pgettext_lazy("of a thing", "Name"), limit=100, required=True),
    Text(
        "description",
        _("Description"),
        hint=_("Players read this once the scene is open."),
        limit=5000,
        multiline=True,
    ),
    Names(
        "zones",
        _("Zones"),
        hint=_("Places to stand, one to a line."),
        default=[],
        limit=MAX_ZONES,
        keeps_order=True,
    ),
    Text("gm_notes", _("GM's notes"), hint=_("For the GM alone."), limit=NOTES_LIMIT, multiline=True),
)


def scene_values(member: Member, scene: Scene) -> dict[str, Any]:
    """Those of `SCENE_INPUTS` that this member may know."""
    known = {"name": scene.name, "description": scene.description, "zones": scene.map_for(member).names}
    return known | {"gm_notes": scene.gm_notes} if member.is_gm else known


@action
def create_scene(member: Member, given: object) -> Scene:
    """It is the GM's secret until it is opened."""
    scene = Scene(campaign=require_gm(member).campaign, **clean_all(SCENE_INPUTS, given))
    revise(member, scene, events.SCENE_CREATED, gone=False)
    return scene


@action
def change_scene(
    member: Member, scene_id: int, given: object, seen: Mapping[str, Any] | None = None
) -> Scene:
    scene = access.visible(member, Scene, scene_id)
    require_gm(member)
    values = clean_changes(SCENE_INPUTS, given)
    check_not_overtaken(scene_values(member, scene), seen or {}, values)
    if "zones" in values:
        after = scene.map.with_names(values["zones"])
        empty_zones(member, scene, after)
        values |= after.columns()
    revise(member, scene, events.SCENE_CHANGED, **values)
    return scene


@action
def set_picture(member: Member, scene_id: int, picture: Picture | None) -> None:
    scene = access.visible(member, Scene, scene_id)
    require_gm(member).campaign.pictures.filter(pk=scene.picture_id or 0).only("pk").delete()
    if picture:
        picture.campaign = member.campaign
        picture.save()
    scene.picture = picture
    scene.save(update_fields=["picture"])
    record(
        member,
        events.PICTURE_CHANGED,
        scene.key,
        {"unseen": scene.is_secret, "vanished": False, "told": {}},
        {"after": ["picture"]},
    )


@action
def open_scene(member: Member, scene_id: int, wanted: Wanted = as_offered) -> Scene:
    """Its cast leaves any other open scene, and the NPCs that were to enter with it are revealed."""
    scene = access.visible(member, Scene, scene_id)
    due = chores(member, Moment.OPENING, scene)
    if scene.is_open:
        return scene
    _keep_party_in_place(member, scene)
    revise(member, scene, events.SCENE_OPENED, state=SceneState.OPEN)
    for place in scene.places.filter(gone=False):
        _leave_other_scenes(member, scene, place.character)  # the deleted too, who can be brought back
        if place.enters and not place.character.deleted:
            revise(member, place, events.PLACE_CHANGED, enters=False)
            characters.set_hidden(member, place.character_id, False)
    do_chores(member, due, wanted)
    return scene


@action
def delete_scene(member: Member, scene_id: int) -> None:
    scene = access.visible(member, Scene, scene_id)
    revise(require_gm(member), scene, events.SCENE_DELETED, gone=True)


@action
def put_in_scene(
    member: Member,
    scene_id: int,
    character_id: int,
    zone: str | None = None,
    enters: bool | None = None,
    *,
    fights: bool = False,
) -> Place:
    """The GM brings anyone in. A player may only move their own character from zone to zone."""
    scene = access.visible(member, Scene, scene_id)
    character = character_access.playable(member, character_id)
    is_there = InPlay.of(member.campaign).scene_of(character) == scene
    if fights or enters is not None or not is_there:
        require_gm(member)
    zone = _zone_key(member, scene, zone)
    told: Data | None = None
    if scene.is_open and not is_there:
        told = {"others": 0}
    elif is_there and enters is None and zone is not None:
        told = {"zone": zone}
    place = give_place(member, scene, character, zone, enters, told)
    if fights:
        join_conflict(member, _conflict_in(member, scene), [character])
    return place


def give_place(
    member: Member,
    scene: Scene,
    character: Character,
    zone: str | None = None,
    enters: bool | None = None,
    told: Data | None = None,
) -> Place:
    """`zone` is a key. Only what is `told` gets a line at the table."""
    if scene.is_open:
        _leave_other_scenes(member, scene, character)
    place = scene.places.filter(character=character).first() or Place(
        campaign=member.campaign, scene=scene, character=character
    )
    changes: dict[str, Any] = {
        key: value for key, value in (("zone", zone), ("enters", enters)) if value is not None
    }
    is_move = told is not None and "zone" in told
    if zone in scene.hidden_zones and is_move and place.gone:  # in the scene already, as players see it
        place.gone, place.zone = False, ""
    elif zone in scene.hidden_zones and not is_move:  # apart, so that players are told only of the arrival
        revise(member, place, events.PLACE_CHANGED, told, gone=False, zone="" if place.gone else place.zone)
        told = None
    revise(member, place, events.PLACE_CHANGED, told, gone=False, **changes)
    return place


def join_conflict(member: Member, conflict: Conflict, joining: Sequence[Character]) -> None:
    """They act last, this round included."""
    if any(each.retired for each in joining):
        raise Invalid(_("Choose one of the listed values."), field="character")
    order = dict.fromkeys([*conflict.order, *(each.key for each in joining)])
    revise(member, conflict, events.CONFLICT_CHANGED, order=list(order))


@on_new_party_sheet
def _join_the_partys_conflict(member: Member, ship: Character) -> None:
    """It is in the party's scene from the start, where only those who fight can be attacked."""
    in_play = InPlay.of(member.campaign)
    if (scene := in_play.scene_of(ship)) and (conflict := in_play.conflicts.get(scene.pk)):
        join_conflict(member, conflict, [ship])


@action
def take_from_scene(member: Member, scene_id: int, character_id: int) -> None:
    scene = access.visible(member, Scene, scene_id)
    place = scene.places.filter(character=character_access.visible(member, character_id), gone=False).first()
    require_gm(member)
    if place is None:
        raise NotFound
    _leave(member, place)


@action
def add_npcs(
    member: Member,
    scene_id: int,
    name: str,
    count: int = 1,
    hidden: bool = False,
    sheet: object = None,
    *,
    zone: str | None = None,
    fights: bool = False,
) -> list[Character]:
    """New NPCs for a scene. In one that is still being prepared, they stay hidden until it opens."""
    scene = access.visible(member, Scene, scene_id)
    npcs = characters.create_npcs(member, name, count, hidden or scene.is_secret, sheet)
    zone = _zone_key(member, scene, zone)
    for npc in npcs:
        told = {"others": len(npcs) - 1} if scene.is_open and npc is npcs[0] else None
        give_place(member, scene, npc, zone, scene.is_secret and not hidden, told)
    if fights:
        join_conflict(member, _conflict_in(member, scene), npcs)
    return npcs


def _zone_key(member: Member, scene: Scene, name: str | None) -> str | None:
    if not name:
        return name
    if (found := scene.map_for(member).named(name)) is None:
        raise Invalid(_("This scene has no such zone."), field="zone")
    return found.key


def _conflict_in(member: Member, scene: Scene) -> Conflict:
    if (conflict := InPlay.of(member.campaign).conflicts.get(scene.pk)) is None:
        raise Refused(_("No conflict is running in this scene."), code="no_conflict", field="fights")
    return conflict


def _keep_party_in_place(member: Member, opening: Scene) -> None:
    """Those with no place are in the oldest open scene, so opening an older one would carry them off."""
    in_play = InPlay.of(member.campaign)
    if in_play.scenes and opening.pk < (current := in_play.scenes[0]).pk:
        for character in [each for each in in_play.cast(current) if each.key not in in_play.places]:
            put_in_scene(member, current.pk, character.pk)


def _leave_other_scenes(member: Member, scene: Scene, character: Character) -> None:
    for place in Place.objects.filter(character=character, gone=False, scene__state=SceneState.OPEN).exclude(
        scene=scene
    ):
        revise(member, place, events.PLACE_CHANGED, gone=True)
    leave_other_conflicts(member, scene, character)


def leave_other_conflicts(member: Member, scene: Scene, character: Character) -> None:
    _leave_conflicts(
        member, character, Conflict.objects.filter(campaign=member.campaign).exclude(scene=scene)
    )


def _leave(member: Member, place: Place) -> None:
    revise(member, place, events.PLACE_CHANGED, gone=True)
    _leave_conflicts(member, place.character, place.scene.conflicts.all())


def _leave_conflicts(member: Member, character: Character, conflicts: QuerySet[Conflict]) -> None:
    for conflict in conflicts.filter(gone=False, ended=False, order__contains=[character.key]):
        revise(
            member,
            conflict,
            events.CONFLICT_CHANGED,
            order=[key for key in conflict.order if key != character.key],
        )
