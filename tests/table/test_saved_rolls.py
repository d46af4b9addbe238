import pytest

from characters import actions
from characters.saved_rolls import MAX_SAVED_ROLLS
from tests.cast import page_of, refusal, route_of
from tests.table.open_pages import OpenPage, deliver
from tests.table.play import fight


def save(cast, person, name="Steer", expression="1d6 + @pilot", **more):
    body = {"name": name, "expression": expression, "character": cast.pc.pk} | more
    return person.api.post(cast.route("saved-rolls/"), body)


def path(saved, tail=""):
    return f"/api/v1/saved-rolls/{saved['id']}/{tail}"


def listed(cast, person):
    return [each["name"] for each in person.api.get(cast.route("saved-rolls/")).json()["results"]]


def undo(cast, person, number):
    return person.click(f"{cast.table}undo/{number}/")


def test_a_sheets_roll_reads_its_numbers_when_it_is_rolled(cast, dice):
    saved = save(cast, cast.owner).json()
    actions.edit_sheet(cast.gm.member, cast.pc.pk, {"skills": {"pilot": 1}})
    dice(3)
    roll = cast.owner.api.post(path(saved, "roll/"), {}).json()
    assert (roll["total"], roll["note"], roll["character"]["id"]) == (4, "Steer", cast.pc.pk)


def test_a_name_that_has_gone_is_named_and_the_roll_can_still_be_renamed(cast):
    actions.edit_sheet(cast.gm.member, cast.pc.pk, {"skills": {"Deep diving": 2}})
    saved = save(cast, cast.owner, expression="4dF + @deep_diving").json()
    actions.edit_sheet(cast.gm.member, cast.pc.pk, {"skills": {"Deep diving": None}})
    assert "no number called @deep_diving" in cast.owner.api.post(path(saved, "roll/"), {}).json()["detail"]
    assert (
        cast.owner.api.patch(path(saved), {"name": "Dive", "expression": saved["expression"]}).status_code
        == 200
    )


def test_an_npcs_roll_tells_players_only_its_total(cast, dice):
    saved, start = (
        save(cast, cast.gm, "Bite", "2x 1d6 + @brawl # snap", character=cast.npc.pk).json(),
        cast.last_event,
    )
    dice(1, 2)
    totals = cast.gm.api.post(path(saved, "roll/"), {}).json()["totals"]
    [told] = (event["data"] for event in cast.owner.feed(start - 1))
    assert (told["totals"], told["note"]) == (totals, "snap")
    assert "brawl" not in str(told).lower()
    assert cast.owner.pages.get(f"{cast.table}saved-rolls/new/?event={cast.last_event}").status_code == 404


def test_ones_own_roll_is_made_as_whoever_speaks_and_is_nobody_elses(cast):
    start = cast.last_event
    saved = save(cast, cast.owner, "Luck", "2d6", character=None, hidden=True).json()
    assert [listed(cast, each) for each in (cast.owner, cast.other, cast.gm)] == [["Luck"], [], []]
    assert cast.other.api.post(path(saved, "roll/"), {}).status_code == 404
    roll = cast.owner.api.post(path(saved, "roll/"), {"character": cast.pc.pk}).json()
    assert (roll["character"]["id"], roll["hidden"], cast.other.feed(start)) == (cast.pc.pk, True, [])


@pytest.mark.parametrize(
    ("given", "refused"),
    [
        ({"name": "STEER"}, (409, "name_taken")),
        ({"name": "Other", "expression": "2d6 or so"}, (400, "bad_expression")),
        ({"name": "Other", "expression": "d6+@nothing"}, (400, "bad_expression")),
        ({"name": "Other", "character": None}, (400, "bad_expression")),
    ],
)
def test_what_could_not_be_rolled_or_told_apart_is_not_saved(cast, given, refused):
    save(cast, cast.owner)
    assert refusal(save(cast, cast.owner, **given)) == refused


def test_a_sheet_holds_only_so_many(cast):
    for at in range(MAX_SAVED_ROLLS):
        actions.save_roll(cast.owner.member, {"name": str(at), "expression": "d6"}, cast.pc.pk)
    assert refusal(save(cast, cast.owner)) == (409, "too_many")


def test_a_player_undoes_deleting_changing_and_saving(cast):
    saved = save(cast, cast.owner).json()
    cast.owner.api.patch(path(saved), {"name": "Row"})
    cast.owner.api.delete(path(saved))
    last, seen = cast.last_event, [listed(cast, cast.owner)]
    for number in (last, last - 1, last - 2):
        assert undo(cast, cast.owner, number).status_code == 204
        seen.append(listed(cast, cast.owner))
    assert seen == [[], ["Row"], ["Steer"], []]


def test_copies_of_a_character_have_rolls_of_their_own(cast):
    saved = save(cast, cast.gm, "Bite", "1d6", character=cast.npc.pk).json()
    actions.clone(cast.gm.member, cast.npc.pk, 2)
    cast.gm.api.delete(path(saved))
    assert listed(cast, cast.gm) == ["Bite", "Bite"]


def test_a_roll_in_the_log_is_offered_with_its_names_only_to_those_who_run_its_character(cast):
    cast.owner.api.post(cast.route("rolls/"), {"expression": "d6+@pilot # Steer", "character": cast.pc.pk})
    own, other = (
        each.pages.get(f"{cast.table}saved-rolls/new/?event={cast.last_event}").text
        for each in (cast.owner, cast.other)
    )
    assert (">d6+@pilot<" in own, ">Steer<" in own, ">1d6+4[Pilot]<" in other) == (True, True, True)


def test_the_finder_rolls_one(cast):
    saved = save(cast, cast.owner).json()
    found = [each.pages.get(f"{cast.table}find/?q=steer").text for each in (cast.owner, cast.other)]
    assert [f'hx-post="/saved-rolls/{saved["id"]}/roll/"' in each for each in found] == [True, False]


def test_open_pages_follow(cast):
    fight(cast, cast.pc, cast.npc)
    pages = [
        OpenPage(who, where)
        for who in (cast.owner, cast.gm, cast.other)
        for where in (cast.table, page_of(cast.pc))
    ]

    def showing(name):
        deliver(pages)
        for page in pages:
            shown, fresh = page.both()
            assert shown == fresh
        return [name in page.person.pages.get(page.path).text for page in pages]

    saved = save(cast, cast.owner).json()
    assert showing("Steer") == [True, True, False, True, False, False]
    save(cast, cast.gm, "Bite", "1d6", character=cast.npc.pk)
    assert showing("Bite") == [False, False, True, False, False, False]
    cast.gm.api.patch(route_of(cast.pc), {"owner": cast.other.member.pk})
    assert showing("Steer") == [False, False, False, True, True, True]
    cast.other.api.delete(path(saved))
    assert not any(showing("Steer"))
