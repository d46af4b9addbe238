"""What was removed comes back with what the sheets had in it."""

import pytest

from campaigns import actions
from characters.actions import create_character

FIELDS, GEAR = "sections.main.fields", "sections.pack.fields.gear"


def save(editor):
    actions.save_game(editor.member, editor.draft.text)
    actions.discard_draft(editor.member)


@pytest.fixture
def played(editor):
    create_character(editor.member, "Ana")
    return editor


def test_a_field_is_offered_as_the_game_last_had_it(played):
    played.send(FIELDS, "text", label="Secret")
    save(played)
    played.send(f"{FIELDS}.secret", label="Dark secret", seen_by="gm")
    save(played)
    last = played.part(f"{FIELDS}.secret")
    assert "Bring back" not in played.page(place=FIELDS, add="")
    played.arrange(f"{FIELDS}.secret", do="remove")
    save(played)

    assert "Bring back: Dark secret" in played.page(place=FIELDS, add="")
    refused = played.attempt(FIELDS, "text", label="dark Secret")
    assert refused.status_code == 400
    assert "add=retired-secret" in refused.text
    assert played.attempt(FIELDS, "text", label="Dark secret", key="another").status_code == 200
    played.send(FIELDS, "retired-secret")
    assert played.part(f"{FIELDS}.secret") == last


def test_a_trait_a_column_and_a_slot_come_back_by_name(played):
    played.send(FIELDS, "slots", label="Scars", slots="Light, Grave")
    played.send(f"{FIELDS}.stats", traits="Strength\nWits\nHeart")
    played.send(f"{FIELDS}.stats", traits="Strength\nWits\nCourage")
    save(played)
    before = played.draft.rules.game
    played.send(f"{FIELDS}.stats", traits="Strength\nWits")
    played.send(f"{FIELDS}.scars", slots="Light")
    played.arrange(f"{GEAR}.columns.worn", do="remove")
    save(played)

    played.send(f"{FIELDS}.stats", traits="Strength\nWits\nCourage")
    played.send(f"{FIELDS}.scars", slots="Light\nGrave")
    played.send(f"{GEAR}.columns", "tick", label="Worn")
    assert played.part("sections.main") == before.sections[0]
    assert played.part(GEAR).columns[-1].key == "worn"
