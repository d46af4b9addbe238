"""What is mailed, and when."""

from datetime import timedelta

import pytest

from accounts.actions import update_profile
from campaigns import actions as campaigns
from characters import actions as characters
from journal.actions import mark_read, say, write_post
from journal.inbox.outbox import GRACE, PAUSE, to_survey
from tests.cast import HIDDEN_NAME
from tests.inbox.mail import later, pass_time, round_of, subscribe
from tests.play.game import Fight, Game
from tests.table.play import fight, make, open_scene

MOMENT = timedelta(seconds=30)


@pytest.fixture
def game(cast, dice, smtp):
    subscribe(smtp, cast.owner)
    return Game(cast, dice)


def test_all_that_waits_is_one_letter_sent_once_after_a_while(cast, game, smtp):
    fight(cast, cast.pc)
    assert round_of(smtp, after=GRACE - MOMENT) == []
    game.compel(game.iara.aspect("Forgetful"))
    [letter] = round_of(smtp, after=MOMENT)
    assert (letter.recipients, letter["Subject"]) == (["olga@players.test"], "2 things are waiting for you")
    assert letter["From"] == "Mesa do João <destino@mesa.test>"
    for part in (
        "The Salt Road",
        "Your turn: Iara Valente",
        "Your decision",
        f"http://127.0.0.1:8000{cast.table}",
    ):
        assert part in letter.text
    say(cast.gm.member, "Anyone?")
    assert later(smtp) == []


def test_the_next_letter_keeps_its_distance_and_holds_only_what_is_new(cast, game, smtp):
    fight(cast, cast.pc)
    later(smtp)
    game.compel(game.iara.aspect("Forgetful"))
    assert round_of(smtp, after=PAUSE - MOMENT) == []
    [letter] = round_of(smtp, after=MOMENT)
    assert ("Your decision" in letter.text, "Your turn" in letter.text) == (True, False)


def test_whoever_keeps_up_with_the_game_gets_none(cast, game, smtp):
    conflict = Fight(game, fight(cast, cast.pc).pk)
    for number in (1, 2, 3):
        assert round_of(smtp, after=GRACE - MOMENT) == []
        conflict.end_turn(game.iara, number)
        conflict.end_round()


def test_what_an_undo_brings_back_is_not_mailed_again(cast, game, smtp):
    conflict = Fight(game, fight(cast, cast.pc).pk)
    assert len(later(smtp)) == 1
    conflict.end_turn(game.iara)
    later(smtp)
    game.undo()
    assert later(smtp) == []
    assert len(cast.owner.api.get("/api/v1/inbox/").json()["results"]) == 1


def test_what_was_read_meanwhile_does_not_even_call_the_mail_server(cast, game, smtp):
    scene = open_scene(cast).pk
    write_post(cast.gm.member, scene, "@Olga?")
    round_of(smtp)
    mark_read(cast.owner.member, scene, "story")
    calls = smtp.calls
    assert (later(smtp), smtp.calls) == ([], calls)


def test_only_chosen_topics_are_mailed_and_a_mention_only_once(cast, game, smtp):
    scene, gm = open_scene(cast).pk, cast.gm.member
    write_post(gm, scene, "Fog.")
    assert later(smtp) == []
    write_post(gm, scene, "@Olga?")
    assert "1 post for you: The ferry" in later(smtp)[0].text
    write_post(gm, scene, "Rain.")
    assert later(smtp) == []
    cast.owner.api.patch("/api/v1/me/email/", {"topics": ["posts"]})
    [letter] = later(smtp)
    assert ("2 new posts" in letter.text, "post for you" in letter.text) == (True, False)
    write_post(gm, scene, "@Olga!")
    [letter] = later(smtp)
    assert ("2 new posts" in letter.text, "2 posts for you" in letter.text) == (False, True)


def test_a_thread_that_never_rests_is_still_mailed(cast, game, smtp):
    cast.owner.api.patch("/api/v1/me/email/", {"topics": ["posts"]})
    scene = open_scene(cast).pk
    write_post(cast.gm.member, scene, "Fog.")
    assert round_of(smtp, after=GRACE - MOMENT) == []
    write_post(cast.gm.member, scene, "Rain.")
    assert len(round_of(smtp, after=MOMENT)) == 1


def test_a_letter_tells_only_what_may_be_seen_as_it_is_sent(cast, game, smtp):
    scene = open_scene(cast, cast.npc, cast.hidden_npc).pk
    for npc in (cast.npc, cast.hidden_npc):
        game.will_roll(0)
        make(cast.gm, npc, "attack", target=cast.pc.pk)
    write_post(cast.gm.member, scene, "@Olga is cursed", whisper_to=[cast.other.member.pk])
    round_of(smtp)
    characters.set_hidden(cast.gm.member, cast.npc.pk, True)
    [letter] = later(smtp)
    assert letter["Subject"] == "2 things are waiting for you"
    assert [
        secret for secret in (HIDDEN_NAME, cast.npc.name, "cursed", "post") if secret in letter.text
    ] == []


def test_a_member_who_was_removed_hears_no_more(cast, game, smtp):
    fight(cast, cast.pc)
    round_of(smtp)
    campaigns.remove_member(cast.gm.member, cast.owner.member.pk)
    pass_time(PAUSE)
    assert round_of(smtp) == []


def test_members_words_stay_in_the_body_as_they_were_written(cast, game, smtp):
    name = "=?utf-8?q?x=0ABcc:_a@b.test?= <b>Фёдор & João</b>"
    campaigns.change_campaign(cast.gm.member, {"name": name})
    characters.rename(cast.gm.member, cast.pc.pk, ".")
    fight(cast, cast.pc)
    [letter] = later(smtp)
    assert letter.text.startswith(f"{name}\n")
    assert [header for header, value in letter.items() if "b.test" in value or header == "Bcc"] == []


def test_a_letter_follows_the_profiles_language_or_else_the_browsers(cast, game, smtp):
    cast.owner.api.patch(
        "/api/v1/me/email/", {"topics": ["turn", "prompt"]}, headers={"Accept-Language": "ru"}
    )
    fight(cast, cast.pc)
    assert "Ваш ход" in later(smtp)[0].text
    update_profile(cast.owner.user, language="pt-br")
    game.compel(game.iara.aspect("Forgetful"))
    assert "Sua decisão" in later(smtp)[0].text


def test_a_mailbox_is_looked_at_again_only_when_something_has_happened(cast, game, smtp):
    round_of(smtp)
    campaigns.create_campaign(cast.gm.user, "Not hers", "fatebr")
    assert to_survey() == []
    say(cast.gm.member, "Hello")
    assert len(to_survey()) == 1
