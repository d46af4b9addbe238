from collections.abc import Iterator

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.kinds import Data, InChronicle
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from campaigns.revisions import pieces
from core.shapes import at_least
from counters.events.common import in_the_way, of_counter
from counters.history import History
from counters.models import Counter

_TOLD = {"trigger": at_least({"level": str, "title": str, "text": str})}


def _revealed(event: Event, member: Member, reading: Reading) -> Data | None:
    """What happens in the story can be told while its counter stays hidden, and unnamed."""
    counters: dict[str, Counter] = reading.load(pieces, Counter)
    counter = counters[event.subject]
    trigger = event.public["told"]["trigger"]
    is_told = counter.is_revealed(trigger["level"]) and not event.undone
    if not (is_told or member.is_gm):
        return None
    named = counter.named(member) if member.is_gm or not counter.is_secret else {"counter": None}
    return named | {"trigger": trigger, "secret": not is_told}


def _happening(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    if trigger := entry.data.get("trigger"):
        title = trigger["title"] or (entry.data["counter"] or {}).get("name", "")
        yield Beat.of(entry, "trigger", title, trigger.get("text", ""), icon="timer")


REVEALED = of_counter(
    "trigger.revealed",
    "revealed",
    description="`trigger` with `level`, `title` and `text`, and `counter`, which is null if it is hidden "
    "from you",
    told=_TOLD,
    project=_revealed,
    chronicle=InChronicle(_happening),
    changes=Changes.COUNTER | Changes.TRIGGERS,
)


def _unfire(member: Member, history: History, firing: Event) -> None:
    """One that has outlived its own entry goes with the entry that fills its level now."""
    counter, key = history.counter, firing.public["told"]["trigger"]["level"]
    if firing.group == firing.number and (cause := history.filled_by(key)):
        raise in_the_way(counter, [cause])


def _unless_revealed(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    reveals = (each for each in reading.events if each.kind == REVEALED.key)
    if not any(
        _trigger(each) == _trigger(entry.event) and _revealed(each, member, reading) for each in reveals
    ):
        yield from _happening(entry, member, reading)


def _trigger(event: Event) -> tuple[str, str]:
    return event.subject, event.public["told"]["trigger"]["level"]


FIRED = of_counter(
    "trigger.fired",
    "fired",
    _unfire,
    description="`trigger` with `level`, `title` and `text`, and `counter`. Sent to GMs only",
    told=_TOLD,
    personal=True,
    chronicle=InChronicle(_unless_revealed),
    changes=Changes.COUNTER | Changes.TRIGGERS,
)
