"""Events about a character are told to those who see enough of it now, and did when they happened."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from campaigns.kinds import NOTHING, Data, Kind, Payload, Projection
from campaigns.log import SIGNED, Entry, Reading
from campaigns.models import Event, Member
from campaigns.writing import record
from characters.models import Character, with_keys
from core.shapes import at_least, one_of
from rules.sheets import Sight

AboutCharacter = Callable[[Event, Character, Sight], Data | None]

SIGHT = one_of(sight.name for sight in Sight)


def record_about(
    member: Member,
    character: Character,
    kind: Kind,
    public: Mapping[str, Any] | None = None,
    secret: Mapping[str, Any] | None = None,
    sight: Sight = Sight.FACE,
) -> Event:
    # What happens to a hidden character stays secret after a reveal: its earlier name, say.
    if character.hidden:
        sight = max(sight, Sight.OWNER if character.owner_id or character.is_shared else Sight.GM)
    told = {**(public or {}), "sight": sight.name}
    if character.is_shared and character.sight(member) >= Sight.OWNER:
        told[SIGNED] = True
    return record(member, kind, character.key, told, secret)


def payload_about(public: Mapping[str, Any] | None = None, secret: Any = NOTHING, **more: Any) -> Payload:
    """Of what `record_about` stores. `public` has a shape for each key."""
    return Payload(Character, at_least({"sight": SIGHT, **(public or {})}), secret, **more)


def subjects(reading: Reading) -> dict[str, Character]:
    if everyone := reading.at_hand(Character):
        return everyone
    others = {event.public["other"] for event in reading.events if "other" in event.public}
    return {each.key: each for each in with_keys(reading.campaign, reading.subjects | others)}


def about_character(tell: AboutCharacter) -> Projection:
    @wraps(tell)
    def project(event: Event, member: Member, reading: Reading) -> Data | None:
        character = reading.load(subjects)[event.subject]
        sight, needed = character.sight(member), Sight[event.public["sight"]]
        if sight < needed or (data := tell(event, character, sight)) is None:
            return None
        secret = character.hidden or needed >= Sight.OWNER
        return {"character": {"id": character.pk, "name": character.name}, "secret": secret, **data}

    return project


@about_character
def plainly(event: Event, character: Character, sight: Sight) -> Data:
    """Which character, and to its player and GMs the secret part too."""
    return dict(event.secret) if sight >= Sight.OWNER else {}


def unless_told_elsewhere(entry: Entry, member: Member, reading: Reading) -> Entry | None:
    """A move's own card says what it did to a sheet, and the rules' bookkeeping is nobody's news."""
    is_quiet = reading.at_table and (entry.event.public.get("quiet") or entry.event.undoing)
    return None if is_quiet or entry.data.get("changes") == [] else entry
