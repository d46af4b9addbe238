"""Unread posts. Only their number and their scene are told, never their words."""

from collections.abc import Iterator

from django.db.models import Exists, Max, Min, OuterRef
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.models import Topic
from journal.inbox.items import Item
from journal.models import Bookmark, PostQuerySet, addressed_to
from journal.unread import Unread, by_others


def unread_items(unread: Unread) -> Iterator[Item]:
    """Each post is counted once: as being for the member, or else as new."""
    campaign, scene, latest = unread.member.campaign, unread.scene, unread.latest
    if count := unread.mentions:
        addressed = addressed_to(unread.member)
        found = _posts(unread).aggregate(
            first=Min("pk", filter=addressed),
            last=Max("number", filter=addressed, default=0),
            last_other=Max("number", filter=~addressed, default=0),
        )
        latest = found["last_other"]
        if found["first"]:  # unless they have been read this very moment
            label = ngettext("%(count)s post for you", "%(count)s posts for you", count) % {"count": count}
            path = reverse("post", args=[found["first"]])
            yield Item(campaign, Topic.MENTION, str(scene.pk), label, scene.name, path, found["last"])
    if count := unread.count - unread.mentions:
        label = ngettext("%(count)s new post", "%(count)s new posts", count) % {"count": count}
        yield Item(campaign, Topic.POSTS, str(scene.pk), label, scene.name, unread.url, latest)


def _posts(unread: Unread) -> PostQuerySet:
    read = Bookmark.objects.filter(
        member=unread.member, scene=unread.scene, room=OuterRef("room"), number__gte=OuterRef("number")
    )
    return by_others(unread.member).filter(~Exists(read), scene=unread.scene)
