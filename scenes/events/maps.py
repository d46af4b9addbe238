from django.db.models import Q

from campaigns.changes import Changes
from campaigns.kinds import also_undoes
from campaigns.log import Reading
from campaigns.models import Event, Member
from campaigns.revisions import changed_since, register_revision
from scenes.events.scenes import LINES, SCENE_CHANGED
from scenes.models import Scene

# A page may gain or lose the whole map, and earlier lines name zones and their aspects.
REDRAWS_ALL = Changes.LAYOUT | Changes.PAST


def _changes(event: Event, reading: Reading) -> Changes:
    return Changes.ZONES if event.secret["after"].keys() <= {"zone_boxes", "links"} else REDRAWS_ALL


MAP_CHANGED = register_revision(
    "scene.map_changed",
    Scene,
    description="`scene`, whose zones or links have changed",
    template=LINES + "map",
    in_log=False,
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
    names, before, after = scene.map.names, event.secret["before"], event.secret["after"]
    if len(set(names)) < len(names):
        raise changed_since(scene)
    added = set(after.get("zones", ())) - set(before.get("zones", ()))
    if added and (left := scene.aspects.filter(gone=False, zone__in=added - set(scene.zones))):
        raise changed_since(scene, Q(subject__in=[aspect.key for aspect in left]))
