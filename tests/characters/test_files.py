import json
import re

import pytest

from campaigns.actions import create_campaign
from characters.actions import cast as cast_actions
from characters.importers.files import read_json
from characters.models import Character
from tests.cast import refusal, route_of
from tests.characters.files import FROZEN, bring, brought, character_file, frozen
from tests.systems.casts import gather_for

TEXT = FROZEN.read_text()


def with_fields(*fields, **changes):
    return frozen(fields=list(fields), portrait=None, **changes)


def exported(person, character_id):
    return person.api.get(f"/api/v1/characters/{character_id}/export/")


def test_the_frozen_file_opens(cast):
    character, warnings = brought(cast.gm, FROZEN.read_bytes())
    sheet = character["sheet"]
    luck, curse = sheet["extra_fields"]
    assert (character["name"], character["kind"], warnings) == ("Iara Conceição", "pc", [])
    assert sheet["skills"] == {"pilot": 4, "brawl": 3, "stealth": 3, "Вязание": 1}
    assert (sheet["fate_points"], sheet["physical_stress"]) == (7, [False, True, False])
    assert sheet["consequences"][f"extra_{sheet['extras'][0]['id']}"]["text"] == "Cracked rib"
    assert (sheet["notes"], sheet["gm_notes"]) == ("Owes the ferryman.\n\n<b>Twice</b>.", "Is the heir.")
    assert (luck["label"], sheet[luck["key"]], curse["sight"]) == ("Удача", 3, "gm")
    assert cast.gm.api.get(character["portrait"])["Content-Type"] == "image/webp"


def test_a_file_holds_only_what_its_maker_may_see(cast):
    character_id = brought(cast.owner, frozen())[0]["id"]
    words = ["Tar on her sleeves", "River pilot", "Cannot swim", "Is the heir", "Curse"]

    def told(person, query=""):
        content = person.api.get(f"/api/v1/characters/{character_id}/export/{query}").content.decode()
        return [word for word in words if word in content]

    assert (told(cast.gm), told(cast.owner)) == (words, words[:3])
    assert told(cast.other) == told(cast.gm, "?as=any") == words[:2]
    face = cast.owner.api.get(route_of(cast.npc, "export/"))
    assert {each["sight"] for each in face.json()["fields"]} == {"face"}
    assert face["Content-Disposition"] == 'attachment; filename="toll-captain.destino.json"'
    assert brought(cast.owner, face.content)[0]["sheet"]["skills"] == {}


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        TEXT.replace("\n", "\r\n").replace("\\n", "\\r\\n").encode(),
        re.sub(r": (\d+)", r': "\1"', TEXT).encode(),
        re.sub(r": (\d+)", r": \1.0", TEXT).encode(),
        {key: value for key, value in frozen().items() if key != "version"},
        frozen(fields=frozen()["fields"][::-1]),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "quoted numbers", "floats", "no version", "reordered"],
)
def test_a_file_saved_another_way_reads_the_same(cast, content):
    (clean, _), (other, warnings) = brought(cast.gm, frozen()), brought(cast.gm, content)
    assert (other["sheet"] | {"extra_fields": []}, warnings) == (clean["sheet"] | {"extra_fields": []}, [])


def test_a_file_that_cannot_be_read_gets_its_cause_and_nothing_is_saved(cast):
    whole, before = FROZEN.read_bytes(), cast.last_event
    for content, code, words in [
        (b"", "cut_off", "empty"),
        (whole[:-10], "cut_off", "cut off"),
        (whole[: whole.index("ç".encode()) + 1], "cut_off", "cut off"),
        (whole[: whole.index(b"false") + 3], "cut_off", "cut off"),
        (whole.replace(b'"fatebr",', b'"fatebr"'), "damaged_file", "line 5"),
        (TEXT.encode("cp1252", "replace"), "damaged_file", "UTF-8"),
        (b"PK\3\4\0", "foreign_file", "ZIP"),
        (b"\x89PNG\r\n", "foreign_file", "not a JSON file"),
        (b"name,skill", "foreign_file", "not a JSON file"),
        ({"name": "Iara"}, "foreign_file", "not a character"),
        (frozen(version=2, fields="anything"), "newer_format", "version 2"),
        (frozen(fields=[{"key": "notes"}]), "damaged_file", "$.fields[0]"),
        (frozen(portrait="?"), "damaged_file", "portrait"),
        (b"[" * 101 + b"]" * 101, "too_deep", "100"),
        (b"[" * 100_000, "too_deep", "100"),
        (b"[" * 100 + b"]" * 100, "foreign_file", "not a character"),
        (frozen(fields=[{"key": "notes", "value": ""}] * 501), "too_many", "500"),
        (whole.ljust(20 * 2**20 + 1), "too_large", "20 MB"),
    ]:
        response = bring(cast.gm, content)
        assert refusal(response) == (413 if code == "too_large" else 400, code), words
        assert words in response.json()["detail"]
    assert cast.last_event == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_too_many_values_are_refused_before_they_are_parsed(cast, encoding):
    # None of these ends, so a parser would call it cut off.
    for crowd in "[" + "[]," * 500_001, "[" + '"\\"",' * 500_001, "{}\n" * 500_001 + "{":
        assert refusal(bring(cast.gm, crowd.encode(encoding))) == (400, "too_many")
    half = ("[" + "0," * 300_000).encode(encoding)
    assert refusal(bring(cast.gm, half)) == (400, "cut_off")
    assert "Together" in bring(cast.gm, half, half).json()["detail"]
    words = json.dumps({"text": '"[{,' * 500_001}).encode(encoding)
    assert refusal(bring(cast.gm, words)) == (400, "foreign_file")


