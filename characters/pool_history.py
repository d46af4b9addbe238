"""Reads the ledger of a character's pool from the log."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.events import SESSION_STARTED
from characters import events
from characters.models import Character
from rules.play.effects import PAYOUT, REFILL, REFRESH
from rules.play.ledger import Ledger, Step
from rules.refreshes import RESET, Refresh


def session_refresh(character: Character, pool: str) -> Refresh | None:
    campaign = character.campaign
    return campaign.rules.refresh(campaign.options, character.sheet, pool) if character.is_pc else None


class PoolHistory(Ledger):
    def __init__(self, character: Character, pool: str) -> None:
        super().__init__(_steps(character, pool))


def _steps(character: Character, pool: str) -> Iterator[Step]:
    moved = Q(kind=events.POOL_ADJUSTED.key, subject=character.key, public__field=pool)
    log = character.campaign.events.filter(moved | Q(kind=SESSION_STARTED.key)).order_by("number")
    rows = list(log.values_list("number", "group", "kind", "public", "undone", "undoing"))
    starts = (
        told["current"] - told["by"] for _, _, kind, told, *_ in rows if kind == events.POOL_ADJUSTED.key
    )
    held, usual = next(starts, character.sheet[pool]), session_refresh(character, pool)
    yield Step(by=held)
    for number, group, kind, told, undone, undoing in rows:
        if kind == SESSION_STARTED.key:
            # A pool that needed no refresh has no event for it. One that the GM unticked was not refreshed.
            if usual and usual.of(held) == held and not (undone or undoing):
                yield Step(number, group, refresh=usual)
            continue
        before = told["current"] - told["by"]
        if before != held:  # a pool that follows its maximum moves without an event
            yield Step(by=before - held)
        held = told["current"]
        if let_go := told.get("let_go"):
            yield Step(by=let_go, stopped_at=held)
        if undone or undoing:
            continue
        if told.get("reason") in (REFRESH, REFILL):
            way = told.get("way", usual.way if usual else RESET)
            yield Step(number, group, refresh=Refresh.that_made(way, before, held))
        elif refund := told.get("refund"):
            yield Step(number, group, -refund["paid_anew"], refund["points"])
        else:
            yield Step(number, group, told["by"], is_payout=told.get("reason") == PAYOUT)
