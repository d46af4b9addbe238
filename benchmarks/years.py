"""A crowded campaign with a long past: one turn of play, copied until the log is long enough."""

from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from benchmarks import tables
from campaigns.models import Event, Member
from characters.actions import adjust_pool, edit_sheet
from journal.actions import say, write_post
from journal.models import Post
from scenes import actions
from scenes.models import Exchange, Roll, Scene

M = TypeVar("M", bound=Model)

PCS, NPCS = 6, 20
PROSE = "The road is *white* with salt, and the toll captain does not look up from his ledger. " * 10
RARE_WORD = "cormorant"


@dataclass(frozen=True)
class Saga:
    gm: Member
    player: Member
    scene: Scene


@cache
def saga(events: int) -> Saga:
    """With a post for every ten events."""
    with transaction.atomic():
        gm, player, *_others = tables.gather(PCS)
        scene = actions.create_scene(gm, {"name": "The ferry", "zones": ["Deck", "Hold"]})
        for npc in actions.add_npcs(gm, scene.pk, "Toll guard", NPCS):
            edit_sheet(gm, npc.pk, {"skills": {"melee": 2, "athletics": 1}})
        actions.open_scene(gm, scene.pk)
        write_post(gm, scene.pk, f"A {RARE_WORD} watches from the mast.")
        start = gm.campaign.last_event
        _play_a_turn(player, scene)
        repeat(player, start, events)
        actions.start_conflict(gm, scene.pk, {}, list(gm.campaign.characters.values_list("pk", flat=True)))
    tables.analyse()
    return Saga(gm, player, scene)


def _play_a_turn(player: Member, scene: Scene) -> None:
    """Ten events: two tests with their dice, a roll, two spends, two messages and a post."""
    hero = player.characters.get().pk
    for by in 1, -1:
        actions.make_move(player, hero, "test", {"skill": "pilot", "difficulty": 2})
        adjust_pool(player, hero, "fate_points", by)
        say(player, "Hold the tiller!", hero)
    actions.roll(player, "2d6")
    write_post(player, scene.pk, PROSE, character=hero)


def repeat(player: Member, start: int, until: int) -> None:
    """Copies the events after `start`, with their rows, until the log has `until` of them."""
    campaign = player.campaign
    turn = list(campaign.events.filter(number__gt=start).order_by("number"))
    rolls = list(Roll.objects.filter(event__in=turn).select_related("event"))
    exchanges, posts = list(campaign.exchanges.all()), list(campaign.posts.filter(number__gt=start))
    shifts = range(len(turn), until - campaign.last_event + len(turn), len(turn))

    def key(old: str, shift: int) -> str:
        return f"{old[:6]}{shift:06x}"

    def later(event: Event, shift: int) -> Event:
        again = _copy(event, number=event.number + shift, group=event.group + shift)
        if "exchange" in event.public:
            again.public = event.public | {"exchange": key(event.public["exchange"], shift)}
        if any(post.key == event.subject for post in posts):
            again.subject = key(event.subject, shift)
        return again

    made = Event.objects.bulk_create((later(each, shift) for shift in shifts for each in turn), 5000)
    by_number = {event.number: event for event in made}
    Roll.objects.bulk_create(
        (_copy(each, event=by_number[each.event.number + shift]) for shift in shifts for each in rolls), 5000
    )
    Exchange.objects.bulk_create(
        (
            _copy(
                each, key=key(each.key, shift), group=each.group + shift, last_event=each.last_event + shift
            )
            for shift in shifts
            for each in exchanges
        ),
        5000,
    )
    Post.objects.bulk_create(
        (
            _copy(each, key=key(each.key, shift), number=each.number + shift)
            for shift in shifts
            for each in posts
        ),
        1000,
    )
    campaign.last_event += shifts[-1]
    campaign.save(update_fields=["last_event"])


def _copy(row: M, **changes: Any) -> M:
    again = copy(row)
    for name, value in {"pk": None, **changes}.items():
        setattr(again, name, value)
    return again
