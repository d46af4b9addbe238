"""The menus of aspects and tokens, and the dialogs that they open."""

import re
from html import unescape

import pytest

from campaigns import actions as campaigns
from characters import actions as characters
from rules.systems import SYSTEMS
from scenes import actions
from scenes.models import Aspect
from tests.cast import HIDDEN_NAME, page_of, route_of
from tests.systems.casts import gather_for, write_squad
from tests.table.play import BLANK, fight, make, open_scene

pytestmark = pytest.mark.django_db


def token_menu(person, character, **query):
    response = person.api.get(route_of(character, "choices/"), query)
    assert response.status_code == 200, response.text
    return response.json()


def aspect_menu(cast, person, ref, **query):
    response = person.api.get(cast.route(f"aspects/{ref}/choices/"), query)
    assert response.status_code == 200, response.text
    return response.json()


def labels(offers):
    return [each["label"] for each in offers]


def names(menu):
    return [each["name"] for each in menu["movers"]]


def place(cast, text, scene=None, **more):
    return actions.place_aspect(cast.gm.member, scene and scene.pk, {"text": text, **more}).key


def written(cast, character, text):
    row = characters.add_row(cast.gm.member, character.pk, "aspects", {"text": text})
    return f"{character.key}.aspects.{row['id']}"


def take(person, answer):
    body = {key: answer[key] for key in ("step", "prompt", "option", "inputs")}
    response = person.api.post(f"/api/v1/exchanges/{answer['exchange']}/answer/", body)
    assert response.status_code == 200, response.text
    return response.json()


def extras(cast, scene, count):
    return actions.add_npcs(cast.gm.member, scene.pk, "Deckhand", count)


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_every_game_a_token_offers_the_attack_first_and_each_dialog_has_the_target_chosen(system):
    cast = gather_for(system)
    fight(cast, cast.pc, cast.npc)
    attack, *others = token_menu(cast.owner, cast.npc)["moves"]
    assert (attack["label"], attack["character"], attack["is_attack"]) == ("John attacks", cast.pc.pk, True)
    assert not any(each["is_attack"] for each in others)

    menu = cast.owner.pages.get(page_of(cast.npc, "choices/")).text
    urls = re.findall(r'hx-get="([^"]*aimed=1)"', menu)
    assert len(urls) == 1 + len(others)
    dialog = cast.owner.pages.get(unescape(urls[0])).text
    assert dialog.index('class="go" autofocus') < dialog.index("<select")
    for url in urls:
        assert f'<option value="{cast.npc.pk}" selected>' in cast.owner.pages.get(unescape(url)).text
    assert "Fabrício" in make(cast.owner, cast.pc, attack["move"], **attack["inputs"])["title"]


def test_an_aimed_attack_is_rolled_by_choosing_the_skill_and_the_likeliest_has_the_focus(cast):
    open_scene(cast, cast.npc)
    for query in {}, {"outlook": 1}:
        dialog = cast.owner.pages.get(
            page_of(cast.pc, "moves/attack/"), {"target": cast.npc.pk, "aimed": 1, **query}
        )
        assert re.findall(r'name="skill" value="(\w+)"( class="go" autofocus)?', dialog.text)[:2] == [
            ("brawl", ' class="go" autofocus'),
            ("pilot", ""),
        ]
        in_front, folded = dialog.text.split('<details id="ask-unlikely">')
        assert ('value="pilot"' in in_front, 'value="art"' in folded) == (True, True)


def test_the_gm_acts_with_the_npc_whose_turn_it_is_or_with_another(cast):
    mate = characters.create_character(cast.gm.member, "Bosun", "npc")
    fight(cast, cast.npc, mate, cast.pc)
    menu = token_menu(cast.gm, cast.pc)
    assert names(menu) == ["Toll captain", "Bosun"]
    assert labels(menu["moves"])[0] == "Toll captain attacks"
    assert {each["move"]: each["character"] for each in menu["moves"]}["compel"] is None
    assert labels(token_menu(cast.gm, cast.pc, by=mate.pk)["moves"])[0] == "Bosun attacks"


def test_a_player_acts_only_with_their_own_and_only_in_the_same_scene(cast):
    open_scene(cast, cast.npc)
    far = characters.create_character(cast.gm.member, "Innkeeper", "npc")
    assert token_menu(cast.owner, far)["moves"] == []
    assert {each["character"] for each in token_menu(cast.owner, cast.npc, by=far.pk)["moves"]} == {
        cast.pc.pk
    }
    nothing = {"movers": [], "moves": [], "may_hide": False, "may_join": None, "may_leave": None}
    assert token_menu(cast.spectator, cast.npc) == token_menu(cast.other, cast.npc) == nothing
    assert cast.owner.api.get(route_of(cast.npc, "choices/?by=her")).status_code == 400


