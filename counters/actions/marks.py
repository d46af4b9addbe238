"""Marking boxes, by severity or by hand, and what a full level sets off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from counters import events
from counters.access import directed, locate, markable
from counters.actions.lifecycle import close
from counters.inputs import CONDITION
from counters.models import Counter, Visibility
from rules.counters import filling
from rules.counters.calculator import SEVERITY
from rules.counters.filling import Filling
from rules.counters.shapes import LEVEL_INPUTS, MAIN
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
    for counter_id in dict.fromkeys(entry.counter for entry in entries):
        counter = _still_open(markable(member, counter_id))
        finished: list[str] = []
        for entry in (each for each in entries if each.counter == counter_id):
            # What would land on a side that has just finished is dropped, like any surplus.
            if entry.side not in finished and _enter(member, counter, entry).closes:
                finished.append(entry.side)
        if finished:
            close(member, counter, filling.winner(finished, winner).replace(MAIN, ""))


def _enter(member: Member, counter: Counter, entry: Entry) -> Filling:
    if entry.side not in counter.order:
        raise Invalid(_("Choose one of the listed values."), field="side")
    mark = clean_changes([SEVERITY, CONDITION], {"severity": entry.severity, "text": entry.text})
    step = filling.enter(counter.track(entry.side), counter.mode, entry.severity)
    if not step.boxes:
        raise Refused(_("“%s” has no room for that at its level or above.") % counter, code="no_room")
    _mark(member, counter, entry.side, step, mark)
    return step


@action
def write_box(
    member: Member, counter_id: int, key: str, box: int, text: str | None = None, seen: str | None = None
) -> None:
    """Tick one box by hand, or reword what it says. Boxes are counted from 1."""
    counter = markable(member, counter_id)
    side, height, address = _box(counter, key, box)
    with within("text"):
        words = {} if text is None else {"text": CONDITION.clean(text)}
    if mark := counter.marks.get(address):
        check_not_overtaken(mark, {} if seen is None else {"text": seen}, words)
        revise(member, counter, events.CHANGED, marks=counter.marks | {address: mark | words})
    else:
        _mark_by_hand(
            member, _still_open(counter), side, (height, box - 1), {"severity": "", "text": ""} | words
        )


@action
def erase(member: Member, counter_id: int, key: str, box: int, *, rearm: bool = False) -> None:
    """Nothing slides down into the gap. A trigger that has fired stays fired, unless the story rolls back."""
    counter = directed(member, counter_id)
    side, height, address = _box(counter, key, box)
    if address not in counter.marks:
        return
    was_deciding = height == len(counter.order[side]) - 1 and not counter.track(side)[height].free
    told = _told(counter, side, {"text": counter.marks[address]["text"]})
    revise(member, counter, events.ERASED, told, marks=_without(counter.marks, address))
    if rearm:
        revise(member, counter, events.CHANGED, fired=_without(counter.fired, key))
    if was_deciding and counter.winner in ("", side):
        revise(member, counter, events.REOPENED, closed=False, winner="")


@action
def move_mark(member: Member, counter_id: int, key: str, box: int, to: str, *, rearm: bool = False) -> None:
    counter = directed(member, counter_id)
    mark = counter.marks.get(_box(counter, key, box)[2])
    if mark is None:
        raise Refused(_("That box is empty."), code="box_empty")
    if to == key:
        return
    if to not in counter.levels:
        raise Invalid(_("Choose one of the listed values."), field="to")
    side, height = locate(counter, to)
    if not (free := counter.track(side)[height].free):
        raise Refused(_("That level is full."), code="no_room", field="to")
    erase(member, counter_id, key, box, rearm=rearm)
    _mark_by_hand(
        member, _still_open(directed(member, counter_id)), side, (height, free[0]), mark | {"severity": ""}
    )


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
        revise(member, counter, events.CHANGED, fired=_without(counter.fired, key))
    elif state == "kept":
        revise(member, counter, events.CHANGED, revealed=counter.revealed | {key: False})
    else:
        revise(
            member, counter, events.REVEALED, _trigger(counter, key), revealed=counter.revealed | {key: True}
        )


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
    step = filling.mark(counter.track(side), [box])
    _mark(member, counter, side, step, mark)
    if step.closes:
        close(member, counter, side.replace(MAIN, ""))


def _mark(member: Member, counter: Counter, side: str, step: Filling, mark: Mapping[str, str]) -> None:
    # A condition takes the severity of the level that it lands on; the log keeps the one that it came as.
    landed = step.levels[step.boxes[0][0]].severity if counter.mode == "by_severity" else ""
    told = _told(counter, side, {**mark, "landed": landed}) | {"boxes": len(step.boxes)}
    marks = {counter.address(side, box): dict(mark) for box in step.boxes}
    revise(member, counter, events.MARKED, told, marks=counter.marks | marks)
    for key in (counter.order[side][height] for height in step.filled):
        if counter.has_trigger(key) and key not in counter.fired:
            fired, revealed = counter.fired | {key: True}, _without(counter.revealed, key)
            revise(member, counter, events.FIRED, _trigger(counter, key), fired=fired, revealed=revealed)


def _told(counter: Counter, side: str, detail: Mapping[str, str]) -> dict[str, Any]:
    return {
        "side": side,
        "side_label": counter.labels[side],
        "detail": detail,
        "veiled": counter.visibility != Visibility.OPEN,
    }


def _trigger(counter: Counter, key: str) -> dict[str, Any]:
    return {"trigger": {"level": key, **{each.key: counter.levels[key][each.key] for each in TRIGGER_INPUTS}}}


def _without(mapping: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in mapping.items() if each != key}
