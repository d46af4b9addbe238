"""Running the phase trio, and writing its stories."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action, record
from characters import actions as characters
from characters.access import playable, visible
from journal import events
from journal.models.phases import ADVENTURE, NUMBERS
from journal.setup.trio import Trio, VisiblePhase, phases_of
from rules.inputs import Choice, Flag, Input, Text, check_not_overtaken, clean_changes, within
from rules.refusals import NotFound, Refused, Words
from scenes.actions.issues import game_creation

STORY = Text("story", _("What happened"), limit=2000, multiline=True, required=True)
ASPECT = Text("aspect", _("The aspect that it gives you"), required=True)
SKIPPED = Flag("skipped", _("Skip this phase"))


def phase_of(member: Member, character_id: int, number: int) -> VisiblePhase:
    character = visible(member, character_id)
    if number not in NUMBERS:
        raise NotFound
    return phases_of(member, character)[NUMBERS.index(number)]


def writing_inputs(seen: VisiblePhase) -> list[Input]:
    """With no free slot on the sheet, its writer may name an aspect to give up."""
    if seen.on_sheet or not seen.rows or game_creation(seen.member).has_room(seen.character.sheet):
        return [STORY, ASPECT]
    choices: dict[str, Words] = {"": _("None: keep the new one off the sheet"), **seen.rows}
    hint = _("This sheet has no free slot for an aspect.")
    return [STORY, ASPECT, Choice("replaces", _("In place of"), hint=hint, choices=choices)]


def arranging_inputs(seen: VisiblePhase) -> list[Input]:
    if seen.phase.number == ADVENTURE:
        return [SKIPPED]
    hosts = {str(each.pk): each.name for each in seen.trio.hosts_left_for(seen.phase)}
    return [Choice("host", _("In the adventure of"), choices={"": _("Whoever is next"), **hosts}), SKIPPED]


@action
def run_trio(member: Member, is_open: bool) -> None:
    """While it is open, players are asked for their parts, latecomers too. What was written outlasts it."""
    game_creation(require_gm(member))
    if is_open != member.campaign.trio_open:
        member.campaign.trio_open = is_open
        member.campaign.save(update_fields=["trio_open"])
        record(member, events.TRIO_OPENED if is_open else events.TRIO_CLOSED)


@action
def write_phase(
    member: Member, character_id: int, number: int, given: object, seen: Mapping[str, Any] | None = None
) -> None:
    """`seen` may also hold the id of the `host` whose adventure its writer read.

    Closing the trio only stops the asking, so a story that was being written then is still taken.
    """
    playable(member, character_id)
    current = _in_trio(member, character_id, number, or_closed=True)
    if not (current.phase.story or current.trio.is_ready(current.phase)):
        raise Refused(_("This phase is skipped, or waits for a first adventure."), code="not_due")
    values = current.values | clean_changes(writing_inputs(current), given)
    clean_changes([STORY, ASPECT], {key: values[key] for key in current.values})
    host = current.host.pk if current.host else None
    check_not_overtaken(current.values, seen or {}, given)
    if (seen or {}).get("host", host) != host:
        raise Refused(_("This phase is now in another adventure. Read that one first."), code="host_changed")
    _pass_round(member)
    phase = Trio.of(member.campaign).phase(current.character, number)
    with within("aspect"):
        row = _put_on_sheet(member, current, values["aspect"], values.get("replaces", ""))
    in_adventure = current.trio.host_of(current.phase)
    written = {"story": values["story"], "aspect": values["aspect"], "row": row}
    revise(member, phase, events.PHASE_WRITTEN, host=in_adventure.key if in_adventure else "", **written)
    _pass_round(member)


@action
def arrange_phase(member: Member, character_id: int, number: int, given: object) -> None:
    """The GM's hand: another adventure to guest-star in, or no story at all."""
    visible(member, character_id)
    current = _in_trio(require_gm(member), character_id, number)
    values = clean_changes(arranging_inputs(current), given)
    if values.get("skipped") and current.phase.story:
        raise Refused(_("This phase is written already."), code="already_written", field="skipped")
    if "host" in values:
        values["host"] = visible(member, int(values["host"])).key if values["host"] else ""
    revise(member, current.phase, events.PHASE_ARRANGED, **values)
    _pass_round(member)


@action
def leave_out(member: Member, character_id: int) -> None:
    """Skip all that a character has yet to write, so that nobody waits for them."""
    character = visible(member, character_id)
    for phase in _in_trio(require_gm(member), character_id, ADVENTURE).trio.phases(character):
        if not phase.story:
            revise(member, phase, events.PHASE_ARRANGED, skipped=True)
    _pass_round(member)


def _in_trio(member: Member, character_id: int, number: int, *, or_closed: bool = False) -> VisiblePhase:
    current = phase_of(member, character_id, number)
    openings = member.campaign.events.filter(kind=events.TRIO_OPENED.key, undone=False)
    if not (member.campaign.trio_open or (or_closed and openings.exists())):
        raise Refused(_("The phase trio is not open."), code="trio_closed")
    if current.character.key not in current.trio.cast:
        raise Refused(_("Only the party's own characters take part in the phase trio."), code="not_in_trio")
    return current


def _put_on_sheet(member: Member, current: VisiblePhase, text: str, replaces: str) -> str:
    """The id of its row, or nothing if the sheet has no room. No other aspect goes unless it is named."""
    creation, character = game_creation(member), current.character
    if row := current.phase.row if current.on_sheet else replaces:
        characters.edit_sheet(member, character.pk, {creation.aspects: {row: {creation.column: text}}})
        return row
    if same := [row for row, words in current.rows.items() if words.casefold() == text.casefold()]:
        return same[0]
    if not creation.has_room(character.sheet):
        return ""
    return str(characters.add_row(member, character.pk, creation.aspects, {creation.column: text})["id"])


def _pass_round(member: Member) -> None:
    """Store the parts that can be dealt, so that none changes under someone who is writing it."""
    trio = Trio.of(member.campaign)
    for (guest, number), host in trio.parts.items():
        revise(member, trio.phase(trio.cast[guest], number), events.PHASE_DEALT, host=host)
