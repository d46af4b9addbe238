from django.utils.translation import gettext_lazy as _

from campaigns.models import Event, Member
from campaigns.writing import action, writing_of
from characters.access import playable
from characters.voices import record_voice
from journal import events
from rules.inputs import Text, within

MESSAGE = Text("text", _("Message"), limit=10_000, multiline=True, required=True)


@action
def say(member: Member, text: str, character: int | None = None, hidden: bool = False) -> Event:
    """Any member may speak as themselves, spectators too."""
    speaker = None if character is None else playable(member, character)
    with within("text"):
        said = {"text": MESSAGE.clean(text)}
    signature = member.campaign.rules.signature(speaker.sheet) if speaker else ""
    secret = {"signature": signature} if signature else None
    writing_of(member).in_hand = [speaker] if speaker else []
    return record_voice(member, speaker, events.SAID, said, hidden=hidden, secret=secret)
