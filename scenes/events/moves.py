"""Dice, and the steps of exchanges."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from django.db.models import Q, QuerySet
from django.utils.translation import get_language
from msgspec import Meta

from campaigns.beats import Beat
from campaigns.changes import EVERYTHING, Changes
from campaigns.games import last_known_term
from campaigns.kinds import Data, InChronicle, Kind, Payload, register, strike_out
from campaigns.log import Entry, Reading
from campaigns.models import Campaign, Event, Member
from characters.models import Character
from characters.voices import voiced, voiced_payload, with_speaker
from core.prepared import among, prepared
from core.shapes import Object, at_least, exactly, key_of
from rules.sheets import Sight
from scenes.in_play import InPlay
from scenes.models import Exchange, Roll
from scenes.visible import VisibleExchange, as_it_stands

CARD = "log/exchange.html"


def rolls(reading: Reading) -> dict[int, Roll]:
    return {roll.event_id: roll for roll in _rolls_of([event.pk for event in reading.events])}


@prepared
def _rolls_of(event_ids: list[int]) -> QuerySet[Roll]:
    return Roll.objects.filter(event__in=among(event_ids))


def _rolled(event: Event, reading: Reading, sight: Sight) -> Data:
    needed = max(Sight.SHEET, reading.load(rolls)[event.pk].result.get("sight", 0))
    return reading.load(_roll_told, event.pk, sight >= needed, get_language())


def _roll_told(event_id: int, in_full: bool, _language: str, reading: Reading) -> Data:
    """The same for all who read it in one language, and as fully."""
    roll, system = reading.load(rolls)[event_id], reading.campaign.rules
    outcome = roll.outcome
    told = outcome.told(partial(last_known_term, reading.campaign), in_full=in_full)
    total_name = system.total_name(outcome.total) if roll.move else ""
    return told | {"id": roll.pk, "move": roll.move, "note": roll.note, "total_name": total_name}


def _is_plain(event: Event, reading: Reading) -> bool:
    """A move's dice are on its exchange's card."""
    return not reading.load(rolls)[event.pk].move


ROLLED = register(
    "dice.rolled",
    description="`character` or null, `id`, `hidden`, `note`, `move`, `trait`, `trait_label`, `total`, "
    "`total_name`, `entered`, `modifiers`, and for a repeated roll `totals`. Unless you see only the "
    "character's face, or may not see a value that was used, also `expression`, `dice`, `dice_total`, "
    "`throws`, `set_aside` (dice that were rolled again), every one of the modifiers, and for brackets or "
    "products `layout` (signs, numbers and the index of each throw, as written), and "
    "`typed` where it named numbers of a sheet",
    payload=voiced_payload({}),
    project=voiced(_rolled),
    template="log/roll.html",
    has_line=_is_plain,
    as_line=with_speaker,
    reverse=strike_out,
    changes=Changes.ROLLS,
)


def exchanges(reading: Reading) -> dict[str, Exchange]:
    keys = {event.public["exchange"] for event in reading.events if "exchange" in event.public}
    at_hand = reading.at_hand(Exchange)
    return at_hand if at_hand and keys <= at_hand.keys() else InPlay.of(reading.campaign).exchanges(keys)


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
    visible_exchange = as_it_stands(member, exchange)
    return replace(
        entry,
        line_id=f"exchange-{exchange.pk}",
        data=entry.data | {"visible_exchange": visible_exchange, "speaker": visible_exchange.token},
    )


def _title(entry: Entry) -> str:
    return str(entry.data["title"])


def _call_off(member: Member, event: Event) -> None:
    member.campaign.exchanges.filter(key=event.public["exchange"]).update(undone=True, waiting=False)


def _last_steps_of_advances(campaign: Campaign) -> Q:
    advances = [move.key for move in campaign.rules.moves if move.advances]
    settled = campaign.exchanges.filter(move__in=advances, waiting=False, undone=False)
    return Q(number__in=settled.values("last_event"))


def _advancement(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    if entry.data["verdict"] != "refused":
        yield Beat.of(
            entry, "advancement", entry.data["title"], "; ".join(entry.data["lines"]), icon="trending-up"
        )


def _step_changes(event: Event, reading: Reading) -> Changes:
    """A later step can take back what an earlier one did, and no event tells of that."""
    is_later = event.public["step"] > 1
    return EVERYTHING if is_later and _undone_in(event.campaign_id, event.group) else Changes.EXCHANGES


@prepared
def _undone_in(campaign_id: int, group: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, group=group, undone=True).only("pk")[:1]


def _step(key: str) -> Kind:
    return register(
        key,
        description="`exchange` (its id), `move`, `step`, `note`, and its report after that step: `title`, "
        "`quote`, `lines`, `rolls`, `verdict`, `verdict_label`, `tone`, `flags`, `facts`. Fetch the "
        "exchange for its prompts",
        payload=Payload(
            Character,
            at_least({"exchange": key_of(Exchange), "step": int, "prompt": str}),
            exactly({"state": Annotated[Object, Meta(min_length=1)]}),
        ),
        project=_stepped,
        template=CARD,
        has_line=_is_latest,
        as_line=_as_card,
        title=_title,
        reverse=_call_off,
        changes=_step_changes,
        chronicle=InChronicle(_advancement, only=_last_steps_of_advances),
    )


EXCHANGE_STARTED = _step("exchange.started")
EXCHANGE_ANSWERED = _step("exchange.answered")
