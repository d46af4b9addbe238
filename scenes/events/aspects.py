from functools import partial

from campaigns.changes import Changes
from campaigns.log import Reading
from campaigns.models import Event
from campaigns.revisions import register_revision
from core.shapes import one_of
from scenes.events.scenes import LINES
from scenes.models import Aspect, Issue


def _changes(event: Event, reading: Reading) -> Changes:
    """Lines have an aspect's words of today, for those who may read them today."""
    after = event.secret["after"]
    return Changes.ASPECTS | (Changes.PAST if after.keys() & {"text", "hidden", "zone"} else Changes.NOTHING)


_of_aspect = partial(
    register_revision,
    model=Aspect,
    description="`aspect`. Those who lose sight of it get only its `id`",
    changes=_changes,
)

ASPECT_PLACED = _of_aspect("aspect.placed", template=LINES + "placed")
ASPECT_REVEALED = _of_aspect("aspect.revealed", template=LINES + "revealed")
ASPECT_CHANGED = _of_aspect("aspect.changed", template=LINES + "aspect", in_log=False)
ASPECT_REMOVED = _of_aspect("aspect.removed", template=LINES + "removed")

_of_issue = partial(
    _of_aspect,
    description="`aspect`, and its `state` as an issue",
    template="log/setup.html#issue",
    told={"state": one_of(Issue.values)},
)

ISSUE_RAISED = _of_issue("issue.raised", personal=True)
ISSUE_TURNED = _of_issue("issue.turned")
ISSUE_REWORDED = _of_aspect("issue.reworded", template=LINES + "aspect", in_log=False, personal=True)
