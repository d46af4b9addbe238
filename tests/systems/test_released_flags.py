"""A game that was written against the first release, with its flags, plays as it did."""

import pytest

from rules.play import Aspect
from rules.play.features import SESSIONS
from rules.play.turns import AnyOrder
from rules.system import System
from rules.systems import SYSTEMS
from rules.systems.fate import FateCondensed
from rules.systems.squad import Squad
from scenes.in_play import InPlay
from tests.play.game import Game
from tests.systems.casts import gather_for
from tests.systems.toy import Toy

FLAGS = "has_aspects", "has_free_uses", "aspect_move", "has_episodes", "takes_turns"
ELECTIVE = {"elective": True}, {"order_by": ""}


@pytest.mark.parametrize(
    ("key", "flags", "passes", "points"),
    [
        ("fatebr", [True, True, "compel", False, True], False, None),
        ("fate-condensed", [True, True, "compel", False, True], True, 3),
        ("squad", [True, False, "", True, False], False, None),
        ("werewolf", [False, False, "", False, True], False, None),
    ],
)
def test_the_old_names_read_as_they_did(key, flags, passes, points):
    system = SYSTEMS[key]
    assert (
        [getattr(system, each) for each in FLAGS] == [getattr(type(system), each) for each in FLAGS] == flags
    )
    assert (system.passes_turns(*ELECTIVE), system.gm_points(3)) == (passes, points)
    assert system.takes_aspect_move(Aspect("a", details={"kind": "boost"})) == (key != "fate-condensed")


def test_no_game_of_ours_sets_an_old_name():
    old = {*FLAGS, "passes_turns", "gm_points", "takes_aspect_move"}
    ours = {each for system in SYSTEMS.values() for each in type(system).__mro__ if issubclass(each, System)}
    assert [each for each in ours - {System} if old & vars(each).keys()] == []


def test_a_subclass_changes_only_what_it_overrides_and_can_ask_its_parent():
    class Generous(FateCondensed):
        has_free_uses = False

        def gm_points(self, player_characters):
            return super().gm_points(player_characters) + 1

        def passes_turns(self, options, settings):
            return not super().passes_turns(options, settings)

        def takes_aspect_move(self, aspect):
            return aspect.text != "Dull" and super().takes_aspect_move(aspect)

    class Heir(Generous):
        aspect_move = "create"

    game = Generous()
    assert (game.gm_pool.points_for(2), game.turns.is_elective(*ELECTIVE)) == (3, False)
    assert (bool(game.aspect_rules), game.aspect_rules.free_use, game.takes_turns) == (True, "", True)
    aspects = Aspect("a", "Dark"), Aspect("a", "Dull"), Aspect("a", "Dark", details={"kind": "boost"})
    assert [game.aspect_rules.move_with(each) for each in aspects] == ["compel", "", ""]
    assert [Heir().aspect_rules.move_with(each) for each in aspects] == ["create", "", ""]


def test_a_flag_counts_from_a_mixin_a_property_or_an_instance():
    class Orderly:
        takes_turns = True

    class Plain(Orderly, Squad):
        def __init__(self):
            self.has_episodes = False

        @property
        def has_aspects(self):
            return False

    game = Plain()
    assert (game.turns.queue(["first"]), game.session_words, bool(game.aspect_rules)) == (
        ["first"],
        SESSIONS,
        False,
    )
    assert (Squad().turns, Squad().has_episodes) == (AnyOrder(), True)


class Serial(Toy):
    has_aspects = has_episodes = True
    takes_turns = False

    def passes_turns(self, options, settings):
        return True

    def gm_points(self, player_characters):
        return player_characters + 6


def test_a_game_of_flags_plays_through_the_api_and_the_pages(db, dice, monkeypatch):
    monkeypatch.setitem(SYSTEMS, Serial.key, Serial())
    cast = gather_for(Serial.key)
    game = Game(cast, dice)
    game.start_session()
    scene = game.open_scene("The bridge")
    for npc in cast.npc, cast.hidden_npc:
        game.gm("put", f"scenes/{scene}/cast/{npc.pk}/")
    fight = game.start_conflict(scene)
    game.place("Thick fog")

    page = cast.gm.pages.get(cast.table).text
    assert [each for each in ("End the Episode", "Thick fog", "s fate points") if each not in page] == []
    assert game.gm("get", f"scenes/{scene}/")["gm_pool"] == 7

    def as_it_stands():
        cast.campaign.refresh_from_db()
        in_play = InPlay.of(cast.campaign)
        return in_play, in_play.conflicts[scene]

    in_play, conflict = as_it_stands()
    assert set(in_play.due(conflict)) == {cast.pc, cast.npc, cast.hidden_npc}
    game.gm("post", f"{fight.path}fighters/{cast.npc.pk}/end-turn/", round=1)
    in_play, conflict = as_it_stands()
    assert (in_play.picker(conflict), in_play.due(conflict)) == (cast.npc, [])
    assert in_play.yet_to_act(conflict) == [cast.pc, cast.hidden_npc]
    assert conflict.yet_to_act({cast.pc.key, cast.npc.key}) == [cast.pc.key]
