import re

import pytest

from tests.defined.skirmish import answer, labels, roll
from tests.starters.playing import add, card, findings, opening


@pytest.fixture
def game(db, dice):
    game = opening("ironsworn").with_dice(dice)
    game.iara.write(stats={"iron": 3, "edge": 2, "heart": 2})
    return game


def test_a_character_has_an_array_three_assets_and_a_vow(game):
    assert findings(game.iara) == ["assets_short", "tracks_missing"]


def test_burning_momentum_cancels_each_die_below_it_and_resets_it(game):
    game.iara.write(momentum=8)
    before = game.state()
    talk = roll(game.iara, "action", 1, 7, 8, stat="iron")
    assert labels(talk, game.iara) == {"stand": "Keep: Miss", "burn": "Burn momentum → Weak hit"}
    talk.say(game.iara, "burn")
    assert (talk["verdict"], game.iara["momentum"]) == ("weak", 2)
    talk.undo()
    assert game.state() == before
    assert not roll(game.iara, "action", 1, 8, 2, stat="iron")["waiting"]


def test_a_debility_lowers_the_reset_and_a_move_then_adds_its_momentum(game):
    add(game.iara, "debilities", "Wounded")
    game.iara.write(momentum=9)
    talk = roll(game.iara, "action", 1, 8, 8, stat="wits", move="information").say(game.iara, "burn")
    assert (talk["verdict"], talk["flags"], game.iara["momentum"]) == ("strong", ["match"], 3)


def test_a_track_fills_by_its_rank(game):
    for rank in "troublesome", "dangerous", "formidable", "extreme", "epic":
        add(game.iara, "tracks", rank, rank=rank)
        game.iara.move("mark", track=rank)
    assert [row["ticks"] for row in game.iara["tracks"]] == [12, 8, 4, 2, 1]


def test_a_vow_is_rolled_on_its_full_boxes_and_gives_experience(game):
    add(game.iara, "tracks", "Find the heir", rank="formidable", ticks=31)
    game.iara.write(momentum=10)
    talk = roll(game.iara, "progress", 6, 7, progress="Find the heir")
    assert (talk["total"], talk["verdict"], talk["waiting"], game.iara["xp"]) == (7, "weak", False, 2)
    assert not {"progress", "mark"} & set(game.iara.moves())
    assert "Find the heir" not in card(game.cast.owner, game.iara)
    talk.undo()
    assert "progress" in game.iara.moves()


def test_a_track_is_drawn_as_ten_boxes_on_the_card_the_sheet_and_paper(game):
    add(game.iara, "tracks", "Find the heir", ticks=1)
    assert "Find the heir · Progress +2 boxes" in game.iara.move("mark")["lines"]
    pages = (game.cast.owner.pages.get(f"/characters/{game.iara.id}/{end}").text for end in ("", "print/"))
    for page in card(game.cast.owner, game.iara), *pages:
        boxes = page.partition('class="tick-boxes"')[2].partition("</span>")[0]
        assert "".join(re.findall(r'rect width="(\d)"', boxes)) == "4410000000"


def test_a_foe_is_worn_down_and_the_fight_ended(game):
    fight = game.start_conflict(game.scene)
    roll(game.iara, "strike", 6, 1, 2, stat="iron", opponent=game.captain.id)
    assert (game.captain["boxes"], game.iara["initiative"]) == (6, True)
    roll(game.iara, "end_fight", 5, 9, opponent=game.captain.id)
    assert list(fight.out) == [game.captain.id]
    fight.end()
    assert not game.iara["initiative"]
    assert ">Defeated<" in card(game.cast.owner, game.captain)


@pytest.mark.parametrize(("health", "after"), [(5, (2, 2)), (1, (0, 0)), (0, (0, -1))])
def test_harm_overflows_into_momentum_and_is_endured_once(game, health, after):
    game.iara.write(health=health)
    talk = answer(game.iara.move("suffer_harm", amount=3), game.iara, "roll", 4, 6, 9)
    assert (talk["waiting"], talk["follow_ups"][0]["total"]) == (False, 7)
    assert (game.iara["health"], game.iara["momentum"]) == after


def test_an_overruled_blow_does_the_harm_of_its_new_outcome(game):
    roll(game.iara, "strike", 1, 9, 10, stat="iron", opponent=game.captain.id).rule("amend", outcome="weak")
    assert game.captain["ticks"] == 16
