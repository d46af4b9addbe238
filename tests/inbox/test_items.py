"""What waits for whom."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Topic
from campaigns import actions as campaigns
from characters import actions as characters
from destino.web.tags import icon
from journal.actions import mark_read, write_post
from journal.inbox.items import ICONS
from rules.play.turns import AnyOrder
from rules.systems import SYSTEMS
from tests.cast import HIDDEN_NAME, seat
from tests.counters.driver import Driven
from tests.play.game import Fight, Game
from tests.table.play import fight, make, open_scene


def inbox(person, **headers):
    reply = person.api.get("/api/v1/inbox/", headers=headers).json()
    assert reply["next"] is None
    return reply["results"]


def topics(*people):
    return [[item["topic"] for item in inbox(person)] for person in people]


def texts(person):
    return [(item["label"], item["text"]) for item in inbox(person)]


@pytest.fixture
def game(cast, dice):
    return Game(cast, dice)


def test_every_topic_has_an_icon_that_exists():
    assert all("<svg" in icon(ICONS[topic]) for topic in Topic)


def test_a_prompt_waits_for_whoever_must_answer_until_they_do(cast, game):
    talk = game.compel(game.iara.aspect("Forgetful"))
    assert topics(cast.owner, cast.gm, cast.other, cast.spectator, cast.outsider) == [
        ["prompt"],
        [],
        [],
        [],
        [],
    ]
    [item] = inbox(cast.owner)
    assert item["campaign"] == {"id": cast.campaign.pk, "name": "The Salt Road"}
    assert item["text"] == talk.seen_by(cast.owner)["prompts"][0]["question"]
    assert item["url"].endswith(cast.table)
    assert inbox(cast.owner, **{"Accept-Language": "ru"})[0]["text"] != item["text"]
    talk.say(game.iara, "accept")
    assert inbox(cast.owner) == []


def test_a_prompt_stays_the_same_thing_until_its_member_takes_a_step(cast, game):
    talk = game.compel(game.iara.aspect("Forgetful"))
    [first] = inbox(cast.owner)
    talk.rule("amend", amount=3)
    assert [item["key"] for item in inbox(cast.owner)] == [first["key"]]
    talk.say(game.iara, "accept")

    talk = game.iara.attack(game.captain, 1)
    [first] = inbox(cast.owner)
    talk.say(game.iara, "point")
    [second] = inbox(cast.owner)
    assert second["key"] != first["key"]


def test_the_prompt_of_a_player_who_has_left_falls_to_the_gm(cast, game):
    game.compel(game.iara.aspect("Forgetful"))
    campaigns.leave(cast.owner.member)
    assert topics(cast.owner, cast.gm) == [[], ["prompt"]]


def test_the_turn_goes_round_and_the_end_of_the_round_is_the_gms(cast, game):
    conflict = Fight(game, fight(cast, cast.pc, cast.npc).pk)
    assert (texts(cast.owner), texts(cast.gm)) == ([("Your turn", "Iara Valente")], [])
    conflict.end_turn(game.iara)
    assert (texts(cast.owner), texts(cast.gm)) == ([], [("Your turn", "Toll captain")])
    conflict.end_turn(game.captain)
    assert (texts(cast.owner), texts(cast.gm)) == ([], [("Round 1 is over", "The ferry")])
    conflict.end()
    assert inbox(cast.gm) == []


def test_whoever_has_attacked_is_not_waited_for(cast):
    fight(cast, cast.pc, cast.npc)
    make(cast.owner, cast.pc, "attack", target=cast.npc.pk, skill="brawl")
    assert topics(cast.owner, cast.gm) == [[], ["prompt"]]


def test_where_all_act_in_any_order_each_member_has_one_item_a_round(cast, game, monkeypatch):
    conflict = Fight(game, fight(cast, cast.npc, cast.hidden_npc, cast.pc).pk)
    monkeypatch.setattr(SYSTEMS["fatebr"], "turns", AnyOrder())
    [before] = inbox(cast.gm)
    assert (before["text"], topics(cast.owner)) == (f"Toll captain, {HIDDEN_NAME}", [["turn"]])
    conflict.end_turn(game.captain)
    assert inbox(cast.gm) == [before | {"text": HIDDEN_NAME}]


def test_a_fired_trigger_waits_for_the_gm_alone(cast):
    invasion = Driven(cast, preset="invasion")
    invasion.enter("limited")
    assert topics(cast.gm, cast.owner) == [["trigger"], []]
    assert "Whispers from the border" in inbox(cast.gm)[0]["text"]
    assert cast.gm.api.post(invasion.level(1, "trigger/"), {"state": "kept"}).status_code == 200
    assert inbox(cast.gm) == []


def test_a_sheet_goes_between_its_player_and_the_gm(cast):
    characters.submit(cast.owner.member, cast.pc.pk)
    assert topics(cast.gm, cast.owner) == [["sheet"], []]
    [first] = inbox(cast.gm)
    assert first["url"].endswith(cast.pc.get_absolute_url())
    characters.send_back(cast.gm.member, cast.pc.pk)
    assert topics(cast.gm, cast.owner, cast.other) == [[], ["sheet"], []]
    characters.submit(cast.owner.member, cast.pc.pk)
    assert inbox(cast.gm)[0]["key"] != first["key"]
    characters.approve(cast.gm.member, cast.pc.pk)
    assert topics(cast.gm, cast.owner) == [[], []]


def test_posts_and_mentions_wait_until_they_are_read(cast):
    scene, gm = open_scene(cast).pk, cast.gm.member
    first, mention, _last = (write_post(gm, scene, text) for text in ("Fog.", "@Iara, a hand!", "Rain."))
    assert texts(cast.owner) == [("1 post for you", "The ferry"), ("2 new posts", "The ferry")]
    assert [item["url"].split("/", 3)[3] for item in inbox(cast.owner)] == [
        post.get_absolute_url().lstrip("/") for post in (mention, first)
    ]
    assert (texts(cast.spectator), texts(cast.gm)) == ([("3 new posts", "The ferry")], [])
    mark_read(cast.owner.member, scene, "story", mention.number)
    assert texts(cast.owner) == [("1 new post", "The ferry")]


def test_secrets_are_neither_named_nor_counted(cast):
    scene = fight(cast, cast.hidden_npc, cast.pc).scene_id
    assert topics(cast.gm, cast.owner) == [["turn"], []]
    make(cast.gm, cast.hidden_npc, "attack", target=cast.pc.pk)
    write_post(cast.gm.member, scene, "@Olga will not know", whisper_to=[cast.other.member.pk])
    write_post(cast.gm.member, scene, "@Olga, boo", character=cast.hidden_npc.pk)
    assert topics(cast.owner, cast.other, cast.spectator) == [["prompt"], ["mention"], []]
    for text in (cast.owner.pages.get("/").text, str(inbox(cast.owner))):
        assert "Your decision" in text
        assert HIDDEN_NAME not in text


def test_every_campaign_counts_until_it_is_archived(cast):
    characters.submit(cast.owner.member, cast.pc.pk)
    cast.gm.member = campaigns.create_campaign(cast.gm.user, "<b>Ágata</b>", "roll-under")
    player = seat(cast.gm, cast.other).member
    characters.submit(player, characters.create_character(player, "Otto").pk)
    assert [item["campaign"]["name"] for item in inbox(cast.gm)] == ["<b>Ágata</b>", "The Salt Road"]
    assert "<b>Ágata" not in cast.gm.pages.get("/").text
    campaigns.set_archived(cast.gm.member, True)
    assert [item["campaign"]["name"] for item in inbox(cast.gm)] == ["The Salt Road"]


def test_other_campaigns_cost_a_campaigns_pages_nothing_and_quiet_ones_cost_the_home_page_nothing(cast):
    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            cast.gm.pages.get(path)
        return len(captured)

    queries("/")  # signs in
    table, home = queries(cast.table), queries("/")
    cast.gm.member = campaigns.create_campaign(cast.gm.user, "Another", "fatebr")
    assert queries("/") == home
    fight(cast, characters.create_character(cast.gm.member, "Bandit", "npc"))
    assert (topics(cast.gm), queries(cast.table)) == ([["turn"]], table)
