"""Secrets in scenes, conflicts and exchanges."""

import re
from contextlib import contextmanager

import pytest

from campaigns.actions import change_campaign
from campaigns.pictures import read_picture
from characters import actions as characters
from scenes import actions as scenes
from tests.cast import HIDDEN_NAME, page_of, refusal, route_of
from tests.characters.pictures import upload
from tests.table.play import BLANK, MINUS, PLUS, answer, fight, make, open_scene, try_answer, undo
from tests.table.shown import ROLES, SECRET, all_shown, check_preview, content, knowers
from tests.table.sockets import from_now, messages_until


def read_by(cast, *people):
    return "".join(text for person in people for text in all_shown(cast, person).values())


@contextmanager
def unnoticed(cast, person):
    """Nothing that they can read changes, but for the number of the last event."""

    def shown():
        texts = all_shown(cast, person).items()
        return {path: re.sub(r'"last_event":\d+', "", content(text)) for path, text in texts}

    before = shown()
    yield
    for path, text in shown().items():
        if path in before:
            assert text == before[path], path
        else:
            assert not text or '"not_found"' in text, path


def aspect_named(person, character, text):
    moves = person.api.get(route_of(character, "moves/")).json()["results"]
    choices = next(move for move in moves if move["key"] == "detail")["inputs"][1]["choices"]
    return next(ref for ref, label in choices.items() if label.startswith(text))


def test_a_prepared_scene_leaves_no_trace_until_it_opens(cast):
    gm = cast.gm.member
    open_scene(cast, cast.npc)
    with unnoticed(cast, cast.owner):
        scene = scenes.create_scene(gm, {"name": "Crypt", "zones": ["Altar"], "gm_notes": SECRET}).pk
        scenes.set_picture(gm, scene, read_picture(upload()))
        scenes.add_npcs(gm, scene, "Ghoul", 2)
        scenes.add_npcs(gm, scene, SECRET, hidden=True)
        for character in (cast.pc, cast.npc):
            scenes.put_in_scene(gm, scene, character.pk, "Altar")
        scenes.place_aspect(gm, scene, {"text": "Dank", "character": cast.pc.pk, "free_for": cast.pc.pk})
        scenes.place_aspect(gm, scene, {"text": SECRET, "hidden": True})
    scenes.open_scene(gm, scene)
    read = read_by(cast, cast.owner, cast.spectator)
    assert [text for text in ("Crypt", "Ghoul", "Dank", SECRET) if text not in read] == [SECRET]


def test_the_gms_notes_and_hidden_aspects_change_unnoticed(cast):
    gm, scene = cast.gm.member, open_scene(cast, cast.npc).pk
    make(cast.owner, cast.pc, "test", skill="pilot")
    with unnoticed(cast, cast.owner):
        scenes.change_scene(gm, scene, {"gm_notes": SECRET})
        given = {"text": SECRET, "hidden": True, "character": cast.pc.pk, "free_for": cast.pc.pk}
        aspect = scenes.place_aspect(gm, scene, given).pk
        scenes.change_aspect(gm, aspect, {"text": "Marked"})
        scenes.remove_aspect(gm, scenes.place_aspect(gm, scene, given).pk)
        undo(cast, cast.last_event)
    scenes.change_aspect(gm, aspect, {"hidden": False})
    read = read_by(cast, cast.owner)
    assert ("Marked" in read, SECRET in read) == (True, False)


def test_a_hidden_npc_joins_a_conflict_and_takes_its_turn_unnoticed(cast):
    gm, lurker = cast.gm.member, cast.hidden_npc
    conflict = fight(cast, cast.pc, cast.npc)
    fog = scenes.place_aspect(gm, conflict.scene_id, {"text": "Fog"})
    with unnoticed(cast, cast.owner):
        scenes.add_fighter(gm, conflict.pk, lurker.pk)
        scenes.put_in_scene(gm, conflict.scene_id, lurker.pk, "Hold")
        scenes.reorder(gm, conflict.pk, lurker.pk, 1)
        scenes.place_aspect(gm, conflict.scene_id, {"text": SECRET, "character": lurker.pk})
        scenes.change_aspect(gm, fog.pk, {"free_for": lurker.pk})
        answer(cast.gm, make(cast.gm, lurker, "test", skill="stealth"), "roller", "invoke", aspect=fog.key)
        scenes.end_turn(gm, conflict.pk, lurker.pk, 1)
        scenes.set_out(gm, conflict.pk, lurker.pk, True)
        scenes.remove_fighter(gm, conflict.pk, lurker.pk)


