from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from django.db import transaction

from benchmarks import tables, years
from benchmarks.seats import sign_in
from benchmarks.seeds.setting import NPCS, PLAYERS, SEGMENTS, ZONES, Setting
from campaigns.models import Member
from characters.models import Character, Kind
from counters.actions import create_counter
from journal.actions import say
from scenes import actions

Values = Mapping[str, Any]

LINES = 60  # more than the table's page shows
TIERS = ["physique will", "fight athletics", "notice shoot", "lore drive rapport stealth"]
NPC = {
    "description": "A grey coat, buttoned to the chin in spite of the wind.",
    "high_concept": "Guards the toll for whoever pays",
    "trouble": "Has not been paid since spring",
    "skills": {skill: len(TIERS) - depth for depth, tier in enumerate(TIERS) for skill in tier.split()},
}
PC = NPC | {
    "aspects": [{"id": f"a{at}", "text": f"Knows every channel of the delta, part {at}"} for at in range(3)],
    "fate_points": 3,
}


def evenings(count: int, off_stage: int = 0) -> list[Setting]:
    with transaction.atomic():
        settings = [_evening(off_stage) for _ in range(count)]
    tables.analyse()
    return settings


def crowded(events: int) -> tuple[str, list[str]]:
    """The table's path, and the cookies of its GM and of a player."""
    saga = years.saga(events)
    return saga.gm.campaign.get_absolute_url(), [_cookies(saga.gm), _cookies(saga.player)]


def _evening(off_stage: int) -> Setting:
    roll = {"skill": "drive", "difficulty": 3}  # earns no boost
    return in_conflict(tables.gather(PLAYERS, "fate-core", PC), NPC, "test", roll, off_stage)


def in_conflict(members: list[Member], npc: Values, move: str, form: Values, off_stage: int = 0) -> Setting:
    """Its log is full of that move, and of chat."""
    gm, *players = members
    heroes = [each.characters.get().pk for each in players]
    scene = actions.create_scene(gm, {"name": "The ferry", "zones": ZONES}).pk
    actions.open_scene(gm, scene)
    npcs = _npcs(gm, "Toll guard", NPCS, npc)
    _npcs(gm, "Passenger", off_stage, npc)
    clock = create_counter(gm, {"name": "The tide", "preset": "clock", "segments": SEGMENTS})
    start = gm.campaign.last_event
    say(players[0], "Hold the tiller!", heroes[0])
    actions.make_move(players[0], heroes[0], move, form)
    years.repeat(players[0], start, start + LINES)
    conflict = actions.start_conflict(gm, scene, {}, heroes + npcs)
    keys = dict(gm.campaign.characters.values_list("pk", "key"))
    conflict.order = [keys[pk] for pair in zip_longest(heroes, npcs) for pk in pair if pk]
    conflict.save()
    cookies = [_cookies(each) for each in members]
    return Setting(gm.campaign_id, cookies, heroes, npcs, scene, clock.pk, clock.order["main"][0])


def _npcs(gm: Member, name: str, count: int, sheet: Values) -> list[int]:
    npcs = [
        Character(campaign=gm.campaign, name=f"{name} {at + 1}", kind=Kind.NPC, values=sheet)
        for at in range(count)
    ]
    return [each.pk for each in Character.objects.bulk_create(npcs)]


def _cookies(member: Member) -> str:
    assert member.user
    return sign_in(member.user)
