from dataclasses import replace

from django.db.models import QuerySet

from campaigns.log import Data, Entry, Kind, Reading, register
from campaigns.models import Event, Member
from campaigns.revisions import register_revision
from characters.voices import voiced
from core.prepared import among, prepared
from rules.sheets import Sight
from scenes.in_play import InPlay
from scenes.models import Aspect, Conflict, Exchange, Place, Roll, Scene
from scenes.visible import VisibleExchange


def rolls(reading: Reading) -> dict[int, Roll]:
    return {roll.event_id: roll for roll in _rolls_of([event.pk for event in reading.events])}


@prepared
def _rolls_of(event_ids: list[int]) -> QuerySet[Roll]:
    return Roll.objects.filter(event__in=among(event_ids))


def exchanges(reading: Reading) -> dict[str, Exchange]:
    keys = {event.public["exchange"] for event in reading.events if "exchange" in event.public}
    return InPlay.of(reading.campaign).exchanges(keys)


def _rolled(event: Event, reading: Reading, sight: Sight) -> Data:
    roll, system = reading.load(rolls)[event.pk], reading.campaign.rules
    outcome = roll.outcome
    told = outcome.told(system.term, in_full=sight >= Sight.SHEET)
    total_name = system.total_name(outcome.total) if roll.move else ""
    return told | {"id": roll.pk, "move": roll.move, "note": roll.note, "total_name": total_name}


def _is_plain(event: Event, reading: Reading) -> bool:
    """A move's dice are on its exchange's card."""
    return not reading.load(rolls)[event.pk].move


def _stepped(event: Event, member: Member, reading: Reading) -> Data | None:
    """The exchange as it stood after this step."""
    visible_exchange = VisibleExchange(
        member, reading.load(exchanges)[event.public["exchange"]], event.secret["state"]
    )
    return visible_exchange.summary() | {"step": event.public["step"]} if visible_exchange.is_seen else None


def _is_latest(event: Event, reading: Reading) -> bool:
    """An exchange has one card in the log, which follows its latest step."""
    return event.number == reading.load(exchanges)[event.public["exchange"]].last_event


def _as_card(entry: Entry, member: Member, reading: Reading) -> Entry:
    exchange = reading.load(exchanges)[entry.event.public["exchange"]]
    return replace(
        entry,
        line_id=f"exchange-{exchange.pk}",
        data=entry.data | {"visible_exchange": VisibleExchange(member, exchange)},
    )


def _title(entry: Entry) -> str:
    return str(entry.data["title"])


def _step(key: str) -> Kind:
    return register(key, _stepped, CARD, has_line=_is_latest, as_line=_as_card, title=_title)


CARD = "log/exchange.html"

ROLLED = register("dice.rolled", voiced(_rolled), "log/roll.html", has_line=_is_plain)
EXCHANGE_STARTED = _step("exchange.started")
EXCHANGE_ANSWERED = _step("exchange.answered")

LINES = "log/scene.html#"

SCENE_CREATED = register_revision("scene.created", Scene, LINES + "changed", in_log=False)
SCENE_CHANGED = register_revision("scene.changed", Scene, LINES + "changed", in_log=False)
SCENE_DELETED = register_revision("scene.deleted", Scene, LINES + "deleted", in_log=False)
SCENE_OPENED = register_revision("scene.opened", Scene, LINES + "opened")
SCENE_ENDED = register_revision("scene.ended", Scene, LINES + "ended")
GM_POOL_ADJUSTED = register_revision("scene.gm_pool_adjusted", Scene, LINES + "gm-pool")
PICTURE_CHANGED = register_revision("scene.picture_changed", Scene)
PICTURE_CHANGED.reverse = None  # the old picture is not kept
PLACE_CHANGED = register_revision("scene.cast_changed", Place, LINES + "cast", in_log=False, lenient=True)

ASPECT_PLACED = register_revision("aspect.placed", Aspect, LINES + "placed")
ASPECT_REVEALED = register_revision("aspect.revealed", Aspect, LINES + "revealed")
ASPECT_CHANGED = register_revision("aspect.changed", Aspect, LINES + "aspect", in_log=False)
ASPECT_REMOVED = register_revision("aspect.removed", Aspect, LINES + "removed")

CONFLICT_STARTED = register_revision("conflict.started", Conflict, LINES + "conflict-started")
CONFLICT_CHANGED = register_revision("conflict.changed", Conflict, LINES + "conflict-changed", in_log=False)
TURN_ENDED = register_revision("conflict.turn_ended", Conflict, LINES + "turn", in_log=False, lenient=True)
TURN_PASSED = register_revision(
    "conflict.turn_passed", Conflict, LINES + "passed", in_log=False, lenient=True
)
ROUND_STARTED = register_revision("conflict.round_started", Conflict, LINES + "round")
CONFLICT_ENDED = register_revision("conflict.ended", Conflict, LINES + "conflict-ended")
