from functools import partial

from campaigns.revisions import register_revision
from scenes.events.scenes import LINES
from scenes.models import Aspect

_of_aspect = partial(
    register_revision, model=Aspect, description="`aspect`. Those who lose sight of it get only its `id`"
)

ASPECT_PLACED = _of_aspect("aspect.placed", template=LINES + "placed")
ASPECT_REVEALED = _of_aspect("aspect.revealed", template=LINES + "revealed")
ASPECT_CHANGED = _of_aspect("aspect.changed", template=LINES + "aspect", in_log=False)
ASPECT_REMOVED = _of_aspect("aspect.removed", template=LINES + "removed")
