"""Character files of a GM's own game: in the same game, in another, and from other tools."""

import json

import pytest

from campaigns import actions as campaigns
from characters import actions as characters
from characters.importers import native
from rules.sheets import Sight
from rules.starters import STARTERS
from tests.cast import Person
from tests.characters.files import brought, frozen
from tests.characters.foreign.samples import ASPECTS, SKILLS, fari, fatex, fco
from tests.defined_sheets.game import CURSE, TEXT, gather

OTHER = """
format = 1
name = "Another"
[[sections]]
key = "plain"
fields = [
  { kind = "pool", key = "hp", maximum = "9 - grit" },
  { kind = "pool", key = "grit", start = 0 },
  { kind = "choice", key = "origin", choices = [{ key = "city" }] },
  { kind = "number", key = "curse", high = 100000 },
]
[[sections]]
key = "many"
[[sections.fields]]
kind = "ratings"
key = "stats"
high = 14
traits = [{ key = "str" }, { key = "agility", label = "Dexterity" }]
[[sections.fields]]
kind = "list"
key = "gear"
columns = [{ kind = "text", key = "name" }, { kind = "tick", key = "bulky" }]
"""
ELSEWHERE = "This sheet was made for another game. Check its numbers."


def gm_of(system, text=""):
    gm = Person("hera")
    gm.member = campaigns.create_campaign(gm.user, "Elsewhere", system)
    if text:
        campaigns.save_game(gm.member, text)
    return gm


def file_of(viewer, character):
    character = viewer.campaign.characters.get(pk=character.pk)
    return json.loads(native.write(viewer, character))


@pytest.fixture
def own(db):
    return gather()


def test_every_kind_of_field_and_type_of_sheet_comes_back_in_the_same_game(own):
    gm, heir = own.gm.member, gm_of("custom", TEXT)
    harmed = {"hp": 2, "wounds": "DS", "harm": {"light": {"text": "Cut"}}, "deprived": True, "luck": 0}
    characters.edit_sheet(gm, own.pc.pk, harmed | {"manners": {"sly": -2}, "grace": 4, "renown": -3})
    crew = characters.create_character(gm, "The Gulls", "npc", sheet={"sheet_type": "crew", "coffers": 9})
    for character in own.pc, own.npc, crew:
        first = file_of(gm, character)
        copy, warnings = brought(heir, first)
        assert warnings == []
        assert file_of(heir.member, heir.member.campaign.characters.get(pk=copy["id"])) == first


@pytest.mark.parametrize("key", STARTERS)
def test_a_starters_characters_come_back(db, key):
    gm = gm_of(key)
    for kind in "pc", "npc":
        character = characters.create_character(gm.member, "New", kind)
        copy, warnings = brought(gm, file_of(gm.member, character))
        assert (copy["sheet"], warnings) == (character.sheet.seen(Sight.GM) | {"extra_fields": []}, [])


def test_another_game_takes_what_fits_and_keeps_the_rest_in_words(own):
    copy, warnings = brought(gm_of("custom", OTHER), file_of(own.gm.member, own.pc))
    sheet = copy["sheet"]
    assert (sheet["stats"], sheet["hp"]) == ({"str": 0, "agility": 12}, 9)
    assert [(row["name"], row["bulky"]) for row in sheet["gear"]] == [("Boarding axe", False), ("Mail", True)]
    for words in (
        "Strength 16, Willpower 8",
        "Origin: Marshlands",
        "Boarding axe · Damage: 8",
        "Forte: Dexterity",
    ):
        assert words in sheet["notes"] + sheet["private_notes"]
    assert (sheet["curse"], str(CURSE) in sheet["gm_notes"], "Hush" in sheet["notes"]) == (0, True, False)
    assert warnings[0] == ELSEWHERE
    assert [name for name in ("Scores", "Origin", "Gear", "Calling") if name not in " ".join(warnings)] == []


def test_a_pool_is_filled_after_what_sizes_it(db):
    gm = gm_of("custom", OTHER)
    character = characters.create_character(gm.member, "Worn", sheet={"grit": 4})
    characters.edit_sheet(gm.member, character.pk, {"hp": 3})
    copy, warnings = brought(gm, file_of(gm.member, character))
    assert (copy["sheet"]["hp"], warnings) == (3, [])


def test_a_players_file_names_nothing_of_the_gms(own):
    assert "hush" not in json.dumps(file_of(own.owner.member, own.pc)).lower()


def test_a_built_in_game_and_an_own_one_take_each_others_files(own):
    copy, warnings = brought(gm_of("fatebr"), file_of(own.gm.member, own.pc))
    assert ("Strength 16" in copy["sheet"]["notes"], warnings[0]) == (True, ELSEWHERE)
    copy, warnings = brought(own.gm, frozen())
    assert (bool(copy["sheet"]["notes"]), warnings[0]) == (True, ELSEWHERE)


def test_other_tools_files_are_kept_in_words_and_said_to_be_for_another_game(own):
    for sample in fari(4), fco(), fatex():
        copy, warnings = brought(own.gm, sample)
        told = json.dumps(copy["sheet"])
        assert [words for words in (*ASPECTS.values(), *SKILLS) if words not in told] == []
        assert ELSEWHERE in warnings


@pytest.mark.parametrize("labels", [{}, {"": ""}, {"id": "\ud800", "name": "\0"}])
def test_odd_labels_are_no_fault(own, labels):
    file = file_of(own.gm.member, own.pc)
    file["game"]["labels"] = {each["key"]: labels for each in file["fields"]}
    copy, _warnings = brought(gm_of("fatebr"), file)
    assert "Boarding axe" in copy["sheet"]["notes"]
