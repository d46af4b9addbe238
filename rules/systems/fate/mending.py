"""How consequences and conditions pass: with scenes and sessions, and at milestones."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.fate_mechanics.harm import level_of
from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import Write
from rules.sheets.conditions import MARKED
from rules.system import Values
from rules.systems.fate.condition_lists import FLEETING, LASTING, STICKY
from rules.systems.fate.consequences import MENDS_AT, SESSIONS, WAITS
from rules.systems.fate.editions import Milestone, edition
from rules.systems.fate.injuries import Injury, injuries
from rules.vocabulary import quoted


def wait_after_treatment(table: Table, patient: Actor, slot: str) -> int:
    """It takes a whole scene, session or scenario, so one that has begun does not count."""
    in_scenario = table.in_session and edition(table.options).waits_whole_scenario
    begun = {
        "mild": bool(patient.scene),
        "moderate": table.in_session,
        "severe": in_scenario,
        LASTING: table.in_session,
    }
    return 1 + begun.get(level_of(slot), False)


def once_treated(table: Table, patient: Actor, injury: Injury) -> dict[str, int]:
    """The cells that change. A milestone may have begun its recovery while the roll waited."""
    cells = {"left": injury.row.get("left") or wait_after_treatment(table, patient, injury.level)}
    if injury.level == LASTING and injury.awaits_treatment:
        cells[MARKED.key] = max(injury.row[MARKED.key] - 1, 1)
    return cells


def _one_less(row: Values) -> Values | None:
    return {"left": row["left"] - 1} if row["left"] > 1 else None


def chores(moment: Moment, actor: Actor) -> Iterator[Chore]:
    for injury in injuries(actor.sheet).values():
        row, level = injury.row, injury.level
        if level == FLEETING and moment in (Moment.CONFLICT, Moment.SCENE, Moment.INTERVAL):
            # A conflict's end may leave no time to calm down.
            yield _chore(actor, injury, None, ticked=moment != Moment.CONFLICT)
        elif level == STICKY and moment in (Moment.SCENE, Moment.INTERVAL):
            # Only the GM knows whether what ends it has happened.
            yield _chore(actor, injury, None, str(injury.slot.hint), ticked=False)
        elif level == LASTING and moment == Moment.INTERVAL and not injury.awaits_treatment:
            yield _lasting_chore(actor, injury)
        elif MENDS_AT.get(level) == moment and row["left"]:
            cells = _one_less(row)
            yield _chore(actor, injury, cells, f"{WAITS[level]}: {cells['left']}" if cells else "")
        elif moment == Moment.INTERVAL and level == "severe" and row.get(SESSIONS.key):
            left = row[SESSIONS.key] - 1
            yield _chore(actor, injury, {SESSIONS.key: left}, f"{SESSIONS.label}: {left}")


def _lasting_chore(actor: Actor, injury: Injury) -> Chore:
    """Each whole session of its recovery erases a box. One that began by hand has had none yet."""
    left, marked = injury.row["left"], injury.row[MARKED.key]
    if left != 1:
        left = max(left - 1, 1)
        return _chore(actor, injury, {"left": left}, f"{WAITS['moderate']}: {left + marked - 1}")
    if marked > 1:
        return _chore(actor, injury, {MARKED.key: marked - 1}, f"{MARKED.label}: {marked - 1}")
    return _chore(actor, injury, None)


def _chore(
    actor: Actor, injury: Injury, cells: Values | None, note: str = "", *, ticked: bool = True
) -> Chore:
    """With no cells to write, it clears."""
    what = quoted(injury.wording) if cells else _("“%s” clears") % injury.wording
    return Chore(
        f"{actor.id}.{injury.field}.{injury.slot.key}",
        actor.key,
        f"{what} · {note}" if note else what,
        [Write(actor.key, injury.field, {injury.slot.key: cells})],
        ticked=ticked,
    )


def at_milestone(table: Table, actor: Actor, milestone: Milestone) -> dict[str, Values | None]:
    """The slots that it changes. Time passes for an NPC too, but only treatment starts its recovery."""
    treats = milestone.treats if edition(table.options).needs_treatment and not actor.is_npc else ()
    changes: dict[str, Values | None] = {}
    for slot, injury in injuries(actor.sheet).items():
        row, level = injury.row, injury.level
        if not row.get("left"):
            if level in treats:
                # The milestone itself ends a scenario, so the next one is whole.
                changes[slot] = {"left": 1} if level == "severe" else once_treated(table, actor, injury)
        elif level == "moderate" and milestone.heals_moderate:
            changes[slot] = None
        elif level == "severe" and milestone.heals and not row.get(SESSIONS.key):
            changes[slot] = _one_less(row)
    return changes
