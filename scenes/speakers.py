"""Whose own words, typed into an exchange, one member may read."""

from weakref import WeakKeyDictionary

from campaigns.models import Member
from characters import events
from rules.sheets import Sight
from scenes.in_play import InPlay
from scenes.models import Exchange

_OF_HANDS = (events.HANDED.key, events.SHARED.key)

# Read only where there are words to tell, and then once for all the exchanges of a page.
_CHANGES: WeakKeyDictionary[InPlay, list[tuple[str, int, str]]] = WeakKeyDictionary()


def may_hear(member: Member, exchange: Exchange, speaker: str) -> bool:
    """As for any event about a character, they must see it now and have seen it then.

    `speaker` is a character's key, or nothing for the GM's own voice.
    """
    if member.is_gm or not speaker:
        return member.is_gm or not exchange.hidden
    in_play = InPlay.of(exchange.campaign)
    if not (sight := in_play.characters[speaker].sight(member)):
        return False
    since = [
        (at, kind) for who, at, kind in _changes_of_sight(in_play) if who == speaker and at > exchange.group
    ]
    if sight == Sight.OWNER and all(kind not in _OF_HANDS for _at, kind in since):
        return True
    veils = [(at, kind) for at, kind in since if kind not in _OF_HANDS]
    was_hidden = bool(veils) and (veils[0][1] == events.REVEALED.key or veils[0][0] < exchange.last_event)
    return not (exchange.hidden or was_hidden or in_play.characters[speaker].hidden)


def _changes_of_sight(in_play: InPlay) -> list[tuple[str, int, str]]:
    """The undone too, since each held for a while."""
    if in_play not in _CHANGES:
        kinds = [events.HIDDEN.key, events.REVEALED.key, *_OF_HANDS]
        found = in_play.campaign.events.filter(subject__in=list(in_play.characters), kind__in=kinds)
        _CHANGES[in_play] = list(found.order_by("number").values_list("subject", "number", "kind"))
    return _CHANGES[in_play]
