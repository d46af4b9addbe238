"""Saved rolls are told to those who can use them."""

from functools import partial

from campaigns.changes import Changes
from campaigns.kinds import Data
from campaigns.log import Reading
from campaigns.models import Event, Member
from campaigns.revisions import pieces, register_revision
from characters.models import Character, SavedRoll


def _their_characters(reading: Reading) -> dict[int, Character]:
    ids = [roll.character_id for roll in reading.load(pieces, SavedRoll).values() if roll.character_id]
    return reading.campaign.characters.in_bulk(ids)


def _to_its_users(event: Event, member: Member, reading: Reading) -> Data | None:
    roll: SavedRoll = reading.load(pieces, SavedRoll)[event.subject]
    if roll.character_id:
        roll.character = reading.load(_their_characters)[roll.character_id]
    return roll.named(member) | {"secret": True} if roll.is_known_to(member) else None


_of_saved_roll = partial(
    register_revision,
    model=SavedRoll,
    description="`saved_roll`, and the `character` whose it is, or null. Sent to those who can use it",
    project=_to_its_users,
    in_log=False,
    personal=True,
    changes=Changes.SAVED_ROLLS,
)

ROLL_SAVED = _of_saved_roll("dice.saved", template="log/saved_roll.html#added")
SAVED_ROLL_CHANGED = _of_saved_roll("dice.saved_changed", template="log/saved_roll.html#changed")
SAVED_ROLL_DELETED = _of_saved_roll("dice.saved_deleted", template="log/saved_roll.html#deleted")
