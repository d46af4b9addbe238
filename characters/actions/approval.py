"""A player submits a sheet and the GM rules on it. Play goes on meanwhile."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.access import require_gm
from campaigns.kinds import Kind
from campaigns.models import Member
from campaigns.writing import action
from characters import events
from characters.access import playable
from characters.events.common import record_about
from characters.models import Approval, Character
from rules.inputs import Text, within
from rules.refusals import Refused
from rules.sheets import Sight

NOTE = Text("note", _("What should change?"), limit=2000, multiline=True)


@action
def submit(member: Member, character_id: int) -> None:
    character = playable(member, character_id)
    if character.approval == Approval.APPROVED:
        raise Refused(_("This sheet is approved already."), code="already_approved")
    _move(member, character, Approval.SUBMITTED, events.SUBMITTED)


@action
def approve(member: Member, character_id: int) -> None:
    character = playable(member, character_id)
    _move(require_gm(member), character, Approval.APPROVED, events.APPROVED)


@action
def send_back(member: Member, character_id: int, note: str = "") -> None:
    character = playable(member, character_id)
    with within("note"):
        note = NOTE.clean(note)
    _move(require_gm(member), character, Approval.SENT_BACK, events.SENT_BACK, note)


@action
def waive(member: Member, character_id: int, code: str, waived: bool = True) -> None:
    """Excuses a finding as it stands: one that gets worse is open again."""
    character = playable(member, character_id)
    require_gm(member)
    found = [finding.waiver() for finding in character.findings() if finding.code == code]
    if waived and not (found or character.waivers_of(code)):
        raise Refused(_("The sheet keeps that limit, so there is nothing to waive."), code="nothing_to_waive")
    set_waivers(member, character, code, (found or character.waivers_of(code)) if waived else [])


def set_waivers(member: Member, character: Character, code: str, waivers: list[Any]) -> None:
    """Replace those of one finding, and log it. For use inside an action."""
    if waivers == (before := character.waivers_of(code)):
        return
    character.waived = [each for each in character.waivers() if each["code"] != code] + waivers
    character.save(update_fields=["waived"])
    change = {"code": code, "waived": bool(waivers), "before": before}
    record_about(member, character, events.WAIVED, secret=change, sight=Sight.OWNER)


def _move(member: Member, character: Character, approval: Approval, kind: Kind, note: str = "") -> None:
    if character.is_npc:
        raise Refused(_("An NPC needs no approval."), code="npc")
    if (character.approval, character.approval_note) != (approval, note):
        before = [character.approval, character.approval_note]
        character.approval, character.approval_note = approval, note
        character.save(update_fields=["approval", "approval_note"])
        record_about(
            member, character, kind, {"before": before, "after": approval}, {"note": note}, sight=Sight.OWNER
        )
