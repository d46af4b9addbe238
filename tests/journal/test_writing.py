import re

import pytest

from characters import actions as characters
from journal.models import Draft
from rules.systems import SYSTEMS
from scenes import actions as scenes
from tests.cast import refusal
from tests.journal.threads import page, post, read, route, texts, try_post
from tests.systems.casts import gather_for, write_garra, write_squad
from tests.table.play import PLUS, answer, make, open_scene, undo


def test_each_voice_and_each_room(cast, scene):
    characters.hand_over(cast.gm.member, cast.npc.pk, cast.other.member.pk)
    post(cast.gm, scene, "Rain.")
    post(cast.owner, scene, "Iara *waits*.", character=cast.pc.pk)
    post(cast.other, scene, "Halt.", character=cast.npc.pk)
    post(cast.spectator, scene, "Good scene!", room="ooc")

    story = read(cast.spectator, scene)
    voices = [(each["narrated"], each["character"] and each["character"]["name"]) for each in story]
    assert voices == [(True, None), (False, "Iara Valente"), (False, "Toll captain")]
    assert story[1]["html"] == "<p>Iara <em>waits</em>.</p>\n"
    assert texts(cast.gm, scene, "room=ooc") == ["Good scene!"]
    assert refusal(try_post(cast.owner, scene)) == (403, "gm_only")
    assert refusal(try_post(cast.owner, scene, character=cast.npc.pk)) == (403, "not_yours")
    assert refusal(try_post(cast.spectator, scene)) == (403, "spectator")
    assert refusal(try_post(cast.owner, scene, room="ooc", character=cast.pc.pk)) == (400, "invalid")


@pytest.mark.parametrize("letter", ["Я", "🐺"])
def test_the_limit_counts_characters_and_a_longer_draft_is_kept(cast, scene, letter):
    path = f"/scenes/{scene.pk}/story/"
    assert cast.gm.click(path + "draft/", {"text": letter * 50_001}).status_code == 204
    refused = cast.gm.click(path + "write/", {"text": letter * 50_001})
    assert (refused.status_code, "typed: 50001" in refused.text) == (400, True)
    assert Draft.objects.get().text == letter * 50_001
    assert refusal(try_post(cast.gm, scene, letter * 50_001)) == (400, "invalid")
    assert cast.gm.click(path + "write/", {"text": letter * 50_000}).status_code == 204
    assert (texts(cast.gm, scene), Draft.objects.get().text) == ([letter * 50_000], "")


def test_a_draft_is_private_stays_out_of_the_log_and_is_not_overwritten(cast, scene):
    path, last_event = f"/api/v1/scenes/{scene.pk}/drafts/story/", cast.last_event
    draft = {"text": "\nHalf a thou", "character": cast.pc.pk, "whisper_to": [cast.gm.member.pk]}
    assert cast.owner.api.put(path, draft).status_code == 200
    assert cast.owner.api.get(path).json() == draft | {"cites": [], "with_tracks": False}
    assert ">\n\nHalf a thou</textarea>" in page(cast.owner, scene).text
    assert cast.last_event == last_event

    eyes = f"as={cast.owner.member.pk}"
    assert "Half a" not in cast.gm.api.get(f"{path}?{eyes}").text + page(cast.gm, scene, eyes).text
    late = cast.owner.api.put(path, {"text": "Another window", "seen": ""})
    assert (refusal(late), late.json()["current"]) == ((409, "overtaken"), "Half a thou")


def test_a_whisper_to_someone_who_has_left_does_not_turn_public(cast, scene):
    to_otto = {"text": "Psst", f"to-{cast.other.member.pk}": "on"}
    cast.gm.click(f"/scenes/{scene.pk}/story/draft/", to_otto)
    assert cast.gm.api.delete(cast.route(f"members/{cast.other.member.pk}/")).status_code == 204
    assert f'name="to-{cast.other.member.pk}" checked' in page(cast.gm, scene).text
    assert cast.gm.click(f"/scenes/{scene.pk}/story/write/", to_otto).status_code == 400


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@OLGA, and @otto.", ["Olga", "Otto"]),
        ("*@Iara Valente* and _@toll_", ["Iara Valente", "Toll captain"]),
        ("@федор ёжиков! @Фёдор?", ["Фёдор Ёжиков"]),
        ("gina@olga.org, @Olgario, @Zebedeu, @ Otto", []),
    ],
)
def test_mentions_are_recorded(cast, scene, text, names):
    for name in "Фёдор Ёжиков", "Фёдор (младший":
        characters.create_character(cast.other.member, name)
    written = post(cast.owner, scene, text, room="ooc")
    assert (
        sorted(each["name"] for each in written["mentioned_members"] + written["mentioned_characters"])
        == names
    )


def test_an_edit_keeps_the_earlier_text_and_a_second_editor_is_shown_it(cast, scene):
    written = post(cast.owner, scene, "One", character=cast.pc.pk)
    assert cast.owner.api.patch(route(written), {"text": "One"}).json()["edited_at"] is None
    assert cast.owner.api.patch(route(written), {"text": "Two", "seen": "One"}).json()["edited_at"]
    late = cast.gm.api.patch(route(written), {"text": "Three", "seen": "One"})
    assert (refusal(late), late.json()["current"]) == ((409, "overtaken"), "Two")
    cast.gm.api.patch(route(written), {"text": "Three", "seen": "Two"})
    versions = cast.other.api.get(route(written, "versions/")).json()["results"]
    assert [(each["text"], each["editor"]["name"]) for each in versions] == [("Two", "Gina"), ("One", "Olga")]