@pytest.mark.parametrize("between", ["\n", "\r", "\r\n  \r\n"])
def test_a_pack_has_a_record_on_each_line_that_is_not_blank(between):
    assert read_json(character_file(f'{{"a": 1}}{between}{{"a": 2}}'.encode())) == [{"a": 1}, {"a": 2}]


def test_several_files_arrive_together_or_not_at_all(cast, monkeypatch):
    assert refusal(bring(cast.gm, frozen(), b"{")) == (400, "cut_off")
    monkeypatch.setattr(cast_actions, "MAX_CHARACTERS", 4)
    assert refusal(bring(cast.gm, frozen(), frozen())) == (409, "too_many")
    assert (Character.objects.count(), cast.campaign.pictures.count()) == (3, 0)


def test_what_does_not_fit_is_kept_in_notes_as_secret_as_it_was(cast):
    character, warnings = brought(
        cast.gm,
        with_fields(
            {"key": "skills", "value": {"pilot": 2, "brawl": 99}},
            {"key": "concept", "value": "long " * 50},
            {"key": "extras", "value": [{"name": "Boat", "colour": "red"}]},
            {"key": "doom", "label": "Doom", "sight": "gm", "value": {"when": "dawn"}},
            {"key": "diary", "value": "Dear diary"},
            name="",
        ),
    )
    sheet = character["sheet"]
    assert (character["name"], sheet["skills"], sheet["extras"][0]["name"]) == (
        "Unnamed",
        {"pilot": 2},
        "Boat",
    )
    assert sheet["notes"] == f"Skills: Brawl 99\n\nConcept: {'long ' * 49}long\n\nExtras: Boat · colour: red"
    assert (sheet["private_notes"], sheet["gm_notes"]) == ("diary: Dear diary", "Doom: when: dawn")
    assert len(warnings) == 6
    assert "has no name" in warnings[0]


def test_a_second_value_for_a_field_never_overwrites_the_first(cast):
    values = [("fate_points", 2), ("fate_points", 5), ("skills", {"pilot": 1}), ("skills", {"Pilot": 3})]
    sheet = brought(cast.gm, with_fields(*({"key": key, "value": value} for key, value in values)))[0][
        "sheet"
    ]
    assert (sheet["fate_points"], sheet["skills"]) == (2, {"pilot": 1})
    assert sheet["notes"] == "Skills: Pilot 3\n\nFate points: 5"


def test_notes_that_are_too_long_run_on_in_extra_fields(cast):
    character, warnings = brought(cast.gm, with_fields({"key": "gm_notes", "value": "ж" * 45_000}))
    sheet = character["sheet"]
    assert (
        "".join(sheet[key] for key in ["gm_notes", *(each["key"] for each in sheet["extra_fields"])])
        == "ж" * 45_000
    )
    assert ({each["sight"] for each in sheet["extra_fields"]}, len(warnings)) == ({"gm"}, 1)


def test_a_sheet_of_another_game_is_kept_in_words(cast):
    cast.gm.member = create_campaign(cast.gm.user, "Elsewhere", "werewolf")
    character, warnings = brought(cast.gm, frozen())
    assert "another game" in warnings[0]
    for words in (
        "Concept: River pilot",
        "Pilot 4",
        "Moderate: Split lip",
        "Physical stress: ☐☒☐",
        "Boathook",
    ):
        assert words in character["sheet"]["notes"]


def test_a_player_gets_no_more_than_they_could_make_by_hand(db):
    cast = gather_for("squad")
    cast.gm.api.patch(
        route_of(cast.hidden_npc), {"sheet": {"parry_limit": 9, "gm_notes": "Spy"}}, format="json"
    )
    character, warnings = brought(cast.owner, exported(cast.gm, cast.hidden_npc.pk).content)
    assert (character["kind"], character["hidden"], character["review"]["state"]) == ("pc", False, "draft")
    assert (character["owner"]["id"], character["sheet"]["parry_limit"]) == (cast.owner.member.pk, None)
    assert "Parries a round: 9" in character["sheet"]["notes"]
    assert "“Parries a round” is for the GM to set, and is kept in “Open notes”." in warnings
    assert "Spy" not in json.dumps([character, warnings])
    assert Character.objects.get(pk=character["id"]).sheet["gm_notes"] == "Spy"


def test_a_hidden_character_arrives_unseen(cast):
    before = cast.last_event
    assert brought(cast.gm, frozen(hidden=True, kind="npc"))[0]["hidden"]
    assert (len(cast.gm.feed(before)), cast.owner.feed(before)) == (1, [])


def test_the_page_saves_only_the_file_that_it_previewed_and_as_corrected(cast):
    def send(content, **form):
        return cast.gm.click(f"{cast.table}characters/import/", {"file": character_file(content), **form})

    file = with_fields({"key": "concept", "value": "Pilot"}, {"key": "fate_points", "value": 2})
    digest = re.search(r'name="digest" value="(\w+)"', send(file).text)[1]
    form = {"digest": digest, "confirm": "on", "name-0": "Yara", "kind-0": "npc"}
    form |= {"place-0-0": "aspects", "place-0-1": "+"}
    assert 'value="Iara Conceição"' in send(frozen(), **form).text
    assert Character.objects.count() == 3
    address = send(file, **form)["HX-Redirect"]
    yara = Character.objects.get(name="Yara", kind="npc")
    assert (address, yara.sheet["concept"]) == (yara.get_absolute_url(), "")
    assert (yara.sheet["aspects"][0]["text"], yara.sheet[yara.custom_fields[0]["key"]]) == ("Pilot", 2)
