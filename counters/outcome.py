"""What follows from a counter's boxes: which triggers have fired, whether it is closed, and who won.

Whatever changes marks or levels ends with `settle`, and an undo with `settle_again`.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

from campaigns.models import Event, Member, Writing
from campaigns.revisions import revise
from counters import events
from counters.history import History, after
from counters.models import Counter
from rules.counters.filling import is_finished
from rules.counters.shapes import MAIN


def settle(member: Member, counter: Counter, first: str = "") -> None:
    """`first` is the side that wins, should both be finished."""
    history = History(counter)
    for key in _due(history):
        _fire(member, counter, key, without(counter.revealed, key))
    winner = _ending(history, first or counter.winner)
    if counter.closed and winner != counter.winner:
        reopen(member, counter)
    if winner is not None:
        close(member, counter, winner)


def settle_again(member: Member, counter: Counter, undone: Event) -> None:
    """The log loses the lines that no longer follow from what stands, and gains those that now do."""
    history = History(counter)
    _fire_again(member, history, undone)
    _close_again(member, history)


def close(member: Member, counter: Counter, winner: str) -> None:
    told = {"winner": winner, "winner_label": counter.labels.get(winner, "")}
    revise(member, counter, events.CLOSED, told, closed=True, winner=winner)


def reopen(member: Member, counter: Counter) -> None:
    revise(member, counter, events.REOPENED, closed=False, winner="")


def trigger_told(counter: Counter, key: str) -> dict[str, Any]:
    level = counter.levels[key]
    return {"trigger": {"level": key, "title": level["title"], "text": level["text"]}}


def without(mapping: dict[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in mapping.items() if each != key}


def as_part_of(cause: Event | None, member: Member) -> Member:
    """Who logs what an earlier action now leads to, so that it is undone with that action."""
    if cause is None:
        return member
    author = copy(cause.actor)
    author.campaign, author.writing = member.campaign, Writing(group=cause.group)
    return author


def _fire(member: Member, counter: Counter, key: str, revealed: dict[str, bool]) -> None:
    fired = counter.fired | {key: True}
    revise(member, counter, events.FIRED, trigger_told(counter, key), fired=fired, revealed=revealed)


def _due(history: History) -> Iterator[str]:
    """A trigger that was written or armed again on a full level waits for the level to fill anew."""
    counter = history.counter
    for side, keys in counter.order.items():
        for key, level in zip(keys, counter.track(side), strict=True):
            if level.free or key in counter.fired or not counter.has_trigger(key):
                continue
            cause = history.filled_by(key)
            is_new = cause and all(each.number < cause.number for each in history.firings(key) if _arms(each))
            if cause and is_new and history.had_trigger(key, cause):
                yield key


def _ending(history: History, first: str) -> str | None:
    """The winner, which is empty for a counter that closes without one. None if it is open."""
    counter = history.counter
    full = [side for side in counter.order if is_finished(counter.track(side))]
    if not (full or counter.closed):
        return None
    closings = history.standing(events.CLOSED, events.REOPENED)
    by_hand = [each for each in closings if history.is_by_hand(each)]
    if by_hand and by_hand[-1] is closings[-1] and _closes(by_hand[-1]):
        return history.winner_of(by_hand[-1])
    reopened = max((each.number for each in by_hand if not _closes(each)), default=0)
    since = {side: cause.number if (cause := history.finished_by(side)) else 0 for side in full}
    finished = [side for side in full if is_finished(counter.track(side), reopened=since[side] < reopened)]
    if not finished:
        return None
    winner: str = min(finished, key=lambda side: (side != first, since[side]))
    return winner.replace(MAIN, "")


def _fire_again(member: Member, history: History, undone: Event) -> None:
    counter = history.counter
    had_fired, logged = counter.fired, history.standing(events.FIRED)
    keys = {*counter.levels, *had_fired, *(key for each in logged for key in after(each, "fired") or ())}
    counter.fired = {key: True for key in keys if _still_fired(history, key)}
    for key in had_fired.keys() & set(_due(history)):
        _keep_firing(history, key, undone)
    counter.save()
    for key in _due(history):
        # One that a later entry now sets off is as revealed as it was.
        revealed = counter.revealed if key in had_fired else without(counter.revealed, key)
        _fire(as_part_of(history.filled_by(key), member), counter, key, revealed)
    for key in keys - counter.fired.keys():
        _take_back_reveals(history, key)
    counter.save()


def _keep_firing(history: History, key: str, undone: Event) -> None:
    """A later entry now fills the level. The trigger has fired all along, so its line stays where it is."""
    firing, cause = history.firing_undone_with(undone, key), history.filled_by(key)
    if not (firing and cause and history.was_full(key, firing) and history.had_trigger(key, firing)):
        return
    if all(each.number < firing.number for each in history.firings(key)):
        history.stand_alone(firing, cause.actor_id)
        history.counter.fired[key] = True


def _still_fired(history: History, key: str) -> bool:
    is_fired = False
    for event in history.firings(key):
        if _arms(event):
            is_fired = False
        elif not is_fired and history.was_full(key, event) and history.had_trigger(key, event):
            is_fired = True
        else:
            history.strike([event])
    return is_fired


def _take_back_reveals(history: History, key: str) -> None:
    """Of an armed trigger. What the GM did with a firing that stands is kept, for if the arming is undone."""
    counter, firings = history.counter, history.firings(key)
    last = max((each.number for each in firings if not _arms(each)), default=0)
    armed = min((each.number for each in firings if each.number > last), default=0) if last else 0
    since = history.standing(events.REVEALED, events.CHANGED, since=armed)
    history.strike(each for each in since if after(each, "revealed", key) is not None)
    choices = [after(each, "revealed", key) for each in history.standing(since=last)]
    kept = [{key: choice} for choice in choices if choice is not None]
    counter.revealed = without(counter.revealed, key) | (kept[-1] if kept else {})


def _close_again(member: Member, history: History) -> None:
    counter, closing = history.counter, _still_closed(history)
    told = history.winner_of(closing) if closing else None
    counter.closed, counter.winner = closing is not None, told or ""
    winner = _ending(history, counter.winner)
    if closing and winner != told:
        history.strike([closing])
        counter.closed, counter.winner = False, ""
    counter.save()
    if winner is not None and not counter.closed:
        close(as_part_of(history.finished_by(winner or MAIN), member), counter, winner)


def _still_closed(history: History) -> Event | None:
    """The closing that the log ends with, once those that nothing leads to any more are struck out."""
    closing = None
    for event in history.standing(events.CLOSED, events.REOPENED):
        if _closes(event):
            keys = history.value_at(event, "order", event.public["told"].get("winner") or MAIN)
            follows = closing is None and keys and history.was_full(keys[-1], event)
        else:
            follows = closing is not None
        if follows or history.is_by_hand(event):
            closing = event if _closes(event) else None
        else:
            history.strike([event])
    return closing


def _closes(event: Event) -> bool:
    return event.kind == events.CLOSED.key


def _arms(event: Event) -> bool:
    return event.kind != events.FIRED.key