def test_a_citation_is_a_link_to_the_roll_as_it_stands_now(cast, scene, dice):
    dice(5, 6, *PLUS)
    typed = cast.owner.api.post(cast.route("rolls/"), {"expression": "2d6", "note": "Luck"}).json()
    exchange = make(cast.owner, cast.pc, "test", skill="pilot")
    offered = cast.owner.api.get(cast.route("citations/")).json()["results"]
    assert [each["label"] for each in offered] == ["Iara Valente: Pilot", "Olga: Luck"]

    step = cast.last_event
    written = post(cast.owner, scene, character=cast.pc.pk, cites=[step, typed["event"], step])
    assert written["cites"] == offered[::-1]
    assert 'class="die' not in page(cast.other, scene).text

    path = cast.route(f"citations/{offered[0]['number']}/")
    before = cast.other.api.get(path).json()["calculation"]["rolls"][0]["total"]
    answer(cast.owner, exchange, "roller", "point")
    assert cast.other.api.get(path).json()["calculation"]["rolls"][0]["total"] == before + 1
    later_step = next(each for each in cast.owner.feed(step) if each["kind"] == "exchange.answered")
    assert post(cast.gm, scene, cites=[later_step["number"]])["cites"] == offered[:1]

    undo(cast, typed["event"])
    struck = cast.other.api.get(cast.route(f"citations/{typed['event']}/")).json()
    assert (struck["undone"], struck["calculation"]["dice"]) == (True, [5, 6])


def test_only_a_roll_that_one_sees_is_cited_or_shown(cast, scene):
    secret = scenes.roll(cast.gm.member, "2d6", hidden=True, note="Ambush").event.number
    for number in secret, secret - 1, secret + 1:
        assert refusal(try_post(cast.owner, scene, room="ooc", cites=[number])) == (400, "no_such_roll")
    assert len(post(cast.gm, scene, cites=[secret])["cites"]) == 1
    assert read(cast.owner, scene)[0]["cites"] == []
    assert "Ambush" not in page(cast.owner, scene).text


def gauges(written):
    return {each["key"]: each["value"] for each in written["tracks"]["gauges"]}


def test_tracks_stay_as_they_stood_and_show_no_more_than_the_sheet(cast, scene):
    gm = cast.gm.member
    for character in cast.pc, cast.npc:
        characters.mark_box(gm, character.pk, "physical_stress", 2, True)
        characters.edit_sheet(gm, character.pk, {"consequences": {"mild": {"text": "Winded"}}})
        post(cast.gm, scene, character=character.pk, with_tracks=True)
        characters.mark_box(gm, character.pk, "physical_stress", 1, True)
    characters.adjust_pool(gm, cast.pc.pk, "fate_points", -3)

    of_pc, of_npc = map(gauges, read(cast.other, scene))
    assert (of_pc["physical_stress"], of_pc["fate_points"]) == ([False, True, False], 10)
    assert of_npc == {"physical_stress": [True], "consequences.mild": "Winded"}
    assert gauges(read(cast.gm, scene)[1])["physical_stress"] == [False, True, False]


def test_a_signature_is_for_those_who_see_the_sheet(db):
    cast = write_garra(gather_for("werewolf"))
    scene, then = open_scene(cast), cast.campaign.rules.signature(cast.sheet(cast.pc))
    for character in cast.pc, cast.npc:
        post(cast.gm, scene, character=character.pk, with_tracks=True)
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"health": "GL"})
    of_pc, of_npc = (each["tracks"] for each in read(cast.other, scene))
    assert (of_pc["signature"], of_npc) == (then, None)
    assert page(cast.other, scene).text.count("Niveis de Vitalidade") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_game_has_tracks_to_show(db, system):
    cast = gather_for(system)
    scene = open_scene(cast)
    tracks = post(cast.owner, scene, character=cast.pc.pk, with_tracks=True)["tracks"]
    assert tracks["signature"] or tracks["gauges"]
    assert re.search('id="post-[0-9]+-(tracks|signature)"', page(cast.other, scene).text)


def test_a_batch_of_rolls_is_one_citation(db):
    cast = gather_for("squad")
    write_squad(cast)
    scene, batch = open_scene(cast), make(cast.owner, cast.pc, "squad-check")
    (offered,) = cast.owner.api.get(cast.route("citations/")).json()["results"]
    assert offered["exchange"] == batch["id"]
    post(cast.owner, scene, character=cast.pc.pk, cites=[offered["number"]])
    assert 'class="die' not in page(cast.other, scene).text
    link = f"{cast.table}citations/{offered['number']}/"
    assert "not settled yet" in cast.other.pages.get(link).text
    answer(cast.owner, batch, batch["prompts"][0]["key"], "confirm")
    assert 'class="die' in cast.owner.pages.get(link).text
    as_told = cast.other.api.get(f"/api/v1/exchanges/{batch['id']}/").json()["rolls"]
    assert cast.other.api.get(f"/api/v1{link}").json()["calculation"]["rolls"] == as_told
