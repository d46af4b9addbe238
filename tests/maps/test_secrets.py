"""Players are sent nothing of a hidden zone or link, nor of what is in one."""

from tests.table.play import answer, make
from tests.table.shown import SECRET
from tests.table.test_secrets_in_play import read_by, unnoticed


def searched(cast, person):
    return person.api.get(cast.route(f"search/?q={SECRET}")).json()["results"]


def test_a_hidden_zone_is_built_filled_and_moved_unnoticed(cast, ferry):
    ferry.add("Mast")
    ferry.move(cast.npc, "")
    with unnoticed(cast, cast.owner):
        ferry.add(SECRET, hidden=True)
        ferry.add("Gone", hidden=True, x=5, y=5)
        ferry.link("Deck", SECRET, words=SECRET)
        ferry.link("Deck", "Hold", words=SECRET, hidden=True)
        ferry.place(SECRET, SECRET)
        ferry.place(SECRET, "Gone")
        ferry.move(cast.npc, "Gone")
        ferry.undo(ferry.remove("Gone"))
        ferry.change(SECRET, x=1, y=1, width=99, height=99)
        ferry.move(cast.npc, SECRET)
        ferry.remove("Gone")
    assert (searched(cast, cast.owner), len(searched(cast, cast.gm))) == ([], 2)


def test_a_first_move_into_a_hidden_zone_and_undone_hidden_zones_go_unnoticed(cast, ferry):
    with unnoticed(cast, cast.owner):
        first = ferry.add("Gone", hidden=True)
        ferry.add(SECRET, hidden=True)
        moved = ferry.move(cast.pc, SECRET)
        assert ferry.standing()["Iara Valente"] == SECRET
        assert [ferry.undo(each).status_code for each in (moved, first)] == [201, 201]
    assert ferry.standing()["Iara Valente"] == ""


def test_a_hidden_zone_is_to_a_player_as_one_that_never_was(cast, ferry):
    ferry.add(SECRET, hidden=True)
    start = ferry.move(cast.pc, SECRET)
    assert [event for event in cast.owner.feed() if "zone" in event["data"]] == []
    ferry.move(cast.npc, SECRET)
    assert [event["data"]["zone"] for event in cast.owner.feed(start)] == [""]
    assert set(ferry.standing(cast.owner).values()) == {""}
    hidden, missing = (
        ferry.send("put", f"cast/{cast.pc.pk}/", {"zone": name}, by=cast.owner) for name in (SECRET, "Moon")
    )
    assert (hidden.status_code, hidden.json()) == (400, missing.json())
    assert SECRET not in read_by(cast, cast.owner)


def test_a_revealed_zone_brings_all_that_is_in_it_but_not_its_old_name(cast, ferry):
    ferry.add(SECRET, hidden=True)
    ferry.link("Hold", SECRET)
    ferry.place("Rats", SECRET)
    ferry.move(cast.npc, SECRET)
    secret_id = ferry.zones()[SECRET]["id"]
    ferry.change(SECRET, name="Bilge", hidden=False)
    assert cast.owner.feed()[-1]["data"]["zone"] == "Bilge"
    assert (ferry.aspects(cast.owner), ferry.standing(cast.owner)["Toll captain"]) == (
        {"Rats": "Bilge"},
        "Bilge",
    )
    assert [each["zones"] for each in ferry.links(cast.owner)] == [["Hold", "Bilge"]]
    ferry.move(cast.pc, "Bilge")
    read = read_by(cast, cast.owner)
    assert [each for each in (SECRET, secret_id, "Zone revealed") if each in read] == ["Zone revealed"]
    ferry.change("Bilge", hidden=True)
    read = read_by(cast, cast.owner)
    assert [each for each in (SECRET, "Bilge", "Rats") if each in read] == []


def test_an_aspect_that_is_discovered_in_a_hidden_zone_leaves_the_zone_a_secret(cast, ferry):
    ferry.add(SECRET, hidden=True)
    ref = ferry.place("A draught", SECRET).json()["ref"]
    looking = answer(cast.gm, make(cast.owner, cast.pc, "discover", skill="pilot"), "rule", "free")
    answer(cast.gm, looking, "place", "reveal", aspect=ref)
    assert ferry.aspects(cast.owner) == {"A draught": ""}
    assert SECRET not in read_by(cast, cast.owner)
