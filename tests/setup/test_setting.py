from django.urls import reverse

from characters import actions as characters
from journal.models import Page
from tests.cast import refusal
from tests.journal.test_pages import everything_sent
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


def test_a_hidden_face_is_hidden_from_the_player_who_added_it(game):
    cast = game.cast
    face = call(cast.owner, "post", game.path + "faces-and-places/", {"title": "Odo"})
    path, page = f"pages/{face['id']}/", Page.objects.get(pk=face["id"])
    assert game.refusal(call, cast.owner, "patch", path, {"audience": "gms"}) == (403, "gm_only")
    cast.gm.click(f"/{path}secret/", {"secret": "on"})
    game.gm("patch", path, text="Kraken")
    assert setup(game)["faces"] == []
    assert "Kraken" not in everything_sent(cast, cast.owner, page)
    game.gm("patch", path, text="A fence")
    cast.gm.click(f"/{path}secret/")
    assert call(cast.owner, "get", path)["may_edit"]
    assert "Kraken" not in everything_sent(cast, cast.owner, page)


def test_only_a_gm_has_the_gms_part_in_a_faces_dialog(game):
    cast, route = game.cast, game.path + "faces-and-places/"
    assert game.refusal(call, cast.owner, "post", route, {"title": "Odo", "gm_text": "x"}) == (403, "gm_only")
    page = Page.objects.get(pk=game.gm("post", route, title="Odo", gm_text="Kraken")["id"])
    dialog = reverse("change-feature", args=[page.pk])
    assert "Kraken" in cast.gm.pages.get(dialog).text
    cast.gm.click(dialog, {"title": "Odo", "gm_text": "Kraken cultist"})
    cast.owner.click(dialog, {"title": "Odo", "text": "A fence"})
    page.refresh_from_db()
    assert (page.text, page.gm_text) == ("A fence", "Kraken cultist")
    sent = [cast.owner.pages.get(path).text for path in (dialog, f"/{game.path}setup/")]
    assert "Kraken" not in "".join(sent) + everything_sent(cast, cast.owner, page)


def test_nothing_is_added_twice_unless_the_first_is_over_or_a_secret(game):
    def add(route, **body):
        return call(game.cast.owner, "post", game.path + route, body)

    war, flood = add("issues/", text="War"), add("issues/", text="Flood")
    add("faces-and-places/", title="Odo")
    twice = [
        game.refusal(add, "issues/", text="war", state="impending"),
        game.refusal(game.gm, "patch", f"issues/{flood['id']}/", text="War"),
        game.refusal(add, "faces-and-places/", title="odo"),
    ]
    game.gm("patch", f"issues/{war['id']}/", state="resolved")
    game.gm("patch", f"aspects/{flood['id']}/", hidden=True)
    for text in "War", "Flood":
        add("issues/", text=text)
    twice.append(game.refusal(game.gm, "patch", f"issues/{war['id']}/", state="current"))
    assert twice == [(409, "already_there")] * 4


def test_on_the_table_an_issue_is_an_issue_and_those_in_the_scene_act_first(game):
    war = game.gm("post", game.path + "issues/", text="War", state="impending")
    game.open_scene("Docks")
    characters.create_character(game.cast.gm.member, "Eel", "npc", True)
    menu = f"{game.path}aspects/{war['ref']}/choices/"
    assert game.gm("get", menu)["movers"][0]["name"] == "John"
    assert ["It has come" in each.pages.get("/" + menu).text for each in (game.cast.gm, game.cast.owner)] == [
        True,
        False,
    ]
    form = game.cast.gm.pages.get(f"/aspects/{war['id']}/").text
    assert ("Impending issue" in form, "Situation aspect" in form) == (True, False)
