from django.db.models import F

from campaigns.models import Event, Member
from campaigns.undo import undoes
from scenes import events


@undoes(events.EXCHANGE_STARTED, events.EXCHANGE_ANSWERED)
def _call_off(member: Member, event: Event) -> None:
    member.campaign.exchanges.filter(key=event.public["exchange"]).update(undone=True, waiting=False)


@undoes(events.ROLLED)
def _strike_out(member: Member, event: Event) -> None:
    """Dice that were rolled stay in the log. Being marked as undone is all that happens to them."""


@undoes(events.GM_POOL_ADJUSTED)
def _move_back(member: Member, event: Event) -> None:
    """By as much as it moved, whatever has been spent since."""
    moved = event.secret["after"]["gm_points"] - event.secret["before"]["gm_points"]
    member.campaign.scene_set.filter(key=event.subject).update(gm_points=F("gm_points") - moved)
