"""An added roll is invoked on at the built-in game's own prices."""

import pytest
from msgspec.structs import replace

from campaigns import actions as campaigns
from rules.definitions import file
from rules.overlays.invokes import with_invokes
from rules.refusals import Invalid
from rules.systems import SYSTEMS, rules_from
from tests.overlays.additions import overlaid, text_for


def with_a_spell(system):
    """It costs 1 mana, needs 4 on Fate dice, and taints on a failure."""
    game = file.read(text_for(system).replace('{ key = "die" }', '{ key = "die", count = 4, sides = "F" }'))
    return file.write(replace(game, rolls=(with_invokes(game.rolls[0], SYSTEMS[system]),)))


@pytest.fixture(params=["fate-core", "fatebr"])
def game(request, db, dice):
    game = overlaid(request.param).with_dice(dice)
    campaigns.save_game(game.cast.gm.member, with_a_spell(request.param))
    game.open_scene("Roof", game.captain)
    return game


def test_a_failure_waits_for_invokes_and_an_amendment_leaves_them_paid(game):
    iara, points, oath = game.iara, game.iara.points, game.iara.aspect("Sworn")
    before, cast = game.state(), iara.move("cast", 0)
    assert (list(cast.options(iara)), any(iara["taint"])) == (["stand", "invoke", "invoke_to_reroll"], False)
    cast.say(iara, "invoke", aspect=oath)
    assert game.refusal(cast.send, iara, cast["step"], "choose", "invoke", aspect=oath)[0] in (400, 409)
    cast.say(iara, "stand")
    assert (cast["verdict"], iara.points, iara["mana"], sum(iara["taint"])) == ("backlash", points - 1, 1, 1)
    assert cast["rolls"][0]["total_name"] == SYSTEMS[game.cast.campaign.system].total_name(2)
    assert "Invoke for +2 (Sworn)" in cast["rolls"][0]["sum"]
    cast.rule("amend", total=4)
    assert (cast["verdict"], iara.points, iara["mana"], sum(iara["taint"])) == ("works", points - 1, 1, 0)
    assert cast["lines"] == ["Overruled by the GM", "Mana −1"]
    cast.undo()
    assert game.state() == before


def test_a_free_use_pays_for_new_dice(game):
    iara = game.iara
    iara.adjust(-iara.points)
    assert iara.move("cast", 0)["verdict"] == "backlash"
    assert any(iara["taint"]), "with nothing to pay with, nothing is asked"
    smoke = game.place("Smoke", free_for=iara.id)
    cast = iara.move("cast", 0).say(iara, "invoke_to_reroll", 4, aspect=smoke["ref"]).say(iara, "stand")
    assert (cast["verdict"], game.free_uses("Smoke")) == ("works", [])


def test_a_game_with_no_price_for_invokes_refuses_the_option():
    with pytest.raises(Invalid, match="no meaning here") as refusal:
        rules_from(with_a_spell("fatebr").replace('"fatebr"', '"squad"'), "squad")
    assert refusal.value.field == "rolls.cast.options.invoke.invokes"
