"""An overlay that is undone or replaced while sheets and rolls depend on it."""

import pytest

from campaigns import actions as campaigns
from campaigns.undo import undo
from characters import actions as characters
from destino.editor.saving.first_sheets import make_first_sheets
from rules.overlays import empty_overlay
from rules.overlays.usual import usual_ratings
from rules.refusals import Refused
from rules.systems import SYSTEMS
from tests.overlays.additions import text_for
from tests.systems.casts import gather_for
from tests.table.play import fight, make


def with_ship(system, in_fight=False):
    cast = gather_for(system)
    if in_fight:
        fight(cast, cast.pc, cast.npc)
    gm = cast.gm.member
    campaigns.save_game(gm, text_for(system))
    saved = cast.last_event
    make_first_sheets(gm, {"first-ship": "Kestrel"})
    return cast, saved, gm.campaign.characters.get(name="Kestrel")


@pytest.mark.parametrize(("system", "in_fight"), [("fatebr", False), ("squad", True)])
def test_an_untouched_ship_goes_with_the_save_that_made_it(db, system, in_fight):
    cast, saved, ship = with_ship(system, in_fight)
    undo(cast.gm.member, saved)
    ship.refresh_from_db()
    assert ship.deleted
    assert cast.gm.member.campaign.rules is SYSTEMS[system]
    assert cast.owner.pages.get(cast.table).status_code == 200


@pytest.mark.parametrize("way_out", ["delete", "retype"])
def test_a_ship_that_was_played_is_in_the_way(db, way_out):
    cast, saved, ship = with_ship("fatebr")
    gm = cast.gm.member
    characters.edit_sheet(gm, ship.pk, {"systems": {"guns": 2}})
    told = cast.gm.api.post(cast.route(f"events/{saved}/undo/")).json()
    assert "“Kestrel” has the type of sheet “Ship”" in told["detail"]
    assert told["in_the_way"] == cast.last_event
    if way_out == "delete":
        characters.delete_character(gm, ship.pk)
    else:
        characters.edit_sheet(gm, ship.pk, {"sheet_type": "character"})
    undo(gm, saved)
    ship.refresh_from_db()
    assert ship.deleted == (way_out == "delete")


@pytest.mark.parametrize("move", ["check", "attack"])
def test_a_waiting_roll_keeps_its_overlay(db, move):
    cast, saved, ship = with_ship("squad")
    gm, empty = cast.gm.member, empty_overlay(SYSTEMS["squad"])
    characters.edit_sheet(gm, ship.pk, {"systems": {"guns": 2}})
    characters.edit_sheet(gm, cast.pc.pk, {"aspects": [{"text": "Steady", "uses": 1}]})
    if move == "check":
        make(cast.owner, cast.pc, move, trait="sorcery", lent=f"{ship.pk}.guns")
    else:
        fight(cast, cast.pc, cast.npc, ship)
        make(cast.gm, cast.npc, move, trait="sorcery", target=ship.pk)
    with pytest.raises(Refused, match="“Kestrel” would lose its type"):
        campaigns.save_game(gm, empty)
    with pytest.raises(Refused, match="still waiting") as caught:
        undo(gm, saved)
    undo(gm, caught.value.details["in_the_way"])
    assert campaigns.save_game(gm, empty).number == 3


def test_an_added_rating_has_a_sign_only_where_the_games_own_do():
    assert [usual_ratings(SYSTEMS[key])["style"] for key in ("squad", "fatebr")] == ["numbers", "signed"]
