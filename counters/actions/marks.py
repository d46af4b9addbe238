"""Marking boxes, by severity or by hand, and what the GM does with a trigger that has fired."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Member, Role
from campaigns.outcomes import announce
from campaigns.revisions import revise
from campaigns.writing import action
from counters import events
from counters.access import directed, locate, markable
from counters.inputs import BY, CONDITION
from counters.models import Counter, Visibility
from counters.outcome import settle, trigger_told, without
from rules.counters import filling
from rules.counters.calculator import SEVERITY
from rules.counters.filling import Filling
from rules.counters.shapes import LEVEL_INPUTS, MAIN, SIDES
from rules.inputs import check_not_overtaken, clean_changes, within
from rules.refusals import Invalid, NotFound, Refused

TRIGGER_STATES = ("revealed", "kept", "armed")
TRIGGER_INPUTS = [each for each in LEVEL_INPUTS if each.key in ("title", "text")]


@dataclass(frozen=True)
class Entry:
    counter: int
    severity: str
    side: str = MAIN
    text: str = ""


@action
def enter(member: Member, entries: Sequence[Entry], winner: str = "") -> None:
    """Consequences on one counter or several, as one action. Each counter works out its own overflow."""
    if winner not in ("", *SIDES):
        raise Invalid(_("Choose one of the listed values."), field="winner")
    for counter_id in dict.fromkeys(entry.counter for entry in entries):
        counter = _still_open(markable(member, counter_id))
        finished: list[str] = []
        for entry in (each for each in entries if each.counter == counter_id):
            if entry.side in finished:
                # Its marks are dropped, like any surplus. Words are not.
                if entry.text:
                    raise _no_room(counter)
            elif _enter(member, counter, entry).closes:
                finished.append(entry.side)
        settle(member, counter, filling.winner(finished, winner))


def _enter(member: Member, counter: Counter, entry: Entry) -> Filling:
    if entry.side not in counter.order:
        raise Invalid(_("Choose one of the listed values."), field="side")
    mark = clean_changes([SEVERITY, CONDITION], {"severity": entry.severity, "text": entry.text})
    step = filling.enter(counter.track(entry.side), counter.mode, entry.severity)
    if not step.boxes:
        raise _no_room(counter)
    _mark(member, counter, entry.side, step, mark)
    return step


@action
def advance(member: Member, counter_id: int, by: int) -> None:
    """Turns a plain clock on, or back. It names no box, so that two quick clicks both count."""
    counter = markable(member, counter_id) if by >= 0 else directed(member, counter_id)
    if not counter.is_clock:
        raise Refused(_("“%s” is not a plain clock.") % counter, code="not_a_clock")
    with within(BY.key):
        if not BY.clean(by):
            raise Invalid(_("Give a number other than 0."))
    [level] = counter.track(MAIN)
    if by > 0:
        _still_open(counter)
        if not level.free:
            raise _no_room(counter)
    elif not level.marked:
        raise Refused(_("“%s” is empty already.") % counter, code="box_empty")
    turn(member, counter, by)


def turn(member: Member, counter: Counter, by: int) -> None:
    """Marks the lowest free boxes, or erases the highest marks, as far as they go. It asks no permission."""
    boxes = counter.boxes(MAIN)
    if by < 0:
        for address in [each for each in reversed(boxes) if each in counter.marks][:-by]:
            _erase(member, counter, MAIN, address)
    elif not counter.closed and (
        free := [box for each, box in boxes.items() if each not in counter.marks][:by]
    ):
        _mark(member, counter, MAIN, filling.mark(counter.track(MAIN), free), {"severity": "", "text": ""})
        settle(member, counter)


@action
def write_box(
    member: Member, counter_id: int, key: str, box: int, text: str | None = None, seen: str | None = None
) -> None:
    """Tick one box by hand, or reword what it says. Boxes are counted from 1."""
    counter = markable(member, counter_id)
    side, height, address = _box(counter, key, box)
    with within("text"):
        words = {} if text is None else {"text": CONDITION.clean(text)}
    mark = counter.marks.get(address)
    check_not_overtaken(mark or {"text": ""}, {} if seen is None else {"text": seen}, words)
    if mark:
        revise(member, counter, events.CHANGED, marks=counter.marks | {address: mark | words})
    else:
        _mark_by_hand(
            member, _still_open(counter), side, (height, box - 1), {"severity": "", "text": ""} | words
        )


@action
def erase(member: Member, counter_id: int, key: str, box: int, *, rearm: bool = False) -> None:
    """Nothing slides down into the gap. A trigger that has fired stays fired, unless the story rolls back."""
    counter = directed(member, counter_id)
    side, _height, address = _box(counter, key, box)
    if address in counter.marks:
        _erase(member, counter, side, address)
    if rearm:
        _arm(member, counter, key)


def _erase(member: Member, counter: Counter, side: str, address: str) -> None:
    told = _told(counter, side, {"text": counter.marks[address]["text"]})
    revise(member, counter, events.ERASED, told, marks=without(counter.marks, address))
    settle(member, counter)


@action
def move_mark(member: Member, counter_id: int, key: str, box: int, to: str, *, rearm: bool = False) -> None:
    counter = directed(member, counter_id)
    mark = counter.marks.get(_box(counter, key, box)[2])
    if mark is None:
        raise Refused(_("That box is empty."), code="box_empty")
    if to == key:
        if rearm:
            _arm(member, counter, key)
        return
    if to not in counter.levels:
        raise Invalid(_("Choose one of the listed values."), field="to")
    side, height = locate(counter, to)
    if not (free := counter.track(side)[height].free):
        raise Refused(_("That level is full."), code="no_room", field="to")
    erase(member, counter_id, key, box, rearm=rearm)
    counter = _still_open(directed(member, counter_id))
    _mark_by_hand(member, counter, side, (height, free[0]), {"severity": "", "text": mark["text"]})


@action
def settle_trigger(member: Member, counter_id: int, key: str, state: str, rewritten: object = None) -> None:
    """Reveal a trigger that has fired, perhaps reworded; keep it secret; or arm it again."""
    counter = directed(member, counter_id)
    locate(counter, key)
    if state not in TRIGGER_STATES:
        raise Invalid(_("Choose one of the listed values."), field="state")
    if key not in counter.fired:
        raise Refused(_("That trigger has not fired."), code="not_fired")
    level = counter.levels[key] | clean_changes(TRIGGER_INPUTS, rewritten or {})
    revise(member, counter, events.CHANGED, levels=counter.levels | {key: level})
    if state == "armed":
        _arm(member, counter, key)
    elif state == "kept":
        revise(member, counter, events.CHANGED, revealed=counter.revealed | {key: False})
    elif not counter.is_revealed(key):
        told = trigger_told(counter, key)
        revise(member, counter, events.REVEALED, told, revealed=counter.revealed | {key: True})
        audience = member.campaign.members.active().exclude(role=Role.GM)
        announce(member.campaign.last_event, f"{counter.key}.{key}", audience)


def _no_room(counter: Counter) -> Refused:
    return Refused(_("“%s” has no room for that at its level or above.") % counter, code="no_room")


def _still_open(counter: Counter) -> Counter:
    if counter.closed or counter.archived:
        raise Refused(
            _("“%s” is closed, and takes no more. Reopen it first.") % counter, code="counter_closed"
        )
    return counter


def _box(counter: Counter, key: str, box: int) -> tuple[str, int, str]:
    side, height = locate(counter, key)
    if not 1 <= box <= counter.levels[key]["boxes"]:
        raise NotFound
    return side, height, counter.address(side, (height, box - 1))


def _mark_by_hand(
    member: Member, counter: Counter, side: str, box: filling.Box, mark: Mapping[str, str]
) -> None:
    _mark(member, counter, side, filling.mark(counter.track(side), [box]), mark)
    settle(member, counter)


def _mark(member: Member, counter: Counter, side: str, step: Filling, mark: Mapping[str, str]) -> None:
    # A condition takes the severity of the level that it lands on; the log keeps the one that it came as.
    landed = step.levels[step.boxes[0][0]].severity if counter.mode == "by_severity" else ""
    told = _told(counter, side, {**mark, "landed": landed}) | {"boxes": len(step.boxes)}
    # An undo can move marks, so each names the event that is about to log it.
    stored = {**mark, "entry": member.campaign.last_event + 1}
    marks = {counter.address(side, box): dict(stored) for box in step.boxes}
    revise(member, counter, events.MARKED, told, marks=counter.marks | marks)


def _arm(member: Member, counter: Counter, key: str) -> None:
    revise(member, counter, events.CHANGED, fired=without(counter.fired, key))


def _told(counter: Counter, side: str, detail: Mapping[str, str]) -> dict[str, Any]:
    return {
        "side": side,
        "side_label": counter.labels[side],
        "detail": detail,
        "veiled": counter.visibility != Visibility.OPEN,
    }
