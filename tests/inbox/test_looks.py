"""After which events the inboxes of open pages are worked out again, and at what cost."""

from random import Random

import pytest

from campaigns.live.handshake import Caller
from characters import actions as characters
from counters import actions as counters
from journal.actions import say, write_post
from journal.inbox.gathering import inbox_of
from journal.inbox.outdating import MOST_EVENTS
from journal.inbox.watchers import Watcher, refresh
from scenes import actions as scenes
from tests.play.chance import SeededDice
from tests.play.test_random_campaigns import GAMES, Play
from tests.systems.casts import gather_for
from tests.table.play import PLUS, fight, make


class Pages:
    """One that is open for the GM, and one for a player."""

    def __init__(self, cast):
        self.campaigns, self.cursors = [cast.campaign.pk], {}
        users = cast.gm.user, cast.owner.user
        self.watchers = [Watcher(Caller(user, lambda user=user: user, {}, "en"), False) for user in users]
        assert refresh(self.watchers, self.campaigns, self.watchers, self.cursors) == self.watchers

    def look(self):
        return refresh(self.watchers, self.campaigns, [], self.cursors)

    def check(self):
        self.look()
        assert [each.items for each in self.watchers] == [
            inbox_of(each.caller.user) for each in self.watchers
        ]


def test_most_of_an_evening_is_not_worth_a_look(cast, django_assert_num_queries):
    conflict, clock = fight(cast, cast.npc), counters.create_counter(cast.gm.member, {"preset": "clock"})
    pages = Pages(cast)
    say(cast.owner.member, "Chat")
    cast.owner.api.post(cast.route("rolls/"), {"expression": "4dF"})
    make(cast.owner, cast.pc, "test", skill="pilot", difficulty=1)
    characters.adjust_pool(cast.owner.member, cast.pc.pk, "fate_points", -1)
    scenes.place_aspect(cast.gm.member, conflict.scene_id, {"text": "Awash"})
    counters.write_box(cast.gm.member, clock.pk, clock.order["main"][0], 1)
    for _ in range(2):  # a notification may come after the look that covered it
        with django_assert_num_queries(1):
            assert pages.look() == []
    characters.submit(cast.owner.member, cast.pc.pk)
    assert pages.look() == pages.watchers[:1]


def test_play_and_posts_are_looked_at_apart(cast, dice, django_assert_max_num_queries):
    scene = fight(cast, cast.npc, cast.pc).scene_id
    pages = Pages(cast)
    write_post(cast.gm.member, scene, "Fog.")
    with django_assert_max_num_queries(4):
        assert pages.look() == pages.watchers[1:]
    dice(*PLUS)
    make(cast.gm, cast.npc, "attack", target=cast.pc.pk)
    with django_assert_max_num_queries(9):
        assert pages.look() == pages.watchers
    assert [each.topic for each in pages.watchers[1].items] == ["prompt", "posts"]


def test_news_behind_many_idle_events_is_not_missed(cast):
    pages = Pages(cast)
    characters.submit(cast.owner.member, cast.pc.pk)
    for _ in range(MOST_EVENTS):
        say(cast.owner.member, "Chat")
    assert pages.look() == pages.watchers[:1]


class WatchedPlay(Play):
    pages = None

    def do(self, act, *args, **kwargs):
        self.pages = self.pages or Pages(self.cast)
        result = super().do(act, *args, **kwargs)
        self.pages.check()
        return result


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("system", ["fate-core", "werewolf"])
def test_random_play_leaves_no_open_inbox_behind(db, monkeypatch, system, seed):
    random = Random(f"{system}{seed}")
    monkeypatch.setattr("scenes.dice.source", SeededDice(random))
    play = WatchedPlay(gather_for(system), random)
    play.begin()
    for _ in range(15):
        play.step()
