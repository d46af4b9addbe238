"""The field of a sheet that an event is about, for telling of it and for taking it back."""

from django.db.models import Q

from campaigns.events import CAMPAIGN_CHANGED, GAME_CHANGED
from campaigns.games import has_own_game, last_known_field
from campaigns.kinds import Data
from campaigns.log import Reading
from campaigns.models import Event, Member
from campaigns.obstacles import standing_after
from campaigns.revisions import changed_since
from characters import events
from characters.events.undoing import same_subject
from characters.models import Character
from rules.sheets import Credit, Due, Field, Figure, Sight
from rules.sheets.states import SHEET_TYPE


def field_seen(event: Event, character: Character, sight: Sight) -> Field | None:
    """A field that has been made more secret takes its past with it.

    One that a GM's definition has retired keeps its past, as it does its values. Any other leaves none.
    """
    field = _on_the_sheet(event, character) or last_known_field(character.campaign, event.public["field"])
    return field if field and field.sight <= sight else None


def _on_the_sheet(event: Event, character: Character) -> Field | None:
    field = character.sheet.fields.get(event.public["field"])
    return None if isinstance(field, Figure) else field  # a derived number may have taken its key since


def naming(field: Field) -> Data:
    named = {"field": field.key, "field_kind": field.kind, "label": str(field.label)}
    return named | {"secret": True} if field.sight >= Sight.OWNER else named


def stands_alone(event: Event, reading: Reading) -> bool:
    """Whether the field's own gauge is all that there is to draw again."""
    return not reading.campaign.rules.depends_on(event.public["field"])


def field_to_restore(member: Member, character: Character, event: Event) -> Field:
    field = _on_the_sheet(event, character)
    if field is None or field.sight > character.sight(member):
        reshaped = same_subject(event, events.FIELDS_CHANGED, events.EDITED)
        if has_own_game(character.campaign):  # where no other edit adds or removes a field
            reshaped &= Q(kind=events.FIELDS_CHANGED.key) | Q(public__field=SHEET_TYPE)
        raise changed_since(character, reshaped | Q(kind__in=[CAMPAIGN_CHANGED.key, GAME_CHANGED.key]))
    return field


def check_not_used_up(character: Character, field: Due | Credit, event: Event, granted: int) -> None:
    """What the rules made of it would outlive the undo. What was only taken away by hand leaves nothing."""
    by_rules = same_subject(event, events.POOL_ADJUSTED, events.EDITED) & Q(
        public__field=field.key, public__ruled=True
    )
    if character.sheet[field.key] < granted and standing_after(event).filter(by_rules).exists():
        raise changed_since(f"{character} · {field.label}", by_rules)
