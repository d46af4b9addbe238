"""Editing a counter's levels, which never erases a mark by the way."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member, new_key
from campaigns.revisions import revise
from campaigns.writing import action
from counters import events
from counters.access import directed, locate
from counters.inputs import SIDE
from counters.outcome import settle
from rules.counters.filling import MAX_LEVELS
from rules.counters.shapes import FAILURE, LEVEL_INPUTS, SUCCESS
from rules.inputs import Number, as_mapping, check_not_overtaken, clean_all, clean_changes
from rules.refusals import Invalid, Refused

POSITION = Number(
    "position",
    pgettext_lazy("counter", "Level"),
    hint=_("Counted from 1 at the bottom."),
    low=1,
    high=MAX_LEVELS,
)


@action
def add_level(member: Member, counter_id: int, given: object) -> str:
    """On top, and like the one below it, unless the GM says otherwise."""
    counter = directed(member, counter_id)
    side = as_mapping(given).get("side", SIDE.default)
    if not isinstance(side, str) or side not in counter.order:
        raise Invalid(_("Choose one of the listed values."), field="side")
    keys = list(counter.order[side])
    if len(keys) >= MAX_LEVELS:
        raise Invalid(_("A track has from 1 to %d levels.") % MAX_LEVELS, code="too_many")
    like = {name: counter.levels[keys[-1]][name] for name in ("severity", "boxes")}
    level = clean_all(
        [SIDE, replace(POSITION, high=len(keys) + 1), *LEVEL_INPUTS], {**like, **as_mapping(given)}
    )
    del level["side"]
    key = new_key()
    keys.insert((level.pop("position") or MAX_LEVELS) - 1, key)
    revise(
        member,
        counter,
        events.CHANGED,
        order=counter.order | {side: keys},
        levels=counter.levels | {key: level},
    )
    settle(member, counter)
    return key


@action
def change_level(
    member: Member, counter_id: int, key: str, given: object, seen: Mapping[str, Any] | None = None
) -> None:
    counter = directed(member, counter_id)
    side, height = locate(counter, key)
    values = clean_changes([replace(POSITION, high=len(counter.order[side])), *LEVEL_INPUTS], given)
    check_not_overtaken(counter.levels[key], seen or {}, values)
    if any(box >= values.get("boxes", box + 1) for box in counter.track(side)[height].marked):
        raise Refused(_("That would remove a marked box. Erase it first."), code="box_marked", field="boxes")
    keys = [each for each in counter.order[side] if each != key]
    keys.insert((values.pop("position", None) or height + 1) - 1, key)
    levels = counter.levels | {key: counter.levels[key] | values}
    revise(member, counter, events.CHANGED, order=counter.order | {side: keys}, levels=levels)
    settle(member, counter)


@action
def remove_level(member: Member, counter_id: int, key: str) -> None:
    counter = directed(member, counter_id)
    side, height = locate(counter, key)
    if counter.track(side)[height].marked:
        raise Refused(_("That would remove a marked box. Erase it first."), code="box_marked")
    if len(counter.order[side]) == 1:
        raise Refused(_("A track has from 1 to %d levels.") % MAX_LEVELS, code="last_level")
    order = counter.order | {side: [each for each in counter.order[side] if each != key]}
    levels = {each: level for each, level in counter.levels.items() if each != key}
    revise(member, counter, events.CHANGED, order=order, levels=levels)
    settle(member, counter)


@action
def swap_sides(member: Member, counter_id: int) -> None:
    """For when it is the party that gives chase."""
    counter = directed(member, counter_id)
    if SUCCESS not in counter.order:
        raise Refused(_("Only a contest has two sides."), code="not_a_contest")
    other = {SUCCESS: FAILURE, FAILURE: SUCCESS}
    order, labels = (
        {other[side]: value for side, value in each.items()} for each in (counter.order, counter.labels)
    )
    revise(member, counter, events.CHANGED, order=order, labels=labels, winner=other.get(counter.winner, ""))
