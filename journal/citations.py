"""Rolls that posts point at. Each is named by an event's number: a typed roll's, or an exchange's first."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.kinds import Data
from campaigns.log import BATCH, Entry, Reading, events_of
from campaigns.models import Event, Member
from rules.refusals import Invalid, NotFound, Words
from scenes.events import EXCHANGE_ANSWERED, EXCHANGE_STARTED, ROLLED, exchanges
from scenes.visible import VisibleExchange, find_exchange

RECENT = 12
LOOK_BACK = 10 * BATCH  # events


@dataclass(frozen=True)
class Citation:
    """A roll as one member may know it."""

    member: Member
    entry: Entry
    move_label: Words = ""  # of an exchange, in the game as it was then

    @property
    def number(self) -> int:
        return self.entry.event.number

    @property
    def roll(self) -> int | None:
        return self.entry.data.get("id") if self.entry.kind is ROLLED else None

    @property
    def exchange(self) -> int | None:
        return self.entry.data.get("exchange")

    @property
    def label(self) -> str:
        """Who tried what. It stands in the story, so it never says how the dice fell."""
        data = self.entry.data
        if self.exchange:
            traits = [roll["trait_label"] for roll in data["rolls"] if roll.get("trait_label")]
            what = data["note"] or next(iter(traits), self.move_label)
            return f"{data['title']}: {what}"
        name = data["character"]["name"] if data["character"] else self.entry.event.actor.name
        return f"{name}: {data['note']}" if data["note"] else _("A roll by %s") % name

    @cached_property
    def visible_exchange(self) -> VisibleExchange | None:
        """An exchange as it stands now, with whatever was spent or overruled after it was cited."""
        return find_exchange(self.member, self.exchange) if self.exchange else None

    @property
    def calculation(self) -> Data:
        return self.visible_exchange.summary() if self.visible_exchange else self.entry.data


def citations(member: Member, numbers: Collection[int]) -> dict[int, Citation]:
    """Those of them that the member may see."""
    return _seen(member, _citable(member).filter(number__in=numbers))


def citation(member: Member, number: int) -> Citation:
    if found := citations(member, [number]).get(number):
        return found
    raise NotFound


def recent(member: Member) -> list[Citation]:
    """The newest first."""
    lately = _citable(member).filter(number__gt=member.campaign.last_event - LOOK_BACK, undone=False)
    rolled = member.campaign.exchanges.filter(
        rolled=True, last_event__gt=member.campaign.last_event - LOOK_BACK
    )
    with_dice = Q(kind=ROLLED.key) | Q(public__exchange__in=list(rolled.values_list("key", flat=True)))
    events = list(lately.filter(with_dice).order_by("-number")[:BATCH])
    found: list[Citation] = []
    # A few at a time: reporting an exchange is not cheap, and most members see the first few.
    for start in range(0, len(events), RECENT):
        found += _seen(member, events[start : start + RECENT]).values()
        if len(found) >= RECENT:
            break
    return found[:RECENT]


def checked(member: Member, numbers: Sequence[int]) -> list[int]:
    """As a post stores them. Any step of an exchange stands for the whole of it."""
    if not numbers:
        return []
    log = events_of(member.campaign)
    steps = log.filter(number__in=numbers, kind=EXCHANGE_ANSWERED.key)
    keys = {step.number: step.public["exchange"] for step in steps}
    starts = log.filter(
        kind=EXCHANGE_STARTED.key, group__in=steps.values("group"), public__exchange__in=keys.values()
    )
    first = {start.public["exchange"]: start.number for start in starts}
    wanted = {first.get(keys.get(number), number) for number in numbers}
    if citations(member, wanted).keys() != wanted:
        raise Invalid(_("Only a roll that you can see can be cited."), code="no_such_roll")
    return sorted(wanted)


def _citable(member: Member) -> QuerySet[Event]:
    return events_of(member.campaign).filter(Q(kind=EXCHANGE_STARTED.key) | Q(kind=ROLLED.key, roll__move=""))


def _seen(member: Member, events: Iterable[Event]) -> dict[int, Citation]:
    reading = Reading(member.campaign, list(events))
    return {
        entry.event.number: Citation(member, entry, _move_label(entry.event, reading))
        for entry in reading.entries(member)
    }


def _move_label(event: Event, reading: Reading) -> Words:
    key = event.public.get("exchange")
    return reading.load(exchanges)[key].move_class.label if key else ""
