"""Sample campaigns in mid-play, one for each family of games."""

from dataclasses import dataclass

from django.db import transaction

from accounts import links
from campaigns.models import Member
from destino.demo import (
    cold_front,
    lantern_coast,
    last_train,
    long_quiet,
    night_shift,
    salt_house,
    thin_places,
)

DEMOS = (lantern_coast, night_shift, thin_places, cold_front, last_train, salt_house, long_quiet)


@dataclass(frozen=True)
class Seat:
    campaign: str
    name: str
    role: str
    link: str


@transaction.atomic
def install() -> list[Seat]:
    """Add each demo that the server lacks, and give fresh sign-in links for all of them."""
    seats = Member.objects.active().filter(user__is_demo=True).select_related("user", "campaign")
    for demo in DEMOS:
        if not seats.filter(campaign__system=demo.SYSTEM).exists():
            demo.play()
    return [
        Seat(seat.campaign.name, seat.name, seat.get_role_display(), links.demo_link(seat.user))
        for seat in seats.order_by("pk")
        if seat.user
    ]
