"""What a small action has in hand is all that its process's sockets need, so they read none of it back."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

from django.db.models import Model

from campaigns.models import Event, Member


@dataclass(frozen=True)
class Handover:
    """As they stood under the lock, just after the event."""

    event: Event
    members: Sequence[Member]
    rows: Sequence[Model]  # what the event is about

    @classmethod
    def of(cls, event: Event, members: Sequence[Member], rows: Sequence[Model]) -> Self:
        """Copies, since the request goes on with its own, and in its own language."""
        campaign, event, rows = _bare(event.campaign), copy(event), [_bare(each) for each in rows]
        for each in event, *members, *rows:
            each.campaign = campaign  # type: ignore[attr-defined]
        event.actor = next(each for each in members if each.pk == event.actor_id)
        return cls(event, members, rows)


# For each campaign with sockets on this process: what to call, inside the action's transaction.
TAKERS: dict[int, Callable[[Handover], None]] = {}


def _bare(row: Model) -> Model:
    """Without what has been worked out from it."""
    bare = copy(row)
    for name in vars(row).keys() - {"_state", *(field.attname for field in row._meta.concrete_fields)}:
        delattr(bare, name)
    return bare
