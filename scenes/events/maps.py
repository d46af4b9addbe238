from django.db.models import Q

from campaigns.changes import Changes
from campaigns.kinds import also_undoes
from campaigns.log import Reading
from campaigns.models import Event, Member
from campaigns.revisions import changed_since, put_back, register_revision
from campaigns.writing import writing_of
from scenes.events.scenes import LINES, SCENE_CHANGED
from scenes.models import Scene

# A page may gain or lose the whole map, and earlier lines name zones and their aspects.
REDRAWS_ALL = Changes.LAYOUT | Changes.PAST


def _changes(event: Event, reading: Reading) -> Changes:
    return Changes.ZONES if event.secret["after"].keys() <= {"zone_boxes", "links"} else REDRAWS_ALL


def _added_zones(event: Event) -> set[str]:
    return set(event.secret["after"].get("zones", ())) - set(event.secret["before"].get("zones", ()))


def _take_back(member: Member, event: Event) -> None:
    """An added zone leaves the list by itself, whatever others have come or gone since."""
    scene = Scene.objects.get(campaign=member.campaign, key=event.subject)
    view, added = scene.public_view(), _added_zones(event)
    scene.zones = [key for key in scene.zones if key not in added]
    put_back(scene, event, apart_from=["zones"] if added else [])
    writing_of(member).shows |= event.public["unseen"] and scene.public_view() != view


MAP_CHANGED = register_revision(
    "scene.map_changed",
    Scene,
    description="`scene`, whose zones or links have changed",
    template=LINES + "map",
    in_log=False,
    reverse=_take_back,
    changes=_changes,
)
ZONE_REVEALED = register_revision(
    "scene.zone_revealed",
    Scene,
    description="`scene`, and the name of the `zone`. It is empty once the zone is hidden again or removed",
    told={"zone": str},
    template=LINES + "zone-revealed",
    changes=REDRAWS_ALL,
)


@also_undoes(SCENE_CHANGED)
@also_undoes(MAP_CHANGED)
@also_undoes(ZONE_REVEALED)
def _keep_the_map_sound(member: Member, event: Event) -> None:
    """An undo must not give two zones one name, nor take a zone from under its aspects."""
    scene = Scene.objects.get(campaign=member.campaign, key=event.subject)
    names, added = scene.map.names, _added_zones(event)
    if len(set(names)) < len(names):
        raise changed_since(scene)
    if added and (left := scene.aspects.filter(gone=False, zone__in=added - set(scene.zones))):
        raise changed_since(scene, Q(subject__in=[aspect.key for aspect in left]))
