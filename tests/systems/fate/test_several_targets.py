import json
import re

import pytest
from django.urls import reverse

from rules.systems.fate.targets import split_evenly
from tests.cast import HIDDEN_NAME
from tests.systems.fate.play import CONDENSED, boosts, hit


@pytest.fixture
def key():
    return CONDENSED


@pytest.fixture(autouse=True)
def dial(game):
    game.set_options(several_targets=True, elective=False)


@pytest.fixture
def yard(game, john, ana, foe):
    """Everyone but John stands by the gate, and so does someone hidden."""
    scene = game.open_scene("The yard", foe, game.unseen)
    game.gm("patch", f"scenes/{scene}/", zones=["Gate", "Roof"])
    for hero, zone in [(john, "Roof"), (ana, "Gate"), (foe, "Gate"), (game.unseen, "Gate")]:
        game.gm("put", f"scenes/{scene}/cast/{hero.id}/", zone=zone)
    return scene


def at_several(hero, total, *targets, **inputs):
    chosen = {f"target_{each.id}": True for each in targets}
    return hero.move("split_attack", 0, skill="luck", modifier=total, **chosen, **inputs)


def split(talk, hero, shares):
    return talk.say(hero, "split", **{f"share_{each.id}": share for each, share in shares.items()})


def about(talk, target, who, prompt, option, roll=None, **inputs):
    """Always as of the step that `talk` was last told, which others' answers may have passed."""
    talk.game.will_roll(roll)
    return talk.send(who, talk["step"], f"{target.id}-{prompt}", option, **inputs)


def defend(talk, target, total=0):
    return about(talk, target, target, "defend", "roll", total, skill="luck")


def asked(talk, who):
    return [each["key"] for each in talk.seen_by(who)["prompts"] if each["required"]]


@pytest.mark.parametrize(("total", "shares"), [(7, [3, 2, 2]), (2, [1, 1, 0]), (-1, [0, 0, 0])])
def test_an_even_split(total, shares):
    assert split_evenly(total, 3) == shares


def test_what_is_refused(game, john, ana, foe, scene):
    assert game.refusal(at_several, foe, 4, john) == (400, "too_few_targets")
    talk = at_several(foe, 4, john, ana)
    assert game.refusal(split, talk, foe, {john: 3, ana: 3}) == (400, "wrong_sum")
    assert not at_several(john, 0, foe, ana).say(john, "stand")["waiting"]
    game.set_options(several_targets=False)
    assert not {"split_attack", "zone_attack"} & john.moves().keys()


def test_each_target_meets_their_share_without_waiting_and_one_undo_takes_it_all_back(
    game, john, ana, foe, fight
):
    before = game.state()
    talk = split(at_several(foe, 5, john, ana), foe, {john: 4, ana: 1})
    step = talk["step"]
    defend(talk, john)
    game.will_roll(1)
    talk.send(ana, step, f"{ana.id}-defend", "roll", skill="luck")
    assert game.refusal(talk.send, ana, step, f"{ana.id}-defend", "roll") == (409, "stale")
    talk.say(foe, "stand_all").say(john, "take_moderate", moderate="Cut")
    assert not next(each for each in fight.now()["fighters"] if each["id"] == foe.id)["acted"]
    assert game.refusal(ana.move, "concede", terms="I yield") == (409, "dice_rolled")
    john.move("concede", terms="I yield").undo()
    talk.say(ana, "stand")
    assert next(each for each in fight.now()["fighters"] if each["id"] == foe.id)["acted"]
    assert (talk["waiting"], john.consequences, boosts(game)) == (False, {"moderate": "Cut"}, ["Fabrício"])
    assert talk["lines"][1] == "John: +4 against 0 · Physical stress 4 · Moderate: Cut"
    talk.undo()
    assert game.state() == before


def test_the_gm_reopens_one_target_or_the_whole_roll(game, john, ana, foe, scene):
    talk = at_several(foe, 4, john, ana).say(foe, "split")
    defend(defend(talk, john), ana).say(foe, "stand_all").say(john, "take").say(ana, "take")
    about(talk, john, game.cast.gm, "gm", "reopen")
    assert (john.stress, ana.stress, asked(talk, john)) == (0, 2, [f"{john.id}-press"])
    talk.say(foe, "stand").say(john, "invoke", aspect=john.ref("high_concept"))
    split(talk.rule("amend", modifier=3), foe, {john: 0, ana: 3})
    assert (john.points, ana.stress, talk.totals) == (3, 0, [3, 0])


def test_an_aspect_is_paid_for_once_and_a_later_invoke_is_for_one_target(game, john, ana, foe, scene):
    talk = at_several(john, 2, foe, ana).say(john, "invoke", aspect=john.ref("trouble")).say(john, "split")
    options = defend(talk, foe).options(john)
    assert "reroll" not in options
    assert john.ref("trouble") not in options["invoke"]["inputs"][0]["choices"]
    talk.say(john, "invoke", aspect=john.ref("high_concept"))
    assert [each["total"] for each in talk["targets"]] == [4, 2]


