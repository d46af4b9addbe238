from tests.cast import refusal
from tests.play.game import call
from tests.systems.casts import gather_for


def setup(game, person=None):
    return call(person or game.cast.owner, "get", game.path + "setup/")


def states(game):
    return [each["state"] for each in setup(game)["issues"]]


def test_an_issue_is_an_aspect_of_every_scene_until_it_is_resolved(game):
    war = call(game.cast.owner, "post", game.path + "issues/", {"text": "War", "state": "impending"})
    game.end_scene(game.open_scene("First"))
    game.open_scene("Second")
    assert "Impending issue" in game.cast.owner.pages.get(game.cast.table).text
    game.gm("patch", f"issues/{war['id']}/", state="current")
    points = game.iara.points
    game.compel(war["ref"], target=game.iara.id, text="Drafted").say(game.iara, "accept")
    assert game.iara.points == points + 1
    game.gm("patch", f"issues/{war['id']}/", state="resolved")
    assert (states(game), game.aspects()) == (["resolved"], {})
    game.undo()
    assert (states(game), list(game.aspects())) == (["current"], ["War"])


def test_a_secret_face_becomes_a_hidden_npc_once(game):
    words = {"title": "Kraken", "text": "It *waits*.", "aspect": "Hungry"}
    face = game.gm("post", game.path + "faces-and-places/", secret=True, **words)
    made = game.gm("post", f"pages/{face['id']}/into-play/")
    npc = game.gm("get", f"characters/{made['id']}/")
    assert (npc["hidden"], npc["sheet"]["description"]) == (True, "It waits.")
    assert [row["text"] for row in npc["sheet"]["aspects"]] == ["Hungry"]
    assert game.refusal(game.gm, "post", f"pages/{face['id']}/into-play/") == (409, "already_made")
    assert "Kraken" not in game.cast.owner.pages.get(f"/{game.path}setup/").text + str(game.cast.owner.feed())
    game.cast.gm.click(f"/pages/{face['id']}/secret/")
    assert [(each["title"], each["became"]) for each in setup(game)["faces"]] == [("Kraken", None)]


def test_any_player_mends_a_place_and_it_becomes_a_scene_with_its_aspect(game):
    place = call(
        game.cast.owner, "post", game.path + "faces-and-places/", {"feature": "place", "title": "Docks"}
    )
    call(game.cast.other, "patch", f"pages/{place['id']}/", {"aspect": "Fog"})
    scene = game.gm("post", f"pages/{place['id']}/into-play/")
    assert [
        each["text"] for each in game.gm("get", f"{game.path}aspects/?scene={scene['id']}")["results"]
    ] == ["Fog"]
    game.undo()
    assert setup(game, game.cast.gm)["places"][0]["became"] is None


def test_it_is_offered_until_play_begins_and_only_in_a_game_that_has_it(game):
    cast = gather_for("squad", suffix="2")

    def offers(table):
        page = table.owner.pages.get(table.table).text
        return "/setup/" in page, "Set up your game together" in page

    assert (offers(cast), offers(game.cast)) == ((False, False), (True, True))
    game.start_session()
    assert offers(game.cast) == (True, False)
    assert refusal(cast.gm.api.get(cast.route("setup/"))) == (409, "not_in_game")
