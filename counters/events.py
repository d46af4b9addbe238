from campaigns.log import Data, Kind, Reading
from campaigns.models import Event, Member
from campaigns.revisions import pieces, register_revision
from counters.models import Counter, Preset


def _kind(key: str, line: str, *, in_log: bool = True, personal: bool = False) -> Kind:
    kind = register_revision(key, Counter, f"log/counter.html#{line}", in_log=in_log)
    kind.personal = personal
    return kind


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


CREATED = _kind("counter.created", "created", in_log=False)
CHANGED = _kind("counter.changed", "changed", in_log=False)
DELETED = _kind("counter.deleted", "deleted", in_log=False)
ERASED = _kind("counter.erased", "erased")
REOPENED = _kind("counter.reopened", "reopened")
REVEALED = _kind("trigger.revealed", "revealed")
REVEALED.project = _revealed

# A player's mark on their own character's counter can set off all three, and they can undo it whole.
MARKED = _kind("counter.marked", "marked", personal=True)
FIRED = _kind("trigger.fired", "fired", personal=True)
CLOSED = _kind("counter.closed", "closed", personal=True)

PRESET_SAVED = register_revision("preset.saved", Preset)
PRESET_DELETED = register_revision("preset.deleted", Preset)
