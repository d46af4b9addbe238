from django.db.models import Q

from campaigns.changes import Changes
from campaigns.kinds import Data, register
from campaigns.models import Event, Member
from campaigns.revisions import changed_since
from characters import actions
from characters.events.common import about_character, payload_about, record_about
from characters.events.undoing import same_subject, subject_of
from characters.models import Character
from core.shapes import Object, exactly
from rules.sheets import Sight, custom_field
from rules.sheets.length import check_room, length_of


@about_character
def _fields_changed(event: Event, character: Character, sight: Sight) -> Data:
    # The field may have been the GM's alone before this change, or become so since.
    return dict(event.secret) if sight == Sight.GM else {}


def _fields_back(member: Member, event: Event) -> None:
    character = subject_of(member, event)
    before, after = event.secret["before"], event.secret["after"]
    key = (before or after)["key"]
    if next((spec for spec in character.custom_fields if spec["key"] == key), None) != after:
        same = Q(secret__before__key=key) | Q(secret__after__key=key)
        raise changed_since(character, same_subject(event, FIELDS_CHANGED) & same)
    if before is None:
        actions.remove_field(member, character.pk, key)
    elif after:
        actions.change_field(
            member, character.pk, key, {name: before[name] for name in before if name != "key"}
        )
    else:
        spec = {name: value for name, value in before.items() if name != "value"}
        check_room(character.sheet, custom_field(spec), length_of(before["value"]))
        character.custom_fields.append(spec)
        character.values[key] = before["value"]
        character.forget_sheet()
        character.save(update_fields=["custom_fields", "values"])
        change = {"before": None, "after": spec}
        record_about(member, character, FIELDS_CHANGED, secret=change, sight=custom_field(spec).sight)


FIELDS_CHANGED = register(
    "character.fields_changed",
    description="`character`. For GMs, the extra field `before` and `after`",
    payload=payload_about(
        secret=exactly({"before": Object | None, "after": Object | None}), sheet_part="extra_field"
    ),
    project=_fields_changed,
    template="log/character.html#fields",
    in_log=False,
    reverse=_fields_back,
    personal=True,
    changes=Changes.SHEET | Changes.PAST,
)
