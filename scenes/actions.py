from django.utils.translation import gettext_lazy as _

from campaigns.access import require_player
from campaigns.models import Member
from campaigns.writing import action
from characters.access import playable
from characters.models import Character
from characters.voices import record_voice
from rules.dice import parse
from rules.inputs import Text, clean_all, within
from rules.moves import Outcome, roll_expression
from scenes import dice, events
from scenes.models import Roll

NOTE = Text("note", _("What for?"), limit=200)


@action
def roll(
    member: Member, expression: str, character: int | None = None, hidden: bool = False, note: str = ""
) -> Roll:
    require_player(member)
    roller = None if character is None else playable(member, character)
    return _keep(member, roller, roll_expression(parse(expression), dice.source), "", hidden, note)


@action
def make_move(
    member: Member, character_id: int, key: str, given: object, hidden: bool = False, note: str = ""
) -> Roll:
    character = playable(member, character_id)
    move = member.campaign.rules.move(key)
    outcome = move.resolve(character.sheet, clean_all(move.inputs(character.sheet), given), dice.source)
    return _keep(member, character, outcome, key, hidden, note)


def _keep(
    member: Member, character: Character | None, outcome: Outcome, move: str, hidden: bool, note: str
) -> Roll:
    with within("note"):
        note = NOTE.clean(note)
    event = record_voice(member, character, events.ROLLED, {}, hidden=hidden)
    return Roll.objects.create(event=event, move=move, note=note, result=outcome.dump())
