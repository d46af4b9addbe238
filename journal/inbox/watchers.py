"""Works out what each open page is told of its inbox. Runs in a thread, with the ORM."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Self

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from uvicorn._types import WebSocketScope

from accounts.models import Topic
from campaigns.live.handshake import Caller, caller_of
from campaigns.live.sockets import Batches
from campaigns.models import Member
from core.prepared import among, prepared
from journal.inbox.gathering import in_order, inboxes_of, with_signs
from journal.inbox.items import Item
from journal.inbox.outdating import ALL, OF_PLAY, OF_POSTS, outdated

Moved = Mapping[int, Set[Topic]]  # by campaign, what to look at again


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
    moves = {pk: outdated(pk, cursors.get(pk, 0)) for pk in campaigns}
    moved = {pk: topics for pk, (topics, _last) in moves.items() if topics}
    changed = _update(watchers, moved, stale) if moved or stale else []
    cursors.update((pk, last) for pk, (_topics, last) in moves.items())
    return changed


def _update(watchers: list[Watcher], moved: Moved, stale: list[Watcher]) -> list[Watcher]:
    shut_out = [each for each in stale if each.caller.identify() != each.caller.user]
    by_language = defaultdict(list)
    for watcher in watchers:
        if watcher.message is not None and watcher not in shut_out:
            by_language[watcher.language].append(watcher)
    fresh: dict[Watcher, tuple[list[Item], str | None]] = {each: ([], None) for each in shut_out}
    for language, readers in by_language.items():
        with translation.override(language):
            for watcher, items in _inboxes(readers, moved, stale):
                fresh[watcher] = items, _message(watcher, items)
    changed = [watcher for watcher, (_items, message) in fresh.items() if message != watcher.message]
    for watcher, state in fresh.items():
        watcher.items, watcher.message = state
    return changed


def _inboxes(
    watchers: list[Watcher], moved: Moved, stale: list[Watcher]
) -> Iterator[tuple[Watcher, list[Item]]]:
    everyone = {each.user_id for each in watchers}
    wholly = {each.user_id for each in stale} & everyone
    due: dict[Member, Set[Topic]] = dict.fromkeys(_of_users(list(wholly)), ALL) if wholly else {}
    for member in _in_campaigns(list(moved)) if moved else ():
        if member.user_id in everyone:
            due.setdefault(member, moved[member.campaign_id])
    in_play, reading = ([each for each in due if due[each] & topics] for topics in (OF_PLAY, OF_POSTS))
    found: dict[int | None, list[Item]] = defaultdict(list)
    for member, items in inboxes_of(in_play, reading).items():
        found[member.user_id] += items
    for watcher in watchers:
        user_id = watcher.user_id
        earlier = [] if user_id in wholly else watcher.items
        kept = [each for each in earlier if each.topic not in moved.get(each.campaign.pk, ())]
        # One that has just come must first hear of all its campaigns.
        if watcher in stale or (watcher.message and (user_id in found or kept != watcher.items)):
            yield watcher, in_order(kept + found.get(user_id, []))


@prepared
def _of_users(user_ids: list[int]) -> QuerySet[Any]:
    return with_signs(Member.objects.filter(user__in=among(user_ids)))


@prepared
def _in_campaigns(campaign_ids: list[int]) -> QuerySet[Any]:
    return with_signs(Member.objects.filter(campaign__in=among(campaign_ids)))


def _message(watcher: Watcher, items: list[Item]) -> str:
    news: dict[str, object] = {"count": len(items)}
    if watcher.wants_list:
        news["list"] = render_to_string("inbox/list.html", {"items": items})
    return json.dumps(news, ensure_ascii=False)