def test_a_move_that_is_out_of_turn_is_unavailable_wherever_it_is_offered(cast):
    conflict, reason = fight(cast, cast.npc, cast.pc), "It is not the turn of Iara Valente."

    def waiting(person):
        """By move, in each of the API's lists."""
        listed = person.api.get(route_of(cast.pc, "moves/")).json()["results"]
        aimed = token_menu(person, cast.npc, by=cast.pc.pk)["moves"]
        return [
            {each[key]: each["why_wait"] for each in moves if each["why_wait"]}
            for key, moves in (("key", listed), ("move", aimed))
        ]

    def disabled(path):
        page = cast.owner.pages.get(path).text
        moves = set(re.findall(r'disabled hx-get="[^"]*/moves/(\w+)/', page))
        assert (f">{reason}<" in page) == bool(moves)
        return moves

    pages = [page_of(cast.npc, "choices/"), page_of(cast.pc, "moves/"), cast.table]
    dialogs = [page_of(cast.pc, f"moves/attack/{query}") for query in ("", "?again=1")]
    turn_moves = {"attack", "create", "discover"}
    assert waiting(cast.owner) == [dict.fromkeys(turn_moves, reason)] * 2
    assert waiting(cast.gm) == [{}, {}]
    assert [disabled(path) for path in pages] == [turn_moves] * 3
    assert all(reason in cast.owner.pages.get(path).text for path in dialogs)

    actions.reorder(cast.gm.member, conflict.pk, cast.pc.pk, 0)
    assert waiting(cast.owner) == [{}, {}]
    assert not any(disabled(path) for path in pages)
    assert not any(reason in cast.owner.pages.get(path).text for path in dialogs)


def test_a_token_says_who_would_concede(cast):
    fight(cast, cast.pc, cast.npc)
    assert "Iara Valente concedes" in labels(token_menu(cast.owner, cast.npc)["moves"])


def test_an_open_dialog_is_told_why_its_move_is_no_longer_possible(cast):
    open_scene(cast)
    again = cast.owner.pages.get(page_of(cast.pc, "moves/attack/?again=1"))
    assert again.status_code == 200
    assert "That move is not possible as things stand." in again.text


def test_a_whole_squad_can_be_aimed_at_one_enemy():
    cast = gather_for("squad")
    squad = write_squad(cast)
    open_scene(cast, cast.npc)
    menu = token_menu(cast.owner, cast.npc)
    assert names(menu)[0] == "John"
    [volley] = [each for each in menu["moves"] if each["move"] == "squad-attack"]
    assert volley["inputs"] == {f"target_{each.pk}": str(cast.npc.pk) for each in squad}


def test_only_a_gm_hides_an_npc_or_takes_it_out_and_nobody_acts_in_an_archived_campaign(cast):
    scene, fog = open_scene(cast, cast.npc), place(cast, "Fog")
    menu = token_menu(cast.gm, cast.npc)
    assert (menu["may_hide"], menu["may_leave"]) == (True, scene.pk)
    assert aspect_menu(cast, cast.gm, fog)["may_change"]
    assert not aspect_menu(cast, cast.owner, fog)["may_change"]
    campaigns.set_archived(cast.gm.member, True)
    assert not any(token_menu(cast.gm, cast.npc).values())
    assert [key for key, value in aspect_menu(cast, cast.gm, fog).items() if value] == ["text"]


def test_an_aspect_is_invoked_after_a_roll_for_a_free_use_or_a_point(cast, dice):
    fog = place(cast, "Fog", open_scene(cast), free_for=cast.pc.pk)
    page = f"{cast.table}aspects/{fog}/choices/"
    assert aspect_menu(cast, cast.owner, fog)["rolls"] == []
    assert "Aspects are invoked after a roll." in cast.owner.pages.get(page).text

    dice(*BLANK)
    make(cast.owner, cast.pc, "test", skill="pilot")
    points = cast.sheet(cast.pc)["fate_points"]
    [roll] = aspect_menu(cast, cast.owner, fog)["rolls"]
    assert roll["is_free"]
    assert [(each["label"], each["note"]) for each in roll["answers"]] == [
        ("Invoke", "+2 · a free use"),
        ("Invoke", "+2 · 1 fate point"),
        ("Invoke to reroll", "a free use"),
    ]
    assert aspect_menu(cast, cast.other, fog)["rolls"] == []
    assert take(cast.owner, roll["answers"][1])["rolls"][0]["total"] == 6
    assert cast.sheet(cast.pc)["fate_points"] == points - 1


@pytest.mark.parametrize(
    ("system", "move", "inputs"),
    [(key, "test", {"skill": "Sailing"}) for key in SYSTEMS if key.startswith("fate")]
    + [("squad", "check", {})],
)
def test_in_every_game_with_aspects_one_can_be_invoked_from_its_menu(system, move, inputs):
    cast = gather_for(system)
    fog = place(cast, "Fog", open_scene(cast))
    before = make(cast.owner, cast.pc, move, **inputs)["rolls"][0]["total"]
    invoke = aspect_menu(cast, cast.owner, fog)["rolls"][0]["answers"][0]
    assert (invoke["label"], invoke["note"]) == ("Invoke", "+2" if system == "squad" else "+2 · 1 fate point")
    assert take(cast.owner, invoke)["rolls"][0]["total"] == before + 2


