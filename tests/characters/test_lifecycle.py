from characters import actions
from tests.cast import refusal, route_of


def names(cast, person, query=""):
    return [each["name"] for each in person.api.get(cast.route(f"characters/{query}")).json()["results"]]


def test_a_sheet_handed_over_changes_hands_entirely(cast):
    actions.edit_sheet(cast.owner.member, cast.pc.pk, {"private_notes": "Hers"})
    cast.gm.api.patch(route_of(cast.pc), {"owner": cast.other.member.pk})
    assert cast.other.api.patch(route_of(cast.pc), {"name": "His"}).json()["sheet"]["private_notes"] == "Hers"
    assert cast.owner.api.patch(route_of(cast.pc), {"name": "Hers"}).status_code == 403
    assert "Hers" not in str(cast.owner.feed())


def test_a_hidden_sheet_handed_over_is_seen_by_its_player_alone_until_taken_back(cast):
    path = route_of(cast.hidden_npc)
    cast.gm.api.patch(path, {"owner": cast.owner.member.pk})
    assert [person.api.get(path).status_code for person in (cast.owner, cast.other)] == [200, 404]
    start = cast.last_event
    cast.gm.api.patch(path, {"owner": None})
    assert [event["data"] for event in cast.owner.feed(start)] == [{"character": {"id": cast.hidden_npc.pk}}]
    assert cast.other.feed(start) == []


def test_a_spectator_cannot_be_handed_a_sheet(cast):
    response = cast.gm.api.patch(route_of(cast.pc), {"owner": cast.spectator.member.pk})
    assert list(response.json()["fields"]) == ["owner"]


def test_copies_have_the_sheet_but_not_the_harm(cast):
    harm = {"physical_stress": {"1": True}, "consequences": {"mild": {"text": "Winded"}}}
    actions.edit_sheet(cast.gm.member, cast.npc.pk, harm)
    copies = cast.gm.api.post(route_of(cast.npc, "clone/"), {"count": 2}).json()["results"]
    assert [copy["name"] for copy in copies] == ["Toll captain 2", "Toll captain 3"]
    sheet = copies[1]["sheet"]
    assert sheet["skills"] == {"melee": 2, "athletics": 1}
    assert (any(sheet["physical_stress"]), sheet["consequences"]["mild"]["text"]) == (False, "")


def test_a_retired_character_leaves_the_table_but_not_the_list(cast):
    card = f'id="character-{cast.pc.pk}"'
    for retired in (True, False):
        cast.owner.api.patch(route_of(cast.pc), {"retired": retired})
        assert (card in cast.other.pages.get(cast.table).text) is not retired
        assert card in cast.other.pages.get(f"{cast.table}characters/").text


def test_a_deleted_character_comes_back_as_it_was(cast):
    before = cast.owner.api.get(route_of(cast.pc)).json()
    cast.owner.api.delete(route_of(cast.pc))
    assert (cast.gm.api.get(route_of(cast.pc)).status_code, names(cast, cast.owner)) == (
        404,
        ["Toll captain"],
    )
    assert [names(cast, each, "?deleted=true") for each in (cast.owner, cast.other)] == [["Iara Valente"], []]
    assert cast.owner.api.post(route_of(cast.pc, "restore/")).json() == before


def test_a_full_campaign_takes_no_more_by_any_way(cast, monkeypatch):
    cast.owner.api.delete(route_of(cast.pc))
    monkeypatch.setattr("characters.actions.cast.MAX_CHARACTERS", 2)
    for path in (cast.route("characters/"), route_of(cast.npc, "clone/"), route_of(cast.pc, "restore/")):
        assert refusal(cast.gm.api.post(path, {"name": "N"})) == (409, "too_many"), path


def test_a_new_character_comes_with_the_sheet_that_was_sent_or_not_at_all(cast):
    def create(**sheet):
        return cast.other.api.post(cast.route("characters/"), {"name": "Bento", "sheet": sheet, "mood": 1})

    assert list(create(concept="Smith", skills={"will": 99}).json()["fields"]) == ["sheet.skills.will"]
    assert "Bento" not in names(cast, cast.gm)
    assert create(concept="Smith").json()["sheet"]["concept"] == "Smith"
