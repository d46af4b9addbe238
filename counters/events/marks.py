from dataclasses import replace

from campaigns.changes import Changes
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from campaigns.revisions import pieces
from core.shapes import Words, at_least, one_of
from counters.events.common import in_the_way, new_words, of_counter
from counters.events.lifecycle import CHANGED
from counters.history import History, before, boxes_in, erased_by, level_of
from counters.models import Counter
from counters.sliding import first_level, severity_of, slide_down
from rules.counters.filling import SEVERITIES

MARK = {"text": Words, "severity": one_of(["", *SEVERITIES])}
_TOLD = {
    "side": str,
    "side_label": str,
    "veiled": bool,
    "detail": at_least({**MARK, "landed": MARK["severity"]}, total=False),
}


def _unmark(member: Member, history: History, entry: Event) -> None:
    counter, own, erasures = history.counter, history.marks_of(entry), history.erasures_of(entry)
    erasing = {each.group for each in erasures}
    if moves := [each for each in history.standing(MARKED) if each.group in erasing]:
        raise in_the_way(counter, moves)
    words = {mark.get("text") for mark in boxes_in(entry).values() if mark}
    if reworded := {mark["text"] for mark in own.values()} - words:
        edits = history.standing(CHANGED, since=entry.number)
        raise in_the_way(counter, [each for each in edits if new_words(each) in reworded])
    history.strike(erasures)
    counter.marks = {address: mark for address, mark in counter.marks.items() if address not in own}
    slide_down(member, history, entry, own)


def _plain_for_a_clock(entry: Entry, member: Member, reading: Reading) -> Entry:
    """The API can still mark one by a severity, which then only says how far it turns."""
    if not reading.load(pieces, Counter)[entry.event.subject].is_clock:
        return entry
    return replace(entry, data={key: value for key, value in entry.data.items() if key != "detail"})


# A player's mark on their own character's counter can also fire a trigger and close it. They undo it whole.
MARKED = of_counter(
    "counter.marked",
    "marked",
    _unmark,
    description="`counter`, `side`, `side_label`, how many `boxes`, and `veiled` if its words were kept "
    "from players. If you may read them, `detail` with its `text`, its `severity` and the one that it "
    "`landed` as",
    told=_TOLD | {"boxes": int},
    as_line=_plain_for_a_clock,
    personal=True,
    changes=Changes.COUNTER,
)


def _mark_again(member: Member, history: History, erasure: Event) -> None:
    counter = history.counter
    for address, mark in erased_by(erasure).items():
        entry = history.maker_of(address, mark, erasure)
        if entry and entry.undone:
            continue
        box = _box_for(history, erasure, entry, address) if entry else address
        if box not in counter.addresses:
            raise in_the_way(counter, _reshapings(history, erasure, level_of(box)))
        if box in counter.marks:
            raise in_the_way(counter, [history.maker_of(box, counter.marks[box])])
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


def _reshapings(history: History, event: Event, key: str) -> list[Event]:
    later = history.standing(CHANGED, since=event.number)
    return [each for each in later if before(each, "levels", key, "boxes")]


ERASED = of_counter(
    "counter.erased",
    "erased",
    _mark_again,
    description="`counter`, `side`, `side_label`, `veiled`. If you may read it, `detail` with its `text`",
    told=_TOLD,
    changes=Changes.COUNTER | Changes.TRIGGERS,
)
