"""Definitions, drafts, and the event that saves one as the other."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns import actions, games
from campaigns.models import Campaign, Definition, GameDraft, Role
from characters import actions as characters
from destino.archive.importing import Import
from rules.refusals import Forbidden, Invalid, Refused
from rules.starters import STARTERS
from tests.cast import Person, page_of, refusal, route_of, seat
from tests.game_changes.tables import GAME, IARA, adding, changed, dropping, rules_of, save, saying, setting
from tests.table.play import undo
from tests.web.stage import undone


@pytest.mark.parametrize("key", STARTERS)
def test_a_campaign_keeps_its_own_copy_of_a_starter(db, key):
    gm = actions.create_campaign(Person("gina").user, "Ours", key)
    definition = games.current_definition(gm)
    text = 'format = 1\nname = "Ours"\n' if key == "custom" else STARTERS[key].text
    assert (definition.number, definition.text, definition.author) == (1, text, gm)
    assert gm.campaign.rules.key == key


def test_the_rules_cost_no_query_once_seen_and_follow_a_rollback(cast, django_assert_num_queries):
    with undone():
        save(cast, changed(saying(name="Never")))
        assert rules_of(cast).name == "Never"
    save(cast, changed(saying(name="Brine")))
    assert rules_of(cast).name == "Brine"
    campaign = Campaign.objects.get()
    with django_assert_num_queries(0):
        assert campaign.rules.name == "Brine"


def test_everyone_is_told_of_a_save_and_nothing_of_the_game(cast):
    before = cast.last_event
    save(cast, changed(adding("text", "curse", seen_by="gm")))
    for person in cast.gm, cast.owner, cast.spectator:
        assert [(each["kind"], each["data"]) for each in person.feed(before)] == [
            ("game.changed", {"version": 3})
        ]
    assert "version 3" in cast.owner.pages.get(cast.table).text


def test_saving_the_same_text_is_no_event(cast):
    assert save(cast, GAME) == cast.campaign.last_event
    assert Definition.objects.count() == 2


def test_only_a_gm_of_an_open_campaign_saves(cast):
    for write in actions.save_game, actions.store_draft:
        with pytest.raises(Forbidden):
            write(cast.owner.member, GAME)
    actions.set_archived(cast.gm.member, True)
    for write in actions.save_game, actions.store_draft:
        with pytest.raises(Refused, match="archived"):
            write(cast.gm.member, changed(saying(name="Brine")))


def test_a_save_over_a_version_that_was_not_seen_is_refused(cast):
    with pytest.raises(Refused, match="changed since"):
        actions.save_game(cast.gm.member, changed(saying(name="Brine")), seen=1)
    assert actions.save_game(cast.gm.member, changed(saying(name="Brine")), seen=2).number == 3


def test_saves_are_undone_from_the_last_back(cast):
    first, second = (save(cast, changed(saying(name=name))) for name in ("Brine", "Spray"))
    refused = cast.gm.api.post(cast.route(f"events/{first}/undo/"))
    assert (refusal(refused), refused.json()["in_the_way"]) == ((409, "changed_since"), second)
    assert refusal(cast.owner.api.post(cast.route(f"events/{second}/undo/"))) == (403, "gm_only")
    undo(cast, second)
    assert rules_of(cast).name == "Brine"
    undo(cast, first)
    assert rules_of(cast).text == GAME
    assert actions.save_game(cast.gm.member, changed(saying(name="Foam"))).number == 5


def test_a_draft_is_its_gms_alone_and_no_event(cast):
    second, text = seat(cast.gm, Person("gus"), Role.GM), changed(saying(name="Brine"))
    before = cast.last_event
    actions.store_draft(cast.gm.member, text)
    assert [games.draft_of(each.member).text for each in (cast.gm, second)] == [text, GAME]
    assert (cast.last_event, rules_of(cast).name) == (before, "Salt")
    actions.store_draft(cast.gm.member, GAME)
    assert not GameDraft.objects.exists()


def test_a_broken_draft_leaves_the_last_good_one(cast):
    actions.store_draft(cast.gm.member, text := changed(saying(name="Brine")))
    with pytest.raises(Invalid) as caught:
        actions.store_draft(cast.gm.member, changed(setting("guard", formula="luck")))
    assert caught.value.field == "sections.body.fields.guard.formula"
    assert games.draft_of(cast.gm.member).text == text


def test_a_key_keeps_its_kind_even_from_a_version_that_was_undone(cast):
    undo(cast, save(cast, changed(adding("pool", "luck"))))
    assert (
        games.used_keys(Campaign.objects.get()).items()
        >= {
            "luck": "pool",
            "calling": "text",
            "gear.load": "number",
            "stats.wits": "trait",
        }.items()
    )
    columns = [{"kind": "text", "key": "name"}, {"kind": "tick", "key": "load"}]
    for edit, place in (
        (adding("track", "luck"), "sections.body.fields.luck.key"),
        (setting("gear", columns=columns), "sections.story.fields.gear.columns.load.key"),
    ):
        with pytest.raises(Invalid, match="another kind of field") as caught:
            save(cast, changed(edit))
        assert caught.value.field == place
    save(cast, changed(setting("stress", kind="clock"), setting("coins", kind="derived", formula=3)))


def test_keys_are_free_until_there_is_a_sheet(db):
    gm = Person("greta")
    gm.member = actions.create_campaign(gm.user, "Undecided", "forged")
    for key in STARTERS:
        actions.store_draft(gm.member, STARTERS[key].text)
        assert gm.pages.get(reverse("game-review", args=[gm.member.campaign_id])).status_code == 200
        actions.save_game(gm.member, STARTERS[key].text)
        actions.discard_draft(gm.member)
    for kind in "pool", "track":
        actions.save_game(gm.member, changed(adding(kind, "luck")))
    saved = gm.member.campaign.last_event
    hero = characters.create_character(gm.member, "Ana")
    characters.edit_sheet(gm.member, hero.pk, {"luck": {"1": True}})
    route = f"/api/v1/campaigns/{gm.member.campaign_id}/"
    assert refusal(gm.api.post(f"{route}events/{saved}/undo/")) == (409, "key_in_use")
    archive = SimpleUploadedFile("a.zip", gm.api.get(route + "export/").getvalue())
    assert gm.api.post("/api/v1/campaigns/import/", {"file": archive}, format="multipart").status_code == 201


def test_retired_values_outlive_edits_and_copies_and_come_back(cast):
    gm, whole = cast.gm.member, cast.sheet(cast.pc)
    save(
        cast,
        changed(
            dropping("coins", "cuts"),
            setting("stats", traits=[{"key": "might"}]),
            setting("guard", formula=10),
            setting("scars", slots=[{"key": "new"}]),
            setting("gear", columns=[{"kind": "text", "key": "name"}]),
            setting("calling", choices=[{"key": "sailor"}]),
        ),
    )
    told = cast.owner.api.get(route_of(cast.pc)).json()["sheet"]
    assert ("coins" in told, told["stats"], told["calling"]) == (False, {"might": 4}, "sailor")
    row = whole["gear"][0]["id"]
    edits = {"stats": {"might": 5}, "scars": {"new": {"text": "Bite"}}, "gear": {row: {"name": "Gaff"}}}
    characters.edit_sheet(gm, cast.pc.pk, edits)
    characters.edit_sheet(gm, cast.pc.pk, {"gear": {row: None}})
    undo(cast, cast.last_event)
    [copy] = characters.clone(gm, cast.pc.pk, 1)
    save(cast, GAME)
    for sheet in cast.sheet(cast.pc), cast.sheet(copy):
        assert (sheet["coins"], sheet["calling"], sheet["stats"]) == (40, "smuggler", {"might": 5, "wits": 7})
        assert sheet["gear"] == [{"id": row, "name": "Gaff", "load": 3}]
    assert cast.sheet(cast.pc)["scars"] == IARA["scars"] | {"new": {"text": "Bite"}}
    assert cast.sheet(cast.pc)["cuts"] == "L"


def test_pages_and_search_follow_a_save_and_its_undo(cast):
    def shown():
        pages = [cast.owner.pages.get(path).text for path in (cast.table, page_of(cast.pc))]
        found = cast.owner.api.get(cast.route("search/?q=harpoon")).json()["results"]
        return [">Vigour<" in each or '"Vigour"' in each for each in pages], len(found)

    assert shown() == ([False, False], 1)
    event = save(cast, changed(setting("hp", label="Vigour"), setting("gear", seen_by="gm")))
    assert shown() == ([True, True], 0)
    undo(cast, event)
    assert shown() == ([False, False], 1)


def test_keys_in_any_alphabet_have_routes(cast):
    roll = {"key": "бросок_" + "я" * 23, "dice": [{"key": "кость"}], "total": "кость"}
    save(cast, changed(adding("pool", "удача"), adding("track", "pânico"), saying(rolls=[roll])))
    api, pc = cast.owner.api, cast.pc
    assert api.post(route_of(pc, "pools/удача/adjust/"), {"by": 2}).json()["current"] == 2
    assert api.post(route_of(pc, "tracks/pânico/mark/"), {"box": 1, "marked": True}).status_code == 200
    assert api.post(route_of(pc, f"moves/{roll['key']}/"), {}).json()["move"] == roll["key"]
    for path in cast.table, page_of(pc), page_of(pc, "moves/"), page_of(pc, f"moves/{roll['key']}/"):
        assert cast.owner.pages.get(path).status_code == 200


def test_a_removed_row_comes_back_whole_on_another_server(cast):
    save(cast, changed(setting("gear", columns=[{"kind": "text", "key": "name"}])))
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"gear": []})
    archive = b"".join(cast.gm.api.get(cast.route("export/")).streaming_content)
    gm = Import(cast.gm.user, BytesIO(archive)).run()
    removal = gm.campaign.events.filter(kind="sheet.edited").latest("number")
    assert (
        cast.gm.api.post(f"/api/v1/campaigns/{gm.campaign_id}/events/{removal.number}/undo/").status_code
        == 201
    )
    actions.save_game(gm, GAME)
    assert gm.campaign.characters.get(name="Iara").sheet["gear"][0]["load"] == 3


def test_a_version_says_what_it_changed(cast):
    save(cast, changed(adding("pool", "luck")))
    first, last = (cast.gm.api.get(cast.route(f"game/versions/{n}/changes/")).json() for n in (1, 3))
    assert (first["before"], last["before"]) == (None, 2)
    assert [(each["key"], each["how"]) for each in last["parts"]] == [("luck", "added")]


@pytest.mark.parametrize(("accept", "sent"), [("*/*", "application/toml"), ("text/plain", "text/plain")])
def test_the_file_comes_as_toml_or_as_plain_text(cast, accept, sent):
    response = cast.gm.api.get(cast.route("game/file/"), headers={"Accept": accept})
    assert (response["Content-Type"], response.text) == (f"{sent}; charset=utf-8", GAME)