def test_a_zone_takes_in_friends_and_the_hidden_of_whom_a_player_learns_nothing(game, john, ana, foe, yard):
    gm, unseen = game.cast.gm, game.unseen
    talk = john.move("zone_attack", 0, skill="luck", modifier=2, zone="Gate").say(john, "stand")
    assert asked(talk, john) == [f"{ana.id}-defend", f"{foe.id}-defend"]
    talk.rule("spare", target=foe.id)
    defend(talk, ana).say(john, "stand").say(ana, "take")
    about(defend(talk, unseen, 2), unseen, gm, "press", "stand")
    told = talk.seen_by(john)
    assert (asked(talk, john), len(told["rolls"]), len(told["facts"]["targets"])) == (["caught"], 2, 1)
    assert HIDDEN_NAME not in json.dumps([told, john.player.feed()])
    assert "confirm" not in talk.options(gm)
    talk.say(unseen, "stand").rule("confirm")
    assert (talk["waiting"], ana.stress, boosts(game)) == (False, 2, [])
    assert asked(talk.rule("add", target=foe.id), john) == [f"{foe.id}-defend"]


@pytest.mark.parametrize("by_a_player", [True, False])
def test_a_zone_looks_the_same_with_and_without_someone_hidden(game, john, ana, foe, yard, by_a_player):
    gm, unseen, attacker = game.cast.gm, game.unseen, john if by_a_player else foe
    game.gm("put", f"scenes/{yard}/cast/{foe.id}/", zone="Roof")
    fight = game.start_conflict(yard)
    fight.put(attacker, position=0)

    def views(*, hidden):
        def view():
            told = talk.seen_by(john)
            return [told[key] for key in ("waiting", "prompts", "lines", "rolls")], fight.now(john.player)

        talk = attacker.move("zone_attack", 0, skill="luck", modifier=1, zone="Gate").say(attacker, "stand")
        yield view()
        about(defend(talk, ana), ana, attacker, "press", "stand").say(ana, "take")
        yield view()
        if hidden:
            about(defend(talk, unseen), unseen, gm, "press", "stand").say(unseen, "fall")
            yield view()
            talk.rule(list(talk.options(gm))[-1])
        else:
            yield view()
        yield view()
        assert not talk.rule("confirm")["waiting"]
        yield view()
        talk.undo()

    with_hidden = list(views(hidden=True))
    game.gm("put", f"scenes/{yard}/cast/{unseen.id}/", zone="Roof")
    assert with_hidden == list(views(hidden=False))


def test_a_shift_is_given_up_only_for_a_boost_that_comes(game, john, ana, foe, yard):
    gm, unseen = game.cast.gm, game.unseen
    talk = john.move("zone_attack", 0, skill="luck", modifier=4, zone="Gate").say(john, "stand")
    assert "trade" not in defend(talk, unseen).options(gm)
    defend(talk, foe).say(john, "trade")
    foe.change(hidden=True)
    talk.say(foe, "fall")
    assert boosts(game) == ["John"]
    assert "Fabrício: +4 against 0 · Physical stress 3 · Taken out · John gets a boost" in talk["lines"]


def test_overruling_has_a_row_for_each_target(game, john, ana, foe, scene):
    talk = at_several(foe, 4, john, ana).say(foe, "split")
    page = game.cast.gm.pages.get(reverse("offers", args=[talk["id"]])).text
    assert re.findall(r'role="group" aria-label="(.*?)"', page) == ["The GM", "Ana", "John"]


def test_a_hidden_fighters_turn_only_waits_for_the_gm(game, john, yard):
    game.start_conflict(yard).put(game.unseen, position=0)
    assert "Waiting for: <b>the GM</b></p>" in john.player.pages.get(game.cast.table).text


def test_ratings_scale_and_a_full_defence_count_target_by_target(game, john, ana, foe, scene):
    game.set_options(weapons=True, scale=True, full_defence=True)
    foe.write(scale="1")
    ana.write(scale="1")
    game.gm("post", foe.path + "lists/weapons/", name="Flail", rating=2)
    game.gm("post", john.path + "lists/armour/", name="Mail", rating=1)
    ana.move("full_defence")
    inputs = {"skill": "luck", "modifier": 2, "zone": ""}
    each = {
        str(hero.id): foe.odds("attack", skill="luck", modifier=2, target=hero.id) for hero in (john, ana)
    }
    assert foe.odds("zone_attack", **inputs)["outcomes"] == {
        key: odds["chance"] for key, odds in each.items()
    }
    talk = defend(defend(foe.move("zone_attack", 0, **inputs).say(foe, "stand"), john), ana)
    assert [(each["margin"], each["stress"]) for each in talk["targets"]] == [(0, 2), (3, 4)]


def test_the_odds_of_a_split(john, ana, foe, scene):
    chosen = {f"target_{each.id}": True for each in (john, ana)}
    ways = dict(zip(range(-4, 5), [1, 4, 10, 16, 19, 16, 10, 4, 1], strict=True))
    wins = sum(
        a * d for total, a in ways.items() for dice, d in ways.items() if total // 2 > dice and total > 1
    )
    assert foe.odds("split_attack", skill="luck", **chosen)["outcomes"][str(john.id)] == pytest.approx(
        wins / 6561
    )


def test_a_target_marks_conditions_as_after_any_hit(game, john, ana, foe, scene):
    game.set_options(conditions="condensed")
    single = hit(foe, john, 4)
    usual = list(single.options(john))
    single.undo()
    talk = defend(at_several(foe, 8, john, ana).say(foe, "split"), john).say(foe, "stand")
    assert list(talk.options(john)) == usual
    assert talk.say(john, usual[0])["targets"][1]["settled"]
