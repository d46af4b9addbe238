"""Finds the event by which an exchange did one thing, so that it can be reversed alone."""

from django.db.models import Q, QuerySet

from campaigns.models import Event
from characters.events import FELL
from rules.play.effects import ChangeAspect, LeaveFight, Retract, Write
from scenes import events


def retracted(done: QuerySet[Event], retract: Retract) -> list[Event]:
    """The latest of these that still stands. None, if the effect changed nothing at the time."""
    match effect := retract.effect:
        case Write():
            parts = list(effect.parts)
            did_it = Q(subject=effect.who, public__field=effect.field, secret__after__has_keys=parts)
        case ChangeAspect():
            did_it = Q(subject=effect.ref, secret__after__contains=effect.changes)
        case LeaveFight():
            out = {"out": {effect.who: effect.reason}}
            did_it = Q(kind=events.CONFLICT_CHANGED.key, secret__after__contains=out)
            did_it |= Q(kind=FELL.key, subject=effect.who)
    return list(done.filter(did_it, undone=False, undoing=False).order_by("-number")[:1])
