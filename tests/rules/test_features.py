import pytest

from rules.play import Aspect
from rules.play.features import GmPool
from rules.systems import SYSTEMS
from tests.rules.actors import actor


def test_the_gms_pool_counts_the_player_characters_that_all_can_see():
    players = [actor("ana", player="olga"), actor("beto", player="otto")]
    others = [
        actor("spy", player="sam", hidden=True),
        actor("trooper", player="olga", npc=True),
        actor("ogre"),
    ]
    assert GmPool(label="Doom", per_character=3).allowance([*players, *others]) == 6


@pytest.mark.parametrize(
    ("system", "aspect", "offered"),
    [
        ("fatebr", Aspect("a"), "compel"),
        ("fatebr", Aspect("a", public=False), None),
        ("fate-core", Aspect("a"), "compel"),
        ("fate-core", Aspect("a", details={"kind": "situation"}), "compel"),
        ("fate-core", Aspect("a", details={"kind": "boost"}), None),
        ("fate-core", Aspect("a", details={"kind": "help"}), None),
        ("squad", Aspect("a"), None),
        ("werewolf", Aspect("a"), None),
    ],
)
def test_an_aspects_card_offers_the_move_that_its_game_declares(system, aspect, offered):
    move = SYSTEMS[system].move_with(aspect)
    assert (move and move.key) == offered