def test_a_hidden_npc_wounds_and_compels_a_pc_without_being_named(cast):
    gm, lurker = cast.gm.member, cast.hidden_npc
    sheet = {"concept": SECRET, "skills": {SECRET: 1}, "extras": [{"name": SECRET, "bonus": 1}]}
    characters.edit_sheet(gm, lurker.pk, sheet)
    fight(cast, lurker, cast.pc)
    traces = (HIDDEN_NAME, SECRET, lurker.key)

    def found():
        read = read_by(cast, cast.owner, cast.spectator)
        return [each for each in traces if each in read]

    attack = make(cast.gm, lurker, "attack", skill=SECRET, target=cast.pc.pk, dice=BLANK)
    assert found() == []
    attack = answer(cast.owner, attack, "defend", "roll", skill="will", dice=BLANK)
    attack = answer(cast.gm, attack, "press", "invoke", aspect=aspect_named(cast.gm, lurker, SECRET))
    attack = answer(cast.gm, attack, "press", "extra", extra=cast.sheet(lurker)["extras"][0]["id"])
    attack = answer(cast.gm, attack, "press", "stand")
    answer(cast.owner, attack, "absorb", "take_mild", mild="Cut")
    assert found() == []
    cut, start = aspect_named(cast.gm, lurker, "Cut"), cast.last_event
    answer(cast.gm, make(cast.gm, lurker, "test", skill="will"), "roller", "invoke", aspect=cut)
    assert cast.owner.feed(start) == []
    answer(cast.owner, make(cast.gm, lurker, "compel", aspect=cut), "answer", "refuse")
    assert found() == []
    assert [event["data"]["other"] for event in cast.other.feed() if event["kind"] == "pool.adjusted"] == [
        None
    ]


def test_a_hidden_npc_spends_its_free_use_of_a_wound_unnoticed(cast):
    lurker = cast.hidden_npc
    fight(cast, lurker, cast.pc)
    attack = make(cast.gm, lurker, "attack", target=cast.pc.pk, dice=PLUS)
    for prompt, option, inputs in (
        ("defend", "roll", {"skill": "will", "dice": BLANK}),
        ("press", "stand", {}),
        ("absorb", "take_mild", {"mild": "Cut"}),
    ):
        attack = answer(cast.gm, attack, prompt, option, **inputs)
    cut = aspect_named(cast.gm, lurker, "Cut")
    with unnoticed(cast, cast.owner):
        answer(cast.gm, make(cast.gm, lurker, "test", skill="will"), "roller", "invoke", aspect=cut)


def test_npcs_that_differ_only_in_secrets_fight_the_same(cast):
    gm = cast.gm.member
    open_scene(cast, cast.npc)

    def as_players_see(rank, faces, sheet):
        characters.edit_sheet(gm, cast.npc.pk, {"skills": {"athletics": rank, "pilot": rank}, **sheet})
        given = {"skill": "pilot", "target": cast.npc.pk, "opponent": cast.npc.pk}
        seen = [cast.owner.api.get(route_of(cast.pc, "moves/")).text]
        for move in ("test", "attack"):
            seen += [
                cast.owner.api.post(route_of(cast.pc, f"moves/{move}/odds/"), {"inputs": given}).text,
                cast.owner.pages.get(page_of(cast.pc, f"moves/{move}/"), given).text,
            ]
        attack = make(cast.owner, cast.pc, "attack", skill="brawl", target=cast.npc.pk, dice=PLUS)
        attack = answer(cast.gm, attack, "defend", "roll", skill="athletics", dice=faces)
        attack = answer(cast.owner, attack, "press", "stand")
        # Which choices the victim has must not show in how a bystander's answer is refused.
        seen += [try_answer(cast.owner, attack, "absorb", key).text for key in ("extra", "take", "fall")]
        return seen, attack | {"id": 0, "event": 0}

    tough = {"concept": SECRET, "extras": [{"name": SECRET}], "arms": {"shield": {"name": SECRET}}}
    assert as_players_see(0, PLUS, {}) == as_players_see(4, BLANK, tough)


def test_an_npcs_invokes_and_advancement_keep_its_sheet_closed(cast):
    characters.edit_sheet(cast.gm.member, cast.npc.pk, {"concept": SECRET, "extras": [{"name": SECRET}]})
    open_scene(cast, cast.npc)
    concept, extra = aspect_named(cast.gm, cast.npc, SECRET), cast.sheet(cast.npc)["extras"][0]["id"]
    roll = make(cast.gm, cast.npc, "test", skill="melee", opponent=cast.pc.pk)
    roll = answer(cast.gm, roll, "roller", "reroll", aspect=concept)
    answer(cast.gm, roll, "roller", "extra", extra=extra)
    make(cast.gm, cast.npc, "detail", text="A rope", aspect=concept)
    make(cast.gm, cast.npc, "self-compel", aspect=concept)
    with unnoticed(cast, cast.owner):
        make(cast.gm, cast.npc, "award", skill="melee")
        make(cast.gm, cast.npc, "swap", skill="melee", other="will")
        make(cast.gm, cast.npc, "rewrite", aspect=concept, text=f"{SECRET} too")
        make(cast.gm, cast.npc, "new-extra", name=SECRET)
        make(cast.gm, cast.npc, "raise-extra", extra=extra, wish=SECRET)
    assert knowers(cast) == ["gm"]


