"""Works out what each open page is told of its inbox. Runs in a thread, with the ORM."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import translation
from uvicorn._types import WebSocketScope

from campaigns.live.handshake import Caller, caller_of
from campaigns.live.sockets import Batches
from campaigns.models import Campaign, Event, Member
from journal.events import SAID
from journal.inbox.gathering import gather, in_order
from journal.inbox.items import Item
from scenes.events import ROLLED


@dataclass(eq=False)
class Watcher:
    """The socket that every signed-in page keeps, whichever campaign it is in."""

    caller: Caller
    wants_list: bool
    items: list[Item] = field(default_factory=list)
    message: str | None = ""  # the latest, which is all that a slow reader needs; None shuts it out
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    @classmethod
    def admit(cls, scope: WebSocketScope) -> Self:
        caller = caller_of(scope, is_page=True)
        return cls(caller, wants_list="list" in caller.query)

    @property
    def user_id(self) -> int:
        return self.caller.user.pk

    @property
    def language(self) -> str:
        return self.caller.language

    async def batches(self) -> Batches:
        while await self.has_news.wait() and self.message is not None:
            self.has_news.clear()
            yield [self.message]


def refresh(
    watchers: list[Watcher], campaigns: list[int], stale: list[Watcher], cursors: dict[int, int]
) -> list[Watcher]:
    """Look at these campaigns for everyone, and at all of theirs for the stale. Give those with news.

    `cursors` holds each campaign's last event at the previous look, and is moved on.
    """
    reached = dict(Campaign.objects.filter(pk__in=campaigns).values_list("pk", "last_event"))
    # One that has been deleted has no events to show for it.
    campaigns = [pk for pk in campaigns if pk not in reached or _has_moved(pk, cursors.get(pk, 0))]
    changed = _update(watchers, campaigns, stale) if campaigns or stale else []
    cursors.update(reached)
    return changed


def _has_moved(campaign_id: int, cursor: int) -> bool:
    """Chat and plain rolls, which are most of an evening, leave nobody waiting."""
    later = Event.objects.filter(campaign=campaign_id, number__gt=cursor)
    return later.exclude(kind__in=[SAID.key, ROLLED.key]).exists()


def _update(watchers: list[Watcher], campaigns: list[int], stale: list[Watcher]) -> list[Watcher]:
    shut_out = [each for each in stale if each.caller.identify() != each.caller.user]
    by_language = defaultdict(list)
    for watcher in watchers:
        if watcher.message is not None and watcher not in shut_out:
            by_language[watcher.language].append(watcher)
    fresh: dict[Watcher, tuple[list[Item], str | None]] = {each: ([], None) for each in shut_out}
    for language, readers in by_language.items():
        with translation.override(language):
            for watcher, items in _inboxes(readers, campaigns, stale):
                fresh[watcher] = items, _message(watcher, items)
    changed = [watcher for watcher, (_items, message) in fresh.items() if message != watcher.message]
    for watcher, state in fresh.items():
        watcher.items, watcher.message = state
    return changed


def _inboxes(
    watchers: list[Watcher], campaigns: list[int], stale: list[Watcher]
) -> Iterator[tuple[Watcher, list[Item]]]:
    everyone = {each.user_id for each in watchers}
    wholly = {each.user_id for each in stale} & everyone
    members = Member.objects.filter(Q(campaign__in=campaigns, user__in=everyone) | Q(user__in=wholly))
    found: dict[int | None, list[Item]] = defaultdict(list)
    for member, items in gather(members).items():
        found[member.user_id] += items
    for watcher in watchers:
        user_id = watcher.user_id
        kept = [] if user_id in wholly else [i for i in watcher.items if i.campaign.pk not in campaigns]
        # One that has just come must first hear of all its campaigns.
        if watcher in stale or (watcher.message and (user_id in found or kept != watcher.items)):
            yield watcher, in_order(kept + found.get(user_id, []))


def _message(watcher: Watcher, items: list[Item]) -> str:
    news: dict[str, object] = {"count": len(items)}
    if watcher.wants_list:
        news["list"] = render_to_string("inbox/list.html", {"items": items})
    return json.dumps(news, ensure_ascii=False)
