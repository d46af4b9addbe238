"""Undoing takes back what an action did to the boxes. What follows from them is then worked out again."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.kinds import Kind
from campaigns.models import Event, Member
from campaigns.revisions import changed_since, register_revision
from campaigns.writing import writing_of
from counters.history import History, after, boxes_in
from counters.models import Counter
from counters.outcome import settle_again
from rules.refusals import Refused

Step = Callable[[Member, History, Event], None]


def of_counter(key: str, line: str, take_back: Step | None = None, **more: Any) -> Kind:
    """Without `take_back` it is undone as any revision is."""
    if take_back:
        more["reverse"] = partial(_reverse, take_back)
    return register_revision(key, Counter, f"log/counter.html#{line}", **more)


def _reverse(take_back: Step, member: Member, event: Event) -> None:
    counter = Counter.objects.get(campaign=member.campaign, key=event.subject)
    counter.campaign, history = member.campaign, History(counter)
    shown = _shown(counter)
    take_back(member, history, event)
    history.strike([event])
    # Only once the whole action is gone: half of it may be a state that play cannot reach.
    if all(each.group != event.group for each in history.standing()):
        settle_again(member, counter, event)
    writing_of(member).shows |= _shown(counter) != shown


def _shown(counter: Counter) -> object:
    """What players can tell of it. They read the revealed triggers of a hidden one too."""
    return deepcopy(counter.public_view()), set(filter(counter.is_revealed, counter.levels))


def in_the_way(counter: Counter, causes: Iterable[Event | None]) -> Refused:
    return changed_since(counter, Q(number__in=[each.number for each in causes if each]))


def new_words(edit: Event) -> str | None:
    return next((after(edit, "marks", address, "text") for address in boxes_in(edit)), None)