def test_a_closed_sheet_stays_closed_in_play(cast):
    change_campaign(cast.gm.member, {"open_sheets": False})
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"concept": SECRET})
    concept = aspect_named(cast.owner, cast.pc, SECRET)
    answer(cast.owner, make(cast.owner, cast.pc, "test", skill="pilot"), "roller", "invoke", aspect=concept)
    compel = cast.gm.api.post(cast.route("moves/compel/"), {"inputs": {"aspect": concept}}).json()
    answer(cast.owner, compel, "answer", "accept")
    make(cast.owner, cast.pc, "rewrite", aspect=concept, text=f"{SECRET} too")
    assert knowers(cast) == ["gm", "owner"]


def test_a_roll_for_the_gm_alone_shows_only_the_point_that_was_spent_on_it(cast):
    fog = scenes.place_aspect(cast.gm.member, None, {"text": "Fog"})
    start = cast.last_event
    roll = make(cast.owner, cast.pc, "test", hidden=True, skill=SECRET)
    answer(cast.owner, roll, "roller", "reroll", aspect=fog.key)
    assert knowers(cast) == ["gm", "owner"]
    (spend,) = cast.other.feed(start)
    assert (spend["data"]["by"], "Fog" in str(spend)) == (-1, False)


def test_the_gm_rolls_for_a_pc_without_its_player_noticing(cast):
    make(cast.owner, cast.pc, "test", skill="pilot")
    with unnoticed(cast, cast.owner):
        make(cast.gm, cast.pc, "test", hidden=True, skill="alertness", difficulty=3)
        attack = make(cast.gm, cast.pc, "attack", hidden=True, target=cast.npc.pk)
        press = answer(cast.gm, attack, "defend", "roll")["prompts"][0]
    assert (press["key"], press["yours"]) == ("press", True)


def test_a_hidden_attack_reaches_its_target_and_no_other_player(cast):
    with unnoticed(cast, cast.other):
        attack = make(cast.gm, cast.npc, "attack", hidden=True, target=cast.pc.pk, dice=MINUS)
        assert answer(cast.owner, attack, "defend", "roll", dice=PLUS)["verdict"] == "miss"


@pytest.mark.parametrize("what", ["scene", "aspect", "npc"])
def test_undoing_a_reveal_takes_it_back_and_tells_players_pages(cast, what):
    gm = cast.gm.member
    if what == "scene":
        scene = scenes.create_scene(gm, {"name": SECRET}).pk
        scenes.add_npcs(gm, scene, SECRET)
        scenes.place_aspect(gm, scene, {"text": SECRET})
        scenes.open_scene(gm, scene)
    elif what == "aspect":
        aspect = scenes.place_aspect(gm, None, {"text": SECRET, "hidden": True})
        scenes.change_aspect(gm, aspect.pk, {"hidden": False})
    else:
        characters.set_hidden(gm, characters.create_character(gm, SECRET, "npc", hidden=True).pk, False)
    assert SECRET in cast.spectator.pages.get(cast.table).text
    revealed = cast.last_event
    undo(cast, revealed)
    assert cast.spectator.feed(revealed)[-1]["kind"] == "action.undone"
    assert knowers(cast) == list(ROLES[:1])


def test_an_aspect_hidden_again_can_no_longer_be_invoked(cast):
    aspect = scenes.place_aspect(cast.gm.member, None, {"text": SECRET})
    roll = make(cast.owner, cast.pc, "test", skill="pilot")
    scenes.change_aspect(cast.gm.member, aspect.pk, {"hidden": True})
    hidden, missing = (
        try_answer(cast.owner, roll, "roller", "invoke", aspect=ref) for ref in (aspect.key, "x")
    )
    assert (refusal(hidden), hidden.text) == ((400, "invalid"), missing.text)


def test_the_gms_preview_of_a_conflict_is_what_that_player_gets(cast):
    gm = cast.gm.member
    conflict = fight(cast, cast.hidden_npc, cast.pc, cast.npc)
    scenes.create_scene(gm, {"name": SECRET})
    for hidden in (True, False):
        scenes.place_aspect(gm, conflict.scene_id, {"text": "Fog", "hidden": hidden, "free_for": cast.pc.pk})
        make(cast.owner, cast.pc, "test", hidden=hidden, skill="pilot")
    make(cast.gm, cast.hidden_npc, "attack", target=cast.pc.pk)
    for person in (cast.owner, cast.spectator):
        check_preview(cast, person)


