"""What members have not read yet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Min, OuterRef, Q, Subquery, Value
from django.urls import reverse

from campaigns.models import Member
from journal.models import Bookmark, Post, PostQuerySet, Room, addressed_to
from scenes.models import Scene


@dataclass(frozen=True)
class Unread:
    """The posts by others in one scene, in both its rooms, that a member may see and has not read."""

    member: Member
    scene: Scene
    count: int
    mentions: int  # how many of them mention the member or are whispered to them
    url: str  # of the first
    latest: int  # the number of the newest, which only rises


def by_others(member: Member) -> PostQuerySet:
    return Post.objects.visible_to(member).exclude(author=member.pk)


def unread_for(seats: Sequence[Member]) -> list[Unread]:
    """Oldest news first. At most three queries, however many seats and posts there are."""
    scenes = _scenes_with_newest(seats)
    counts = [
        by_others(seats[index])
        .filter(beyond)
        .values("scene")
        .annotate(
            seat=Value(index),
            count=Count("pk"),
            addressed=Count("pk", filter=addressed_to(seats[index])),
            first=Min("pk"),
            latest=Max("number"),
        )
        .values_list("seat", "scene", "count", "addressed", "first", "latest")
        for index, beyond in _beyond_bookmarks(seats, scenes).items()
    ]
    rows = counts[0].union(*counts[1:], all=True) if counts else []
    unread = [
        Unread(seats[index], scenes[scene], count, addressed, reverse("post", args=[first]), latest)
        for index, scene, count, addressed, first, latest in rows
    ]
    return sorted(unread, key=lambda each: each.latest)


def _scenes_with_newest(seats: Sequence[Member]) -> dict[int, Scene]:
    posts = Post.objects.filter(scene=OuterRef("pk")).order_by("-number").values("number")
    newest = {f"newest_{room}": Subquery(posts.filter(room=room)[:1]) for room in Room.values}
    scenes = Scene.objects.filter(campaign__in={seat.campaign_id for seat in seats}, gone=False)
    return scenes.annotate(**newest).in_bulk()


def _beyond_bookmarks(seats: Sequence[Member], scenes: dict[int, Scene]) -> dict[int, Q]:
    """By seat, the stretches of the index worth counting: what has been read is never scanned."""
    bookmarks = Bookmark.objects.filter(member__in=[seat.pk for seat in seats])
    read = {(each.member_id, each.scene_id, each.room): each.number for each in bookmarks}
    rooms: dict[int, list[tuple[int, str, int | None]]] = defaultdict(list)
    for scene in scenes.values():
        rooms[scene.campaign_id] += [
            (scene.pk, room, getattr(scene, f"newest_{room}")) for room in Room.values
        ]
    beyond: dict[int, Q] = defaultdict(Q)
    for index, seat in enumerate(seats):
        for scene_id, room, newest in rooms[seat.campaign_id]:
            if (newest or 0) > (number := read.get((seat.pk, scene_id, room), 0)):
                beyond[index] |= Q(scene=scene_id, room=room, number__gt=number)
    return beyond
