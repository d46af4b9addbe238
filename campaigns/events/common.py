"""Projections and shapes that any app's kinds may use."""

from campaigns.kinds import Data
from campaigns.log import Reading
from campaigns.models import Event, Member

EVERYONE = "everyone"
WITNESSES = {"witnesses": list[str]}  # the keys of the members who saw it, or EVERYONE


def members(reading: Reading) -> dict[str, Member]:
    everyone = reading.campaign.members.select_related("user")
    return reading.at_hand(Member) or {member.key: member for member in everyone}


def for_everyone(event: Event, member: Member, reading: Reading) -> Data:
    return dict(event.public)


def for_gms(event: Event, member: Member, reading: Reading) -> Data | None:
    return dict(event.secret) if member.is_gm else None
