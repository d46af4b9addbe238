from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import Rule, Values
from rules.counters import filling
from rules.counters.filling import MAX_BOXES, MAX_LEVELS, MODES, SEVERITIES, Level
from rules.counters.shapes import SIDES
from rules.dice import Dice
from rules.inputs import Choice, Number
from rules.nested import Record, Several
from rules.refusals import Invalid

SEVERITY = Choice("severity", _("Severity"), choices=SEVERITIES, required=True)
SIDE = Choice("side", _("Side"), choices=SIDES, required=True)


def _boxes(key: str) -> Several:
    boxes = Number("boxes", _("Boxes"), low=1, high=MAX_BOXES, required=True)
    return Several(key, _("Boxes"), item=boxes, limit=MAX_LEVELS, required=True)


def _levels(boxes: list[int], severities: list[str] | None = None) -> list[Level]:
    if severities and len(severities) != len(boxes):
        raise Invalid(_("Give one severity for each level."), field="severities")
    return [
        Level(*each) for each in zip(boxes, severities or filling.usual_severities(len(boxes)), strict=True)
    ]


def _fill(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    step, fired = filling.mark(_levels(given["boxes"], given["severities"]), []), []
    for severity in given["entries"]:
        if not step.closes:
            step = filling.enter(step.levels, given["mode"], severity)
            fired += [index + 1 for index in step.filled]
    return {"filled": [len(level.marked) for level in step.levels], "fired": fired, "closed": step.closes}


def _contest(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    tracks = {side: filling.mark(_levels(given[f"{side}_boxes"]), []) for side in SIDES}
    winner = None
    for entry in given["entries"]:
        side = entry["side"]
        tracks[side] = filling.enter(tracks[side].levels, "sequential", entry["severity"])
        if tracks[side].closes:
            winner = side
            break
    totals = {side: sum(len(level.marked) for level in track.levels) for side, track in tracks.items()}
    return {**totals, "winner": winner}


RULES = (
    Rule(
        "fill",
        [
            _boxes("boxes"),
            Several("severities", _("Severity"), item=SEVERITY, limit=MAX_LEVELS),
            Choice("mode", _("A consequence marks"), choices=MODES, default="by_severity"),
            Several("entries", _("Consequences"), item=SEVERITY, limit=MAX_LEVELS * MAX_BOXES),
        ],
        _fill,
    ),
    Rule(
        "contest",
        [
            *(_boxes(f"{side}_boxes") for side in SIDES),
            Several(
                "entries",
                _("Consequences"),
                item=Record("entry", "", inputs=[SIDE, SEVERITY]),
                limit=MAX_LEVELS * MAX_BOXES,
            ),
        ],
        _contest,
    ),
)
