from collections.abc import Iterator
from functools import partial

from django.db.models import F
from django.urls import reverse

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.kinds import InChronicle, Payload
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from campaigns.revisions import register_revision, revised
from core.shapes import exactly
from scenes.models import Place, Scene

LINES = "log/scene.html#"

_of_scene = partial(register_revision, model=Scene, description="`scene`")


def _opening(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    scene = entry.data["scene"]
    yield Beat.of(entry, "scene", scene["name"], url=reverse("scene", args=[scene["id"]]), icon="drama")


SCENE_CREATED = _of_scene("scene.created", template=LINES + "changed", in_log=False, changes=Changes.LAYOUT)
SCENE_CHANGED = _of_scene(
    "scene.changed", template=LINES + "changed", in_log=False, changes=Changes.LAYOUT | Changes.PAST
)
SCENE_DELETED = _of_scene("scene.deleted", template=LINES + "deleted", in_log=False, changes=Changes.LAYOUT)
SCENE_OPENED = _of_scene(
    "scene.opened",
    template=LINES + "opened",
    chronicle=InChronicle(_opening),
    why_reloads="It is another scene, with all that is in it",
)
SCENE_ENDED = _of_scene(
    "scene.ended", template=LINES + "ended", why_reloads="It is another scene, with all that is in it"
)
PICTURE_CHANGED = _of_scene(
    "scene.picture_changed",
    payload=Payload(Scene, revised(), exactly({"after": list[str]})),
    why_no_line="The picture shows it",
    reverse=None,
    why_no_undo="The old one is not kept",
    changes=Changes.LAYOUT,
)


def _is_move(event: Event) -> bool:
    """On the map of an open scene, by someone who was in it already."""
    return "zone" in event.public["told"]


def _moved(event: Event, reading: Reading) -> Changes:
    return Changes.ZONES if _is_move(event) or event.secret["after"].keys() == {"zone"} else Changes.LAYOUT


PLACE_CHANGED = register_revision(
    "scene.cast_changed",
    Place,
    description="`scene`, and `who` came, left or changed zone. A move in an open scene has the name of the "
    "new `zone`, which is empty for none. An arrival in an open scene says how many `others` came along. "
    "Those who lose sight of them get only a `place`",
    told={"zone": str, "others": int},
    template=LINES + "cast",
    has_line=lambda event, reading: bool(event.public["told"]) or not reading.at_table,
    personal=True,
    lenient=True,
    changes=_moved,
)


def _move_back(member: Member, event: Event) -> None:
    """By as much as it moved, whatever has been spent since."""
    moved = event.secret["after"]["gm_points"] - event.secret["before"]["gm_points"]
    member.campaign.scene_set.filter(key=event.subject).update(gm_points=F("gm_points") - moved)


GM_POOL_ADJUSTED = register_revision(
    "scene.gm_pool_adjusted",
    Scene,
    description="`scene`, `by`, `current`, `reason`, `reason_label`",
    told={"by": int, "current": int, "reason": str},
    template=LINES + "gm-pool",
    reverse=_move_back,
    changes=Changes.GM_POOL,
)
