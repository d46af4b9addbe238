"""The campaign's conditions, as one sheet has them."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.fate_mechanics.harm import FIELD_SETTINGS
from rules.inputs import Input, Number
from rules.sheets.conditions import MARKED, Condition, Conditions
from rules.system import Values
from rules.systems.fate.condition_lists import (
    DIAL,
    ENDED_BY,
    FLEETING,
    LASTING,
    LEVELS,
    NAMES,
    STICKY,
    TERM_OF,
)
from rules.systems.fate.consequences import FURTHER_MILD_AT, WAITS, treated_in, waits
from rules.systems.fate.editions import edition
from rules.systems.fate.stress import sturdiness

FIELD = DIAL.key
LABEL = gettext_lazy("Conditions")
FOR_A_FURTHER_MILD = 2  # boxes
LASTING_WAIT = Number("left", WAITS["moderate"], low=0, high=9, default=0, folded=True)


def are_on(options: Values) -> bool:
    return bool(options[DIAL.key])


def conditions(stored: Values, options: Values) -> Conditions:
    slots = [_condition(row, stored, options) for row in options[DIAL.key]]
    return replace(Conditions(slots=slots, **FIELD_SETTINGS), key=FIELD, label=LABEL)


def _condition(row: Values, stored: Values, options: Values) -> Condition:
    level = row["kind"]
    counts: list[Input] = [LASTING_WAIT] if level == LASTING else waits(level, options)
    return Condition(
        row["key"],
        LEVELS[level],
        [MARKED, *counts],
        _ending(row),
        treated_in(counts),
        name=NAMES.label(row["name"]),
        term=TERM_OF.get(row["name"], ""),
        level=level,
        boxes=row["boxes"] + _further_boxes(row, stored, options),
        worth=row["worth"],
        at_once=level == LASTING,
        harm=row["harm"],
        row_limit=_row_limit(level, stored, options) if row["apart"] else 0,
    )


def _ending(row: Values) -> str:
    event = row["until"] or ENDED_BY.get(row["name"])
    return _("Ends with: %s") % event if event and row["kind"] == STICKY else ""


def _further_boxes(row: Values, stored: Values, options: Values) -> int:
    """In place of a further mild consequence. They go to the first mild condition for that harm."""
    if not row["harm"] or sturdiness(stored, options, row["harm"]) < FURTHER_MILD_AT:
        return 0
    mild = (each for each in options[DIAL.key] if (each["kind"], each["harm"]) == ("mild", row["harm"]))
    return FOR_A_FURTHER_MILD if next(mild, None) is row else 0


def _row_limit(level: str, stored: Values, options: Values) -> int:
    row = [each for each in options[DIAL.key] if each["apart"] and each["kind"] == level]
    further = sum(_further_boxes(each, stored, options) for each in row)
    return int(max(each["boxes"] for each in row)) + further


def in_brief(options: Values) -> list[str]:
    worths = ", ".join(f"{NAMES.label(row['name'])} {row['worth']}" for row in options[DIAL.key])
    sentence = _("Conditions absorb the rest: %s. Each one marked is an aspect, with a free invoke.")
    return [sentence % worths] if worths else []


def recovery_in_brief(options: Values) -> list[str]:
    graded = (
        _("A mild, moderate or severe condition starts to heal once it is treated, against 2, 4 or 6.")
        if edition(options).needs_treatment
        else _("Mild, moderate and severe conditions heal with time, and need no treatment.")
    )
    others = {
        FLEETING: _("A fleeting condition clears once you have had time to calm down."),
        STICKY: _("A sticky condition stays until something in the story ends it."),
        LASTING: _("A lasting condition is treated against 4, and then takes a whole session to clear."),
    }
    return list(dict.fromkeys(others.get(row["kind"], graded) for row in options[DIAL.key]))
