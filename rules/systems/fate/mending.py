"""How consequences pass: with scenes and sessions, and at milestones."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.fate_mechanics.harm import level_of
from rules.fate_mechanics.recovery import consequence_chore
from rules.play import Actor, Chore, Moment, Table
from rules.system import Values
from rules.systems.fate.consequences import MENDS_AT, SESSIONS, WAITS, taken
from rules.systems.fate.editions import Milestone, edition
from rules.vocabulary import quoted


def wait_after_treatment(table: Table, patient: Actor, slot: str) -> int:
    """It takes a whole scene, session or scenario, so one that has begun does not count."""
    in_scenario = table.in_session and edition(table.options).waits_whole_scenario
    begun = {"mild": bool(patient.scene), "moderate": table.in_session, "severe": in_scenario}
    return 1 + begun.get(level_of(slot), False)


def _one_less(row: Values) -> Values | None:
    return {"left": row["left"] - 1} if row["left"] > 1 else None


def chores(moment: Moment, actor: Actor) -> Iterator[Chore]:
    for slot, row in taken(actor.sheet).items():
        if MENDS_AT.get(level_of(slot)) == moment and row["left"]:
            cells, count = _one_less(row), str(WAITS[level_of(slot)])
        elif moment == Moment.INTERVAL and row.get(SESSIONS.key):
            cells, count = {SESSIONS.key: row[SESSIONS.key] - 1}, str(SESSIONS.label)
        else:
            continue
        label = _("“%s” clears") % row["text"]
        if cells:
            (left,) = cells.values()
            label = f"{quoted(row['text'])} · {count}: {left}"
        yield consequence_chore(actor, slot, label, cells)


def at_milestone(table: Table, actor: Actor, milestone: Milestone) -> dict[str, Values | None]:
    """The slots that it changes. Time passes for an NPC too, but only treatment starts its recovery."""
    treats = milestone.treats if edition(table.options).needs_treatment and not actor.is_npc else ()
    changes: dict[str, Values | None] = {}
    for slot, row in taken(actor.sheet).items():
        if not row.get("left"):
            if slot in treats:
                # The milestone itself ends a scenario, so the next one is whole.
                changes[slot] = {"left": 1 if slot == "severe" else wait_after_treatment(table, actor, slot)}
        elif slot == "moderate" and milestone.heals_moderate:
            changes[slot] = None
        elif slot == "severe" and milestone.heals and not row.get(SESSIONS.key):
            changes[slot] = _one_less(row)
    return changes
