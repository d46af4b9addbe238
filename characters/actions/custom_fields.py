"""Pools, tracks and texts that one sheet has beside its system's."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Member, new_key
from campaigns.writing import action
from characters import events
from characters.access import playable
from characters.actions.sheet import apply
from characters.events.common import record_about
from characters.models import Character
from rules.inputs import clean_all, clean_changes
from rules.refusals import Invalid, NotFound, Refused
from rules.sheets import Change, Pool, custom_field, custom_inputs
from rules.sheets.length import check_room, is_for_gms, length_of

MAX_FIELDS = 200

Spec = dict[str, Any]


@action
def add_field(member: Member, character_id: int, given: object) -> Spec:
    character = playable(member, character_id)
    if len(character.custom_fields) >= MAX_FIELDS:
        raise Refused(_("This is too many. The most it can hold: %d.") % MAX_FIELDS, code="too_many")
    spec = {"key": f"extra_{new_key()}", **clean_all(custom_inputs(character.sight(member)), given)}
    character.custom_fields.append(spec)
    character.values[spec["key"]] = custom_field(spec).load(None)
    _save(member, character, None, spec)
    return spec


@action
def change_field(member: Member, character_id: int, key: str, given: object) -> Spec:
    character = playable(member, character_id)
    spec = spec_of(member, character, key)
    before, field, value = dict(spec), custom_field(spec), character.sheet[key]
    spec |= clean_changes(custom_inputs(character.sight(member)), given)
    if spec["kind"] != before["kind"]:
        raise Invalid(_("A field keeps its kind. Add a new one instead."), field="kind")
    resized = custom_field(spec)
    if is_for_gms(resized) != is_for_gms(field):
        check_room(character.sheet, resized, length_of(value))
    if isinstance(resized, Pool) and resized.capped(value) != value:
        # Logged first, so that undo has made room again by the time that it returns the points.
        apply(member, character, Change.of(field, value, resized.capped(value)), reason=events.RESIZED)
    _save(member, character, before, spec)
    return spec


@action
def remove_field(member: Member, character_id: int, key: str) -> None:
    character = playable(member, character_id)
    spec = spec_of(member, character, key)
    character.custom_fields.remove(spec)
    _save(member, character, spec | {"value": character.values.pop(key, None)}, None)


def spec_of(member: Member, character: Character, key: str) -> Spec:
    specs: list[Spec] = character.custom_fields
    for spec in specs:
        if spec["key"] == key and custom_field(spec).sight <= character.sight(member):
            return spec
    raise NotFound


def _save(member: Member, character: Character, before: Spec | None, after: Spec | None) -> None:
    sights = [custom_field(spec).sight for spec in (before, after) if spec]
    character.forget_sheet()
    character.save(update_fields=["custom_fields", "values"])
    change = {"before": before, "after": after}
    record_about(member, character, events.FIELDS_CHANGED, secret=change, sight=min(sights))
