"""Saying or rolling something, as oneself or as a character, to the table or to the GM alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.kinds import Data, Kind, Payload, Projection
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from campaigns.writing import record
from characters.events import about_character, record_about, subjects
from characters.models import Character
from core.shapes import at_least, exactly
from rules.refusals import Refused
from rules.sheets import Sight


def require_still_hidden(speaker: Character) -> None:
    """For words that were written while their speaker was hidden."""
    if not speaker.hidden:
        sentence = _("%s is no longer hidden, so the players would read this. Nothing was sent.")
        raise Refused(sentence % speaker.name, code="speaker_revealed")


def record_voice(
    member: Member,
    character: Character | None,
    kind: Kind,
    public: Mapping[str, Any],
    *,
    hidden: bool,
    secret: Mapping[str, Any] | None = None,
) -> Event:
    public = {**public, "hidden": hidden}
    if character:
        return record_about(member, character, kind, public, secret)
    return record(member, kind, "", public, secret)


def voiced_payload(public: Mapping[str, Any]) -> Payload:
    """Of what `record_voice` stores."""
    secret = exactly({"signature": str}, total=False)
    return Payload(Character, at_least({"hidden": bool, **public}), secret, or_nobody=True)


def voiced(tell: Callable[[Event, Reading, Sight], Data]) -> Projection:
    naming = about_character(lambda event, character, sight: {})

    def project(event: Event, member: Member, reading: Reading) -> Data | None:
        hidden = event.public["hidden"]
        if hidden and not member.is_gm and event.actor_id != member.pk:
            return None
        data: Data | None = {"character": None, "secret": False}
        sight = Sight.SHEET
        if event.subject:
            data = naming(event, member, reading)
            sight = reading.load(subjects)[event.subject].sight(member)
        if data is None:
            return None
        return data | tell(event, reading, sight) | {"hidden": hidden, "secret": hidden or data["secret"]}

    return project


def with_speaker(entry: Entry, member: Member, reading: Reading) -> Entry:
    """The `as_line` of a kind that is `voiced`, and so told only to those who see its character."""
    if not entry.event.subject:
        return entry
    speaker = reading.load(subjects)[entry.event.subject]
    return replace(entry, data=entry.data | {"speaker": speaker.token_view})
