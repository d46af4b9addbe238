"""A new sheet's way to the GM's approval."""

from typing import Any

from django.db.models import Q

from campaigns.changes import Changes
from campaigns.kinds import Data, Kind, register
from campaigns.models import Event, Member
from campaigns.obstacles import standing_after
from campaigns.revisions import changed_since
from characters.actions.approval import set_waivers
from characters.events.cast import undeleted_subject
from characters.events.common import about_character, payload_about, plainly
from characters.events.undoing import is_set_again, same_subject, subject_of
from characters.models import Approval, Character
from core.shapes import Words, exactly, one_of, pair_of
from rules.sheets import Sight

APPROVAL = one_of(Approval.values)
WAIVER: Any = exactly({"code": str, "by": int, "about": str})


def _approval_back(member: Member, event: Event) -> None:
    character = subject_of(member, event)
    steps = SUBMITTED, APPROVED, SENT_BACK
    if character.approval != event.public["after"]:
        raise changed_since(character, same_subject(event, *steps))
    if is_set_again(event, *steps):
        return
    character.approval, character.approval_note = event.public["before"]
    character.save(update_fields=["approval", "approval_note"])


def _step(key: str, line: str) -> Kind:
    return register(
        key,
        description="`character`, `note`. Sent to its player and GMs only",
        payload=payload_about(
            {"before": pair_of(APPROVAL, Words), "after": APPROVAL}, exactly({"note": Words})
        ),
        project=plainly,
        template=f"log/character.html#{line}",
        reverse=_approval_back,
        changes=Changes.LAYOUT,
    )


SUBMITTED = _step("sheet.submitted", "submitted")
APPROVED = _step("sheet.approved", "approved")
SENT_BACK = _step("sheet.sent_back", "sent-back")


@about_character
def _waived(event: Event, character: Character, sight: Sight) -> Data:
    return {key: event.secret[key] for key in ("code", "waived")} if sight >= Sight.OWNER else {}


def _waive_back(member: Member, event: Event) -> None:
    character, code = undeleted_subject(member, event), event.secret["code"]
    before = event.secret.get("before", [] if event.secret["waived"] else [code])  # older events lack it
    again = same_subject(event, WAIVED) & Q(secret__code=code)
    if before != character.waivers_of(code) and standing_after(event).filter(again).exists():
        raise changed_since(character, again)
    set_waivers(member, character, code, before)


WAIVED = register(
    "sheet.waived",
    description="`character`, `code`, `waived`. Sent to its player and GMs only",
    payload=payload_about(secret=exactly({"code": str, "waived": bool}, optional={"before": list[WAIVER]})),
    project=_waived,
    template="log/character.html#waived",
    in_log=False,
    reverse=_waive_back,
    changes=Changes.SHEET,
)
