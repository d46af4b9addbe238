from django.utils.translation import gettext_lazy as _

from campaigns.access import require_player
from campaigns.models import Member
from campaigns.writing import action
from characters.access import playable
from characters.models import Character
from characters.saved_rolls import usable
from characters.voices import record_voice
from core.prepared import save
from rules import storage
from rules.dice import parse
from rules.dice.limits import MAX_NOTE
from rules.inputs import Text, within
from rules.outcomes import Outcome, roll_expression
from scenes import dice, events
from scenes.models import Roll

NOTE = Text("note", _("What for?"), limit=MAX_NOTE, folded=True)


@action
def roll(
    member: Member, expression: str, character: int | None = None, hidden: bool = False, note: str = ""
) -> Roll:
    require_player(member)
    roller = None if character is None else playable(member, character)
    typed = parse(expression, roller.numbers(member) if roller else None)
    with within("note"):
        note = NOTE.clean(note) or NOTE.clean(typed.note)
    return keep_roll(member, roller, roll_expression(typed, dice.source), hidden=hidden, note=note)


@action
def roll_saved(member: Member, roll_id: int, character: int | None = None, hidden: bool = False) -> Roll:
    """`character` is who rolls one of the member's own. Its name is its note, unless it has one."""
    saved = usable(member, roll_id)
    note = "" if saved.expression.partition("#")[2].strip() else saved.name
    return roll(member, saved.expression, saved.character_id or character, hidden or saved.hidden, note)


def keep_roll(
    member: Member,
    character: Character | None,
    outcome: Outcome,
    *,
    hidden: bool,
    note: str = "",
    move: str = "",
) -> Roll:
    event = record_voice(member, character, events.ROLLED, {}, hidden=hidden)
    return save(Roll(event=event, move=move, note=note, result=storage.dump(outcome)))
