"""A counter from its making to its archiving."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Member, new_key
from campaigns.revisions import revise
from campaigns.writing import action
from characters.access import characters_for
from characters.models import Kind
from counters import events, inputs
from counters.access import directed, presets_for
from counters.models import Counter, Preset
from counters.outcome import close, reopen, settle
from rules import storage
from rules.counters import shapes
from rules.counters.filling import MAX_LEVELS, is_finished
from rules.counters.shapes import LEVEL_INPUTS, PRESETS, SIDES, Shape
from rules.inputs import (
    as_mapping,
    check_not_overtaken,
    clean_all,
    clean_changes,
    defaults,
    refuse_unused,
    within,
)
from rules.refusals import Invalid, Refused
from scenes.access import visible

MAX_COUNTERS = 500


@action
def create_counter(member: Member, given: object) -> Counter:
    """From a preset, or from `kind` and `levels` where those are given."""
    values = clean_all([*inputs.new_inputs(require_gm(member)), *inputs.OWN_SHAPE], given)
    if Counter.objects.filter(campaign=member.campaign, gone=False, archived=False).count() >= MAX_COUNTERS:
        raise Refused(_("This is too many. The most it can hold: %d.") % MAX_COUNTERS, code="too_many")
    shape = _own_shape(values) if "levels" in as_mapping(given) else _preset(member, values)
    _refuse_unused(as_mapping(given), shape)
    counter = Counter(
        campaign=member.campaign,
        name=values["name"] or str(shape.name),
        kind=shape.kind,
        mode=shape.mode or shapes.usual_mode(shape.kind),
        written=shape.written,
        round=shape.round,
        visibility=values["visibility"],
        labels={side: str(shape.labels.get(side, "")) for side in shape.levels},
    )
    counter.home = values["home"]
    for side, levels in shape.levels.items():
        keyed = {new_key(): defaults(LEVEL_INPUTS) | _in_plain_words(level) for level in levels}
        counter.order[side] = list(keyed)
        counter.levels |= keyed
    revise(member, counter, events.CREATED, gone=False)
    return counter


@action
def create_for_party(member: Member, given: object) -> list[Counter]:
    """One for each player character in play."""
    party = [
        each for each in characters_for(require_gm(member)).filter(kind=Kind.PC, retired=False) if each.is_pc
    ]
    if as_mapping(given).get("home", "") not in ("", inputs.PARTY):
        raise Invalid(_("Each of these belongs to a player character."), code="unused", field="home")
    if not party:
        raise Refused(_("There are no player characters yet."), code="no_party", field="home")
    return [create_counter(member, {**as_mapping(given), "home": f"character:{each.pk}"}) for each in party]


@action
def change_counter(
    member: Member, counter_id: int, given: object, seen: Mapping[str, Any] | None = None
) -> None:
    counter = directed(member, counter_id)
    values = clean_changes([*inputs.settings_inputs(member, counter), inputs.ARCHIVED], given)
    check_not_overtaken({"name": counter.name, **counter.labels}, seen or {}, values)
    labels = {side: values.pop(side) for side in SIDES if side in values}
    revise(member, counter, events.CHANGED, labels=counter.labels | labels, **values)


@action
def set_closed(member: Member, counter_id: int, closed: bool, winner: str = "") -> None:
    counter = directed(member, counter_id)
    if winner and not (closed and winner in SIDES and winner in counter.order):
        raise Invalid(_("Choose one of the listed values."), field="winner")
    if closed:
        if not counter.closed:
            settle(member, counter, winner)  # for one that was stored open though it is full
        close(member, counter, winner or counter.winner)
    elif counter.closed:
        if any(is_finished(counter.track(side), reopened=True) for side in counter.order):
            raise Refused(_("“%s” is full. Erase a box or add one to reopen it.") % counter, code="no_room")
        reopen(member, counter)


@action
def delete_counter(member: Member, counter_id: int) -> None:
    revise(member, directed(member, counter_id), events.DELETED, gone=True)


@action
def save_preset(member: Member, counter_id: int) -> Preset:
    counter = directed(member, counter_id)
    levels = {side: [counter.levels[key] for key in keys] for side, keys in counter.order.items()}
    shape = Shape(
        counter.name, counter.kind, levels, counter.mode, counter.labels, counter.written, counter.round
    )
    preset = Preset(campaign=member.campaign, name=counter.name, shape=storage.dump(shape))
    revise(member, preset, events.PRESET_SAVED, gone=False)
    return preset


@action
def delete_preset(member: Member, preset_id: int) -> None:
    revise(member, visible(member, Preset, preset_id), events.PRESET_DELETED, gone=True)


def _refuse_unused(given: Mapping[str, Any], shape: Shape) -> None:
    preset = given.get("preset")
    if "levels" in given and preset is not None:
        raise Invalid(_("Give a preset or levels, not both."), code="unused", field="preset")
    if given.get("kind", shape.kind) != shape.kind:
        raise Invalid(_("A counter of this kind needs its levels."), code="unused", field="kind")
    if preset != "clock":
        refuse_unused([inputs.SEGMENTS], given, _("Only a clock has segments."))


def _preset(member: Member, values: Mapping[str, Any]) -> Shape:
    key = values["preset"]
    if key == "clock":
        return shapes.clock(values["segments"])
    return PRESETS.get(key) or Shape(**presets_for(member).get(pk=key).shape)


def _own_shape(values: Mapping[str, Any]) -> Shape:
    sides = shapes.sides_of(values["kind"])
    levels: dict[str, list[dict[str, Any]]] = {side: [] for side in sides}
    with within("levels"):
        for level in values["levels"]:
            levels[replace(inputs.SIDE, choices=dict.fromkeys(sides, "")).clean(level.pop("side"))].append(
                level
            )
        if not all(1 <= len(track) <= MAX_LEVELS for track in levels.values()):
            raise Invalid(_("A track has from 1 to %d levels.") % MAX_LEVELS)
    return Shape(shapes.KINDS[values["kind"]], values["kind"], levels)


def _in_plain_words(level: Mapping[str, Any]) -> dict[str, Any]:
    """A built-in shape's words become the GM's own, in the GM's language."""
    return {key: value if isinstance(value, int) else str(value) for key, value in level.items()}
