"""What a small action has in hand is all that its process's sockets need, so they read none of it back.

It is left here before the commit, and asked for only when the commit's NOTIFY names its event. So what
was rolled back is never sent, and other processes, which find nothing, read the log as usual.
"""

from collections import OrderedDict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from threading import Lock

from django.db.models import Model

from campaigns.models import Event, Member

KEPT = 100  # most are taken at once; the rest had no socket here, or were rolled back


@dataclass(frozen=True)
class Handover:
    """As they stood under the lock, just after the event."""

    event: Event
    members: Sequence[Member]
    rows: Sequence[Model]  # what the event is about


_by_event: OrderedDict[int, Handover] = OrderedDict()
_leaving = Lock()


def leave(event: Event, members: Sequence[Member], rows: Sequence[Model]) -> None:
    """Copies, since the request goes on with its own in another thread, and in its own language."""
    campaign, event, rows = _bare(event.campaign), copy(event), [_bare(each) for each in rows]
    for each in event, *members, *rows:
        each.campaign = campaign  # type: ignore[attr-defined]
    event.actor = next(each for each in members if each.pk == event.actor_id)
    with _leaving:
        _by_event[event.pk] = Handover(event, members, rows)
        if len(_by_event) > KEPT:
            _by_event.popitem(last=False)


def take(event_id: int) -> Handover | None:
    with _leaving:
        return _by_event.pop(event_id, None)


def _bare(row: Model) -> Model:
    """Without what has been worked out from it."""
    bare = copy(row)
    for name in vars(row).keys() - {"_state", *(field.attname for field in row._meta.concrete_fields)}:
        delattr(bare, name)
    return bare
