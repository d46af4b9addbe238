"""Preparing a scene, and a party that splits."""

from scenes.models import Aspect
from tests.play.game import call


def test_a_prepared_scene_with_its_npcs_and_aspects_appears_when_opened(game, iara):
    mine = game.prepare_scene("The mine")
    game.gm("post", f"scenes/{mine}/npcs/", name="Foreman")
    game.place("Rotten props", scene=mine)
    game.place("Powder keg", scene=mine, hidden=True)
    assert game.refusal(call, iara.player, "get", f"scenes/{mine}/")[0] == 404
    game.gm("post", f"scenes/{mine}/open/")
    cast = call(iara.player, "get", f"scenes/{mine}/")["cast"]
    assert [each["name"] for each in cast] == ["Foreman", "Iara Valente"]
    assert list(game.aspects(iara.player)) == ["Rotten props"]


def test_a_player_moves_between_the_zones_that_there_are(game, iara, scene):
    game.gm("patch", f"scenes/{scene}/", zones=["Bank", "Span"])
    path = f"scenes/{scene}/cast/{iara.id}/"
    assert call(iara.player, "put", path, {"zone": "Span"})["cast"][0]["zone"] == "Span"
    assert game.refusal(call, iara.player, "put", path, {"zone": "Moon"})[0] == 400


def test_a_split_party_shares_no_targets_aspects_or_chores(game, iara, bento, captain, scene):
    cellar = game.open_scene("The cellar", bento)
    game.place("Fog", scene=scene, lasts="scene")
    game.place("Damp", scene=cellar, lasts="scene")
    moves = iara.moves()
    assert list(moves["attack"]["target"]["choices"]) == [str(captain.id)]
    assert {"Fog", "Damp"} & set(moves["detail"]["aspect"]["choices"].values()) == {"Fog"}
    iara.tick(1)
    bento.tick(1)
    game.end_scene(cellar)
    assert (iara.stress, bento.stress, list(game.aspects())) == (1, 0, ["Fog"])


def test_two_conflicts_keep_their_own_rounds_and_a_fighter_is_in_one(game, iara, bento, captain, scene):
    cellar = game.open_scene("The cellar", bento)
    above, below = game.start_conflict(scene), game.start_conflict(cellar)
    below.end_round()
    below.put(captain)
    assert (above.now()["round"], above.order, below.order) == (1, [iara.id], [bento.id, captain.id])


def test_opening_a_scene_that_was_prepared_earlier_leaves_the_party_where_it_is(game, bento):
    cellar = game.prepare_scene("The cellar", bento)
    street = game.open_scene("The street")
    game.gm("post", f"scenes/{cellar}/open/")
    assert (game.names_in(street), game.names_in(cellar)) == (["Iara Valente"], ["Bento"])
    game.end_scene(street)
    assert game.names_in(cellar) == ["Bento", "Iara Valente"]


def test_rewording_an_aspect_keeps_its_free_uses(game, iara, captain):
    smoke = game.place("Smoke")["id"]
    uses = [iara.character.key, iara.character.key, captain.character.key]
    Aspect.objects.filter(pk=smoke).update(free_uses=uses)
    game.gm("patch", f"aspects/{smoke}/", text="Thick smoke", free_for=iara.id)
    assert game.free_uses("Thick smoke") == [each.character.name for each in (iara, iara, captain)]
    game.gm("patch", f"aspects/{smoke}/", free_for=None)
    assert game.free_uses("Thick smoke") == []


def test_a_follower_leaves_one_conflict_on_joining_another(game, iara, captain, scene):
    game.gm("delete", f"scenes/{scene}/cast/{captain.id}/")
    game.gm("patch", captain.path, owner=iara.player.member.pk)
    first = game.start_conflict(scene)
    second = game.start_conflict(game.open_scene("The ford", iara))
    assert (first.order, second.order) == ([], [iara.id, captain.id])


def test_rewording_an_aspect_keeps_the_free_use_of_someone_retired(game, iara):
    smoke = game.place("Smoke", free_for=iara.id)["id"]
    iara.change(retired=True)
    game.cast.gm.click(f"/aspects/{smoke}/", {"text": "Thick smoke", "free_for": ""})
    iara.change(retired=False)
    assert game.free_uses("Thick smoke") == [iara.character.name]


def test_an_aspect_takes_no_count_without_a_unit_to_count(game):
    assert game.refusal(game.place, "Smoke", left=3) == (400, "unused")
    path = f"aspects/{game.place('Smoke', lasts='round', left=3)['id']}/"
    assert game.gm("patch", path, lasts="", left=3)["lasts"] == ""  # as the form sends it back
    assert game.refusal(game.gm, "patch", path, left=2) == (400, "unused")
