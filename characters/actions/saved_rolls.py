"""Naming dice, to roll them again with one click."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import require_player
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from characters import events
from characters.access import playable
from characters.models import Character, SavedRoll
from characters.saved_rolls import INPUTS, MAX_SAVED_ROLLS, saved_rolls_of, usable
from rules.dice import parse
from rules.inputs import clean_all, clean_changes
from rules.refusals import Refused
from rules.vocabulary import fold


@action
def save_roll(member: Member, given: object, character_id: int | None = None) -> SavedRoll:
    """On a character's sheet, or else for the member alone."""
    require_player(member)
    character = None if character_id is None else playable(member, character_id)
    values = clean_all(INPUTS, given)
    roll = SavedRoll(
        campaign=member.campaign, member=None if character else member, character=character, **values
    )
    if saved_rolls_of(member, character).count() >= MAX_SAVED_ROLLS:
        sentence = _("A person or a sheet can have %d saved rolls at most.")
        raise Refused(sentence % MAX_SAVED_ROLLS, code="too_many")
    _check(member, roll, values)
    revise(member, roll, events.ROLL_SAVED, gone=False)
    return roll


@action
def change_saved_roll(member: Member, roll_id: int, given: object) -> SavedRoll:
    roll = usable(member, roll_id)
    require_player(member)
    changes = {
        key: value for key, value in clean_changes(INPUTS, given).items() if value != getattr(roll, key)
    }
    _check(member, roll, changes)
    revise(member, roll, events.SAVED_ROLL_CHANGED, **changes)
    return roll


@action
def delete_saved_roll(member: Member, roll_id: int) -> None:
    roll = usable(member, roll_id)
    revise(require_player(member), roll, events.SAVED_ROLL_DELETED, gone=True)


def copy_saved_rolls(member: Member, original: Character, copies: Sequence[Character]) -> None:
    """Part of making the copies, and so with no events of their own."""
    rolls = list(saved_rolls_of(member, original).values(*(each.key for each in INPUTS)))
    SavedRoll.objects.bulk_create(
        SavedRoll(campaign=member.campaign, character=copy, gone=False, **roll)
        for copy in copies
        for roll in rolls
    )


def _check(member: Member, roll: SavedRoll, changes: Mapping[str, Any]) -> None:
    if "name" in changes:
        beside = SavedRoll.objects.filter(member=roll.member_id, character=roll.character_id, gone=False)
        names = beside.exclude(key=roll.key).values_list("name", flat=True)
        if fold(changes["name"]) in map(fold, names):
            sentence = _("There is already a saved roll called “%s”.") % changes["name"]
            raise Refused(sentence, code="name_taken", field="name")
    if "expression" in changes:
        numbers = playable(member, roll.character_id).numbers(member) if roll.character_id else None
        parse(changes["expression"], numbers)
