"""Unread posts. Only their number and their scene are told, never their words."""

from collections.abc import Iterator

from django.db.models import Max, Min, Q
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.models import Topic
from journal import events
from journal.inbox.items import Item
from journal.models import PostQuerySet, addressed_to
from journal.unread import Unread, bookmarks_of, by_others


def unread_items(unread: Unread) -> Iterator[Item]:
    """Each post is counted once: as being for the member, or else as new."""
    campaign, scene, latest = unread.member.campaign, unread.scene, unread.latest
    if count := unread.mentions:
        addressed, posts = addressed_to(unread.member), _posts(unread)
        found = posts.aggregate(
            first=Min("pk", filter=addressed),
            last=Max("number", filter=addressed, default=0),
            last_other=Max("number", filter=~addressed, default=0),
        )
        latest = found["last_other"]
        if found["first"]:  # unless they have been read this very moment
            label = ngettext("%(count)s post for you", "%(count)s posts for you", count) % {"count": count}
            path = reverse("post", args=[found["first"]])
            version = max(found["last"], _last_change(unread, posts.filter(addressed)))
            yield Item(campaign, Topic.MENTION, str(scene.pk), label, scene.name, path, version)
    if count := unread.count - unread.mentions:
        label = ngettext("%(count)s new post", "%(count)s new posts", count) % {"count": count}
        yield Item(campaign, Topic.POSTS, str(scene.pk), label, scene.name, unread.url, latest)


def _posts(unread: Unread) -> PostQuerySet:
    bookmarks = bookmarks_of(unread.member, unread.scene).values()
    return by_others(unread.member).filter(Q(*(each.unread for each in bookmarks), _connector=Q.OR))


def _last_change(unread: Unread, posts: PostQuerySet) -> int:
    """An edit or a reveal can make an old post news, which its own number would not show."""
    kinds = [events.POST_EDITED.key, events.POST_REVEALED.key]
    changes = unread.member.campaign.events.filter(kind__in=kinds, subject__in=posts.values("key"))
    return int(changes.aggregate(last=Max("number", default=0))["last"])
