"""When an undo frees boxes, the later entries that would have landed there move down into them."""

from collections.abc import Collection

from campaigns.models import Event, Member
from campaigns.revisions import revise
from counters import events
from counters.history import History, boxes_in
from counters.models import Counter
from counters.outcome import as_part_of
from rules.counters import filling
from rules.counters.filling import MARKS, Box


def slide_down(member: Member, history: History, undone: Event, freed: Collection[str]) -> None:
    counter = history.counter
    for side in counter.order:
        boxes = counter.boxes(side)
        free = {box for address, box in boxes.items() if address in freed and address not in counter.marks}
        if free and _place_matters(history, side):
            for entry in history.standing(events.MARKED, since=undone.number):
                free = _slide(member, history, entry, side, free)
    counter.save()


def severity_of(entry: Event) -> str:
    """Empty for a mark made by hand, which stays where the hand put it."""
    return next((mark.get("severity", "") for mark in boxes_in(entry).values() if mark), "")


def first_level(history: History, entry: Event, side: str) -> int:
    return filling.first_level(
        history.counter.track(side), history.value_at(entry, "mode"), severity_of(entry)
    )


def _place_matters(history: History, side: str) -> bool:
    """In a plain row of ticks one box is as good as another, and the next entry fills the gap."""
    counter = history.counter
    is_plain = counter.mode == "sequential" and not counter.round
    return (
        not is_plain
        or any(map(counter.has_trigger, counter.order[side]))
        or bool(history.standing(events.CLOSED))
    )


def _slide(member: Member, history: History, entry: Event, side: str, free: set[Box]) -> set[Box]:
    """Returns the boxes that are free for the next entry."""
    counter = history.counter
    boxes, own = counter.boxes(side), history.marks_of(entry)
    held = {box: own[address] for address, box in boxes.items() if address in own}
    if not (held and severity_of(entry)):
        return free
    start = first_level(history, entry, side)
    taken = filling.moved_down(held, free, start, _dropped(history, entry))
    if taken == list(held):
        return free
    marks = [{**mark, "entry": entry.number} for mark in held.values()]
    addresses = [counter.address(side, box) for box in taken]
    left = {counter.address(side, box) for box in held}
    others = {address: mark for address, mark in counter.marks.items() if address not in left}
    counter.marks = others | dict(zip(addresses, marks, strict=False))
    if gained := dict.fromkeys(addresses[len(marks) :], marks[-1]):
        _log_gain(member, counter, entry, gained)
    return (free | held.keys()) - set(taken)


def _dropped(history: History, entry: Event) -> int:
    """How many of its marks have found no room."""
    made = [
        address
        for each in history.standing(events.MARKED)
        for address, mark in boxes_in(each).items()
        if mark and mark.get("entry", each.number) == entry.number
    ]
    took_one_box = entry.public["told"].get("detail", {}).get("landed")
    return 0 if took_one_box else max(MARKS[severity_of(entry)] - len(made), 0)


def _log_gain(member: Member, counter: Counter, entry: Event, gained: dict[str, dict[str, object]]) -> None:
    told = entry.public["told"] | {"boxes": len(gained)}
    revise(as_part_of(entry, member), counter, events.MARKED, told, marks=counter.marks | gained)
