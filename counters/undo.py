"""Undoing takes back what an action did to the boxes. What follows from them is then worked out again."""

from collections.abc import Callable, Iterable
from copy import deepcopy

from django.db.models import Q

from campaigns.log import Kind
from campaigns.models import Event, Member
from campaigns.revisions import changed_since, put_back
from campaigns.undo import undoes
from campaigns.writing import writing_of
from counters import events
from counters.history import History, after, before, boxes_in, erased_by, is_swap, level_of
from counters.models import Counter
from counters.outcome import settle_again
from counters.sliding import first_level, severity_of, slide_down
from rules.refusals import Refused

Step = Callable[[Member, History, Event], None]

WORKED_OUT = ("fired", "closed", "winner")


def _takes_back(*kinds: Kind) -> Callable[[Step], Step]:
    def attach(step: Step) -> Step:
        def reverse(member: Member, event: Event) -> None:
            counter = Counter.objects.get(campaign=member.campaign, key=event.subject)
            counter.campaign, history = member.campaign, History(counter)
            shown = _shown(counter)
            step(member, history, event)
            history.strike([event])
            # Only once the whole action is gone: half of it may be a state that play cannot reach.
            if all(each.group != event.group for each in history.standing()):
                settle_again(member, counter, event)
            writing_of(member).shows |= _shown(counter) != shown

        for kind in kinds:
            undoes(kind, personal=kind.personal)(reverse)
        return step

    return attach


def _shown(counter: Counter) -> object:
    """What players can tell of it. They read the revealed triggers of a hidden one too."""
    return deepcopy(counter.public_view()), set(filter(counter.is_revealed, counter.levels))


@_takes_back(events.FIRED)
def _unfire(member: Member, history: History, firing: Event) -> None:
    """One that has outlived its own entry goes with the entry that fills its level now."""
    counter, key = history.counter, firing.public["told"]["trigger"]["level"]
    if firing.group == firing.number and (cause := history.filled_by(key)):
        raise _in_the_way(counter, [cause])


@_takes_back(events.CLOSED, events.REOPENED)
def _strike_out(member: Member, history: History, event: Event) -> None:
    """These hold for as long as their line stands in the log."""


@_takes_back(events.MARKED)
def _unmark(member: Member, history: History, entry: Event) -> None:
    counter, own, erasures = history.counter, history.marks_of(entry), history.erasures_of(entry)
    erasing = {each.group for each in erasures}
    if moves := [each for each in history.standing(events.MARKED) if each.group in erasing]:
        raise _in_the_way(counter, moves)
    words = {mark.get("text") for mark in boxes_in(entry).values() if mark}
    if reworded := {mark["text"] for mark in own.values()} - words:
        edits = history.standing(events.CHANGED, since=entry.number)
        raise _in_the_way(counter, [each for each in edits if _new_words(each) in reworded])
    history.strike(erasures)
    counter.marks = {address: mark for address, mark in counter.marks.items() if address not in own}
    slide_down(member, history, entry, own)


@_takes_back(events.ERASED)
def _mark_again(member: Member, history: History, erasure: Event) -> None:
    counter = history.counter
    for address, mark in erased_by(erasure).items():
        entry = history.maker_of(address, mark, erasure)
        if entry and entry.undone:
            continue
        box = _box_for(history, erasure, entry, address) if entry else address
        if box not in counter.addresses:
            raise _in_the_way(counter, _reshapings(history, erasure, level_of(box)))
        if box in counter.marks:
            raise _in_the_way(counter, [history.maker_of(box, counter.marks[box])])
        counter.marks[box] = {**mark, "entry": entry.number} if entry else mark
    counter.save()


def _box_for(history: History, erasure: Event, entry: Event, address: str) -> str:
    """Its own, unless the marks have moved down since it was erased."""
    counter = history.counter
    if severity_of(entry) and any(number < entry.number for number in history.undone_since(erasure)):
        for side in (side for side, keys in counter.order.items() if level_of(address) in keys):
            start = first_level(history, entry, side)
            room = (each for each, box in counter.boxes(side).items() if box[0] >= start)
            return next((each for each in room if each not in counter.marks), address)
    return address


@_takes_back(events.CHANGED)
def _change_back(member: Member, history: History, event: Event) -> None:
    counter = history.counter
    if boxes_in(event) and history.undone_since(event) and _reword_where_it_is_now(counter, event):
        return
    if is_swap(event):
        closings = history.standing(events.CLOSED, since=event.number)
        if named := [each for each in closings if history.is_by_hand(each) and history.winner_of(each)]:
            raise _in_the_way(counter, named)
    had = counter.addresses
    put_back(counter, event, apart_from=WORKED_OUT)
    if sorted(key for keys in counter.order.values() for key in keys) != sorted(counter.levels):
        raise changed_since(counter)
    if lost := (had - counter.addresses) & counter.marks.keys():
        raise _in_the_way(counter, [history.maker_of(address, counter.marks[address]) for address in lost])
    slide_down(member, history, event, counter.addresses - had)


def _reword_where_it_is_now(counter: Counter, edit: Event) -> bool:
    """For a mark that has moved down since, which is known by its words."""
    marks, words = counter.marks, _new_words(edit)
    found = [
        each for each, mark in marks.items() if mark["text"] == words and mark.get("entry", 0) < edit.number
    ]
    if len(found) != 1:
        return False
    for address in boxes_in(edit):
        marks[found[0]] |= {"text": before(edit, "marks", address, "text") or ""}
    counter.save()
    return True


def _new_words(edit: Event) -> str | None:
    return next((after(edit, "marks", address, "text") for address in boxes_in(edit)), None)


def _reshapings(history: History, event: Event, key: str) -> list[Event]:
    later = history.standing(events.CHANGED, since=event.number)
    return [each for each in later if before(each, "levels", key, "boxes")]


def _in_the_way(counter: Counter, causes: Iterable[Event | None]) -> Refused:
    return changed_since(counter, Q(number__in=[each.number for each in causes if each]))
