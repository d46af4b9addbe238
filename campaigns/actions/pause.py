"""The safety pause. Who asked for it is stored nowhere, so that not even a GM who hosts can find out."""

from campaigns import events
from campaigns.access import members_of, require_gm
from campaigns.models import Member, Role
from campaigns.writing import action, record


@action
def raise_pause(member: Member) -> None:
    if _set_paused(member, True):
        # An event needs an actor, so the same GM stands in for anyone.
        stand_in = members_of(member.campaign).filter(role=Role.GM)[0]
        record(stand_in, events.PAUSE_RAISED)


@action
def lift_pause(member: Member) -> None:
    if _set_paused(require_gm(member), False):
        record(member, events.PAUSE_LIFTED)


def _set_paused(member: Member, paused: bool) -> bool:
    """Whether that changed anything."""
    if member.campaign.paused == paused:
        return False
    member.campaign.paused = paused
    member.campaign.save(update_fields=["paused"])
    return True