def test_a_hidden_npcs_own_words_reach_no_socket_of_the_player_it_acts_on(live, cast):
    with from_now(live, cast, cast.owner) as feed, from_now(live, cast, cast.owner, "table") as page:
        given = {"skill": "art", "text": "Marked", "target": cast.pc.pk, "how": SECRET}
        cast.gm.api.post(route_of(cast.hidden_npc, "moves/create/"), {"inputs": given, "note": SECRET})
        cast.gm.api.post(cast.route("messages/"), {"text": "That is all"})
        sent = "".join(messages_until(feed, "That is all") + messages_until(page, 'id="news"'))
    assert ("Marked" in sent, SECRET in sent) == (True, False)
    assert knowers(cast) == ["gm"]


def test_own_words_keep_the_audience_that_they_had(cast):
    gm, npc = cast.gm.member, cast.npc
    make(cast.gm, npc, "create", skill="art", text="Marked", target=cast.pc.pk, how="Openly")
    characters.set_hidden(gm, npc.pk, True)
    make(cast.gm, npc, "create", skill="art", text="Marked", target=cast.pc.pk, how=SECRET)

    def quotes(person):
        return {each["quote"] for each in person.api.get(cast.route("exchanges/")).json()["results"]}

    assert quotes(cast.owner) == {""}
    characters.hand_over(gm, npc.pk, cast.other.member.pk)
    assert quotes(cast.other) == {""}
    characters.set_hidden(gm, npc.pk, False)
    assert quotes(cast.owner) == quotes(cast.other) == {"Openly", ""}


def test_sharing_a_hidden_character_shows_it_to_those_alone_and_from_then_on(cast):
    gm, npc = cast.gm.member, cast.hidden_npc
    make(cast.gm, npc, "create", skill="art", text="Marked", target=cast.pc.pk, how=SECRET)
    with unnoticed(cast, cast.owner):
        characters.share(gm, npc.pk, [cast.other.member.pk])
        characters.edit_sheet(cast.other.member, npc.pk, {"private_notes": "Ours"})
    shown = read_by(cast, cast.other)
    assert (HIDDEN_NAME in shown, SECRET in shown) == (True, False)
    characters.share(gm, npc.pk, [])
    assert HIDDEN_NAME not in read_by(cast, cast.other)
    assert cast.other.feed()[-1]["data"] == {"character": {"id": npc.pk}}


def test_a_shared_characters_roll_for_the_gm_alone_is_kept_from_the_others_who_run_it(cast):
    characters.share(cast.gm.member, cast.pc.pk, with_all=True)
    body = {"inputs": {"skill": "art"}, "hidden": True, "note": SECRET}
    assert cast.other.api.post(route_of(cast.pc, "moves/test/"), body).json()["note"] == SECRET
    assert set(knowers(cast)) == {"gm", "other"}


def test_an_answer_typed_after_everyone_in_it_was_hidden_stays_secret(cast):
    asked = answer(cast.gm, make(cast.gm, cast.npc, "discover", skill="art"), "rule", "free")
    characters.set_hidden(cast.gm.member, cast.npc.pk, True)
    answer(cast.gm, asked, "place", "invent", text=SECRET)
    characters.set_hidden(cast.gm.member, cast.npc.pk, False)
    assert knowers(cast) == ["gm"]


def test_the_note_of_a_roll_for_the_gm_alone_does_not_reach_its_target(cast):
    body = {"inputs": {"target": cast.pc.pk}, "hidden": True, "note": SECRET}
    assert cast.gm.api.post(route_of(cast.npc, "moves/attack/"), body).json()["note"] == SECRET
    assert knowers(cast) == ["gm"]


def test_a_hidden_characters_form_says_which_words_are_said_aloud(cast):
    warning = "is hidden, but these words are not: players may read them."
    forms = [cast.gm.pages.get(page_of(each, "moves/create/")).text for each in (cast.hidden_npc, cast.npc)]
    assert [form.count(warning) for form in forms] == [1, 0]
    attack = make(cast.owner, cast.pc, "attack", target=cast.npc.pk, dice=PLUS)
    attack = answer(cast.gm, answer(cast.gm, attack, "defend", "roll", dice=MINUS), "press", "stand")
    characters.set_hidden(cast.gm.member, cast.npc.pk, True)
    assert warning in cast.gm.pages.get(f"/exchanges/{attack['id']}/{attack['step']}/absorb/concede/").text
    moves = cast.gm.api.get(route_of(cast.npc, "moves/")).json()["results"]
    inputs = next(move["inputs"] for move in moves if move["key"] == "create")
    assert [each["key"] for each in inputs if each.get("aloud")] == ["text"]