def test_an_aspect_on_a_sheet_is_compelled_by_the_gm_as_nobody_and_by_a_player_as_their_character(cast):
    open_scene(cast, cast.npc)
    debt = written(cast, cast.pc, "In debt")
    for person, maker in (cast.gm, None), (cast.owner, cast.pc.pk):
        compel = aspect_menu(cast, person, debt)["moves"][0]
        assert (compel["move"], compel["character"], compel["inputs"]) == ("compel", maker, {"aspect": debt})
    assert "Compel yourself" in labels(aspect_menu(cast, cast.owner, debt)["moves"])


def test_a_secret_aspect_answers_as_a_missing_one_does_and_cannot_be_compelled(cast):
    secrets = [
        place(cast, "Leaky", hidden=True),
        place(cast, "Limping", character=cast.hidden_npc.pk),
        written(cast, cast.npc, "Takes bribes"),
        written(cast, cast.hidden_npc, "Sworn to silence"),
    ]
    for ref in [*secrets, "nothing", f"{cast.pc.key}.aspects.nothing"]:
        assert cast.owner.api.get(cast.route(f"aspects/{ref}/choices/")).status_code == 404
        assert cast.gm.pages.get(f"{cast.table}aspects/{ref}/choices/?as=any").status_code == 404
    for ref in secrets:
        assert "Compel" not in labels(aspect_menu(cast, cast.gm, ref)["moves"])


def test_a_deleted_characters_aspects_have_no_menu(cast):
    debt = written(cast, cast.pc, "In debt")
    characters.delete_character(cast.owner.member, cast.pc.pk)
    assert cast.other.api.get(cast.route(f"aspects/{debt}/choices/")).status_code == 404


def test_a_discovered_aspect_stands_in_for_the_one_on_the_sheet(cast):
    open_scene(cast, cast.npc)
    bribes, copy = written(cast, cast.npc, "Takes bribes"), place(cast, "Takes bribes", character=cast.npc.pk)
    Aspect.objects.filter(key=copy).update(copy_of=bribes)
    assert aspect_menu(cast, cast.gm, bribes)["moves"][0]["inputs"] == {"aspect": copy}


def test_a_hidden_character_is_not_named_in_a_menu(cast):
    fog = place(cast, "Fog", open_scene(cast, cast.npc, cast.hidden_npc), free_for=cast.hidden_npc.pk)
    for path in f"{cast.table}aspects/{fog}/choices/", page_of(cast.pc, "choices/"):
        assert HIDDEN_NAME in cast.gm.pages.get(path).text
        assert HIDDEN_NAME not in cast.owner.pages.get(path).text


def test_a_preview_shows_a_players_menu_with_its_buttons_disabled(cast):
    open_scene(cast, cast.npc)
    menu = cast.gm.pages.get(page_of(cast.npc, "choices/"), {"as": cast.owner.member.pk}).text
    assert "Iara Valente attacks" in menu.split('role="none" disabled>')[1]
    assert f'href="{page_of(cast.npc)}?as={cast.owner.member.pk}"' in menu
    assert "Hide" not in menu


def test_the_gms_compel_leaves_out_those_in_no_scene_unless_they_were_pointed_at(cast):
    open_scene(cast)
    written(cast, cast.pc, "In debt")
    far = place(cast, "Far away", character=cast.npc.pk)
    dialog = cast.gm.pages.get(f"{cast.table}moves/compel/").text
    assert "In debt" in dialog
    assert "Far away" not in dialog
    assert "Toll captain" not in dialog
    assert "Far away" in cast.gm.pages.get(f"{cast.table}moves/compel/", {"aspect": far}).text


def test_more_than_a_dozen_characters_are_grouped_by_side_and_can_be_searched(cast):
    scene = open_scene(cast)
    extras(cast, scene, 11)
    create = cast.gm.pages.get(page_of(cast.pc, "moves/create/")).text
    assert 'data-find-in="ask-target"' in create  # with "Scene", they are thirteen
    assert "data-find-among" not in cast.gm.pages.get(page_of(cast.pc, "moves/attack/")).text

    extras(cast, scene, 2)
    assert "data-find-among" in cast.gm.pages.get(page_of(cast.pc, "moves/attack/")).text
    new_aspect = cast.gm.pages.get(f"{cast.table}aspects/").text
    assert re.findall('optgroup label="(.*?)"', new_aspect)[:3] == ["NPCs", "The party", "NPCs in no scene"]
    start = cast.gm.pages.get(f"/scenes/{scene.pk}/conflict/").text
    assert re.findall('<h3 class="label">(.*?)<', start) == ["The party", "NPCs"]
    assert "data-find-among" in start
