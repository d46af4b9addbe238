"""The limit on all of a sheet's text, and sheets that were past it before there was one."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters import actions
from characters.importers import native
from characters.models import Character
from rules.sheets.custom import NOTES_LIMIT
from rules.sheets.length import MAX_LENGTH
from tests.archive.files import exported, imported
from tests.cast import page_of, refusal, route_of

FULL = (409, "sheet_full")
FIELDS_THAT_FIT = MAX_LENGTH // NOTES_LIMIT


def fill(character, count, sight="sheet"):
    """With full extra fields, whose words all differ. Gives their keys."""
    character, keys = Character.objects.get(pk=character.pk), [f"extra_{sight}{at}" for at in range(count)]
    for at, key in enumerate(keys):
        character.custom_fields.append(
            {"key": key, "label": "Tale", "kind": "text", "size": None, "sight": sight}
        )
        character.values[key] = " ".join(f"{at}x{word}".ljust(199, "z") for word in range(100)) + "."
    character.save()
    return keys


def write(person, character, **sheet):
    return person.api.patch(route_of(character), {"sheet": sheet})


def test_a_full_sheet_takes_no_more_text_by_any_way(cast):
    first, *_others = fill(cast.pc, FIELDS_THAT_FIT)
    assert refusal(write(cast.owner, cast.pc, notes="a")) == FULL
    assert refusal(write(cast.owner, cast.pc, aspects=[{"text": "Brave"}])) == FULL
    secret = actions.add_field(cast.gm.member, cast.pc.pk, {"label": "Plot", "sight": "gm"})["key"]
    assert write(cast.gm, cast.pc, **{secret: "a"}).status_code == 200
    assert refusal(cast.gm.api.patch(route_of(cast.pc, f"fields/{secret}/"), {"sight": "sheet"})) == FULL
    actions.remove_field(cast.owner.member, cast.pc.pk, first)
    removed = cast.last_event
    assert write(cast.owner, cast.pc, notes="a" * NOTES_LIMIT).status_code == 200
    assert refusal(cast.owner.api.post(cast.route(f"events/{removed}/undo/"))) == FULL


def test_what_only_gms_see_takes_none_of_a_players_room(cast):
    fill(cast.pc, FIELDS_THAT_FIT, "gm")
    assert refusal(write(cast.gm, cast.pc, gm_notes="a")) == FULL
    assert write(cast.owner, cast.pc, notes="a").status_code == 200


@pytest.mark.parametrize(("fields", "count", "answer"), [(3, 50, (409, "too_many")), (11, 1, FULL)])
def test_long_sheets_are_not_copied_in_bulk(cast, fields, count, answer):
    fill(cast.npc, fields)
    assert refusal(cast.gm.api.post(route_of(cast.npc, "clone/"), {"count": count})) == answer


def test_a_file_with_more_text_than_a_sheet_holds_is_refused(cast):
    fill(cast.pc, FIELDS_THAT_FIT + 1)
    written = native.write(cast.gm.member, Character.objects.get(pk=cast.pc.pk))
    file = SimpleUploadedFile("iara.json", written)
    reply = cast.gm.api.post(cast.route("characters/import/"), {"file": file}, format="multipart")
    assert refusal(reply) == (400, "too_many")


def test_an_older_sheet_past_the_limit_is_read_played_searched_moved_and_shortened(cast):
    first, *_others, last = fill(cast.pc, 55)
    assert "54x99z" in cast.owner.pages.get(page_of(cast.pc)).text
    assert cast.owner.api.post(route_of(cast.pc, "pools/fate_points/adjust/"), {"by": 1}).status_code == 200
    played = write(cast.owner, cast.pc, skills={"pilot": 3}, consequences={"mild": {"text": "Bruised"}})
    assert played.status_code == 200, played.text
    [hit] = cast.owner.api.get(cast.route("search/"), {"q": "iara 0x0z 54x99z"}).json()["results"]
    assert hit["id"] == cast.pc.pk
    moved = imported(cast.outsider.user, exported(cast.gm.member)).campaign.characters.get(key=cast.pc.key)
    assert moved.sheet[last] == cast.sheet(cast.pc)[last]
    assert write(cast.owner, cast.pc, **{first: "Shorter"}).status_code == 200
    assert refusal(write(cast.owner, cast.pc, **{first: "Longer again"})) == FULL
