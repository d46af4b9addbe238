"""Destino's tables: a GM, and players who each have a finished character."""

from functools import cache
from typing import Any

from django.db import connection, transaction
from django.urls import reverse

from accounts.actions import add_user
from benchmarks.seats import FIRST_POINTS, Seat, Table, sign_in
from campaigns.models import Campaign, Member, Role
from characters.models import Character, Kind

TABLES, SEATS = 200, 5
SHEET = {
    "skills": {"pilot": 4, "brawl": 3, "stealth": 3, "athletics": 2, "melee": 2},
    "fate_points": FIRST_POINTS,
    "description": "A pilot of the salt flats, with debts in every port.",
    "aspects": [{"id": f"a{at}", "text": f"Knows every channel of the delta, part {at}"} for at in range(5)],
}


def gather(players: int, system: str = "fatebr", sheet: dict[str, Any] = SHEET) -> list[Member]:
    """A campaign's members, the GM first."""
    campaign = Campaign.objects.create(name="The Salt Road", system=system)
    members = []
    for at, role in enumerate([Role.GM] + [Role.PLAYER] * players):
        user = add_user(f"person{campaign.pk}-{at}")
        members.append(campaign.members.create(user=user, role=role, joined_as=user.username))
    Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Hero {each.pk}", kind=Kind.PC, owner=each, values=sheet)
        for each in members[1:]
    )
    return members


def seat_of(member: Member) -> Seat:
    assert member.user
    character = member.characters.first()
    return Seat(
        sign_in(member.user),
        f"/campaigns/{member.campaign_id}/live/table/",
        reverse("adjust-pool", args=[character.pk, "fate_points"]) if character else "",
    )


@cache
def many() -> list[Table]:
    with transaction.atomic():
        tables = [[seat_of(member) for member in gather(SEATS - 1)] for _ in range(TABLES)]
    analyse()
    return tables


def analyse() -> None:
    """As Postgres would have by itself, long before there were so many rows."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
