"""Unread posts. Only their number and their scene are told, never their words."""

from collections.abc import Iterator

from django.db.models import Exists, Max, Min, OuterRef
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.models import Topic
from journal.inbox.items import Item
from journal.models import Bookmark, addressed_to
from journal.unread import Unread, by_others


def unread_items(unread: Unread) -> Iterator[Item]:
    """Each post is counted once: as being for the member, or else as new."""
    campaign, scene = unread.member.campaign, unread.scene
    if unread.mentions and (mentions := _mentions(unread)):
        label = ngettext("%(count)s post for you", "%(count)s posts for you", unread.mentions)
        label %= {"count": unread.mentions}
        yield Item(campaign, Topic.MENTION, str(scene.pk), label, scene.name, *mentions)
    if count := unread.count - unread.mentions:
        label = ngettext("%(count)s new post", "%(count)s new posts", count) % {"count": count}
        yield Item(campaign, Topic.POSTS, str(scene.pk), label, scene.name, unread.url, unread.latest)


def _mentions(unread: Unread) -> tuple[str, int] | None:
    """The path of the first and the number of the last, unless they have just been read."""
    member = unread.member
    read = Bookmark.objects.filter(
        member=member, scene=unread.scene, room=OuterRef("room"), number__gte=OuterRef("number")
    )
    posts = by_others(member).filter(addressed_to(member), ~Exists(read), scene=unread.scene)
    found = posts.aggregate(first=Min("pk"), last=Max("number"))
    return (reverse("post", args=[found["first"]]), found["last"]) if found["first"] else None
