import pytest

from characters import actions as characters
from journal.inbox.gathering import inbox_of
from tests.archive.files import exported, imported
from tests.overlays.additions import overlaid
from tests.play.game import call


@pytest.fixture
def party(game):
    game.gm("put", game.path + "trio/", open=True)
    return game.iara, game.newcomer("Ana"), game.newcomer("Bo")


def write(hero, number, aspect="", **more):
    body = {"story": f"Story {number}", "aspect": aspect or f"Aspect {number}", **more}
    return call(hero.player, "patch", f"{hero.path}phases/{number}/", body)


def phases(hero, reader=None):
    found = call(reader or hero.player, "get", hero.game.path + "setup/")["trio"]["phases"]
    return [each for each in found if each["character"]["id"] == hero.id]


def standing(hero):
    return [(each["state"], each["host"] and each["host"]["name"]) for each in phases(hero)]


def aspects(hero):
    return [row["text"] for row in hero["aspects"]]


def asked(person):
    return [item.text for item in inbox_of(person.user)]


def test_the_stories_go_round_as_they_are_written(game, party):
    john, ana, bo = party
    assert (asked(john.player), asked(game.cast.gm)) == (["John · First adventure"], [])
    write(john, 1)
    assert (asked(john.player), game.refusal(write, john, 2)) == ([], (409, "not_due"))
    write(ana, 1, story="The heist")
    assert standing(john) == [("written", None), ("due", "Ana"), ("waiting", None)]
    assert asked(john.player) == ["John · Crossing paths"]
    write(john, 2, story="I drove")
    write(bo, 1)
    write(john, 3)
    assert standing(john)[1:] == [("written", "Ana"), ("written", "Bo")]
    assert aspects(john) == ["Aspect 1", "Aspect 2", "Aspect 3"]
    game.gm("put", game.path + "trio/", open=False)
    assert asked(ana.player) == []
    for hero in john, ana:
        sheet = game.cast.spectator.pages.get("/" + hero.path).text
        assert "The heist" in sheet
        assert "I drove" in sheet


def test_one_character_alone_tells_three_stories_and_a_ship_tells_none(db):
    game = overlaid("fate-condensed")
    ship = characters.create_character(game.cast.gm.member, "Kestrel", sheet={"sheet_type": "ship"})
    trio = game.gm("put", game.path + "trio/", open=True)
    assert ship.has_shared_type
    assert {each["character"]["name"] for each in trio["phases"]} == {"John"}
    for number in 1, 2, 3:
        write(game.iara, number)
    assert standing(game.iara) == [("written", None)] * 3


def test_the_gm_reassigns_writes_and_skips(game, party):
    john, ana, bo = party
    for hero in john, ana:
        write(hero.run_by(game.cast.gm), 1)
    game.gm("patch", john.path + "phases/2/", host=bo.id)
    assert standing(john)[1] == ("waiting", "Bo")
    assert game.refusal(game.gm, "patch", john.path + "phases/3/", host=john.id) == (400, "invalid")
    game.cast.gm.click(f"/{bo.path}phases/skip/")
    assert ("due", "Ana") in standing(john)
    assert standing(bo) == [("skipped", None)] * 3


def test_no_aspect_on_the_sheet_is_overwritten_unless_it_is_named(game, party):
    john = party[0]
    rows = [characters.add_row(john.player.member, john.id, "aspects", {"text": text}) for text in "abc"]
    assert (write(john, 1, "New")["on_sheet"], aspects(john)) == (False, ["a", "b", "c"])
    write(john, 1, "New", replaces=rows[1]["id"])
    john.write(aspects={rows[1]["id"]: {"text": "Reworded"}})
    assert game.refusal(write, john, 1, "Newer", seen={"aspect": "New"}) == (409, "overtaken")
    call(john.player, "patch", john.path + "phases/1/", {"story": "Retold"})
    assert (phases(john)[0]["aspect"], aspects(john)) == ("Reworded", ["a", "Reworded", "c"])


def test_an_adventure_is_undone_with_its_aspect_unless_a_guest_has_written_in_it(game, party):
    john, ana, _bo = party
    write(john, 1)
    write(ana, 1)
    adventure = game.cast.last_event
    write(john, 2)
    assert game.refusal(game.undo, adventure) == (409, "changed_since")
    game.undo(by=john.player)
    game.undo(adventure, by=ana.player)
    assert (aspects(john), aspects(ana), standing(john)[1]) == (["Aspect 1"], [], ("waiting", None))


def test_a_closed_sheet_and_a_hidden_character_stay_so(game, party):
    john, ana, _bo = party
    write(john, 1, "Kraken", story="Leviathan")
    write(ana, 1)
    write(ana, 2)
    game.gm("patch", game.path, open_sheets=False)
    assert [phases(john, ana.player)[0][key] for key in ("story", "aspect")] == ["Leviathan", ""]
    characters.set_hidden(game.cast.gm.member, john.id, True)
    sent = "".join(
        game.cast.spectator.pages.get("/" + path).text for path in (game.path + "setup/", ana.path)
    )
    assert [word for word in ("John", "Kraken", "Leviathan") if word in sent] == []


def test_a_dialog_that_was_overtaken_comes_back_with_both_texts(game, party):
    john = party[0]
    write(john.run_by(game.cast.gm), 1, story="The GM's words")
    form = {"story": "My words", "aspect": "Mine", "seen-story": "", "seen-aspect": ""}
    again = john.player.click(f"/{john.path}phases/1/", form).text
    assert "My words</textarea>" in again
    assert "words</blockquote>" in again
    assert aspects(john) == ["Aspect 1"]


def test_a_trio_goes_on_after_export_and_import(game, party):
    for hero in party[:2]:
        write(hero, 1)
    game.gm("post", game.path + "issues/", text="War", state="resolved")
    game.gm("post", game.path + "faces-and-places/", title="Kale", aspect="Sly")
    heir = imported(game.cast.gm.user, exported(game.cast.gm.member))
    setup = game.gm("get", f"campaigns/{heir.campaign_id}/setup/")
    assert (setup["issues"][0]["state"], setup["faces"][0]["aspect"]) == ("resolved", "Sly")
    first, second, *_rest = setup["trio"]["phases"]
    assert (first["on_sheet"], second["state"], second["host"]["name"]) == (True, "due", "Ana")


def test_a_story_is_still_taken_after_the_trio_is_closed_but_not_before_it_is_opened(game):
    assert game.refusal(write, game.iara, 1) == (409, "trio_closed")
    ana = game.newcomer("Ana")
    game.gm("put", game.path + "trio/", open=True)
    for hero in game.iara, ana:
        write(hero, 1)
    game.gm("put", game.path + "trio/", open=False)
    write(ana, 2)
    assert (standing(ana)[1], asked(ana.player)) == (("written", "John"), [])


def test_a_latecomer_is_told_that_their_adventure_has_no_guests_until_it_has_one(game, party):
    def notes():
        return game.cast.gm.pages.get(f"/{game.path}setup/").text.count("This adventure has no guests")

    for hero in party:
        write(hero, 1)
    write(late := game.newcomer("Late"), 1)
    assert notes() == 1
    game.gm("patch", party[0].path + "phases/3/", host=late.id)
    assert notes() == 0
