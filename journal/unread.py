"""What members have not read yet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, Max, Min, OuterRef, Q, QuerySet, Subquery, Value
from django.urls import reverse

from campaigns.models import Member
from core.prepared import among, prepared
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
    latest: int  # the number of the newest


def by_others(member: Member) -> PostQuerySet:
    return Post.objects.visible_to(member).exclude(author=member.pk)


def bookmarks_of(member: Member, scene: Scene) -> dict[str, Bookmark]:
    """One for each room, unsaved where they have read nothing."""
    saved = {each.room: each for each in Bookmark.objects.filter(member=member, scene=scene)}
    return {room: saved.get(room) or Bookmark(scene=scene, room=room) for room in Room.values}


def unread_for(members: Sequence[Member]) -> list[Unread]:
    """Oldest news first. At most two queries, however many members and posts there are."""
    by_id = {each.pk: each for each in members}
    as_read = _scenes_as_read(list(by_id))
    scenes = {scene.pk: scene for scene in as_read}
    counts = [
        by_others(by_id[reader])
        .filter(beyond)
        .values("scene")
        .annotate(
            reader=Value(reader),
            count=Count("pk"),
            addressed=Count("pk", filter=addressed_to(by_id[reader])),
            first=Min("pk"),
            latest=Max("number"),
        )
        .values_list("reader", "scene", "count", "addressed", "first", "latest")
        for reader, beyond in _beyond_bookmarks(as_read).items()
    ]
    rows = counts[0].union(*counts[1:], all=True) if counts else []
    unread = [
        Unread(by_id[reader], scenes[scene], count, addressed, reverse("post", args=[first]), latest)
        for reader, scene, count, addressed, first, latest in rows
    ]
    return sorted(unread, key=lambda each: each.latest)


@prepared
def _scenes_as_read(member_ids: list[int]) -> QuerySet[Scene]:
    """Each scene once for each reader, with every room's newest post and the reader's bookmark there."""
    posts = Post.objects.filter(scene=OuterRef("pk")).order_by("-number").values("number")
    marks = Bookmark.objects.filter(scene=OuterRef("pk"), member=OuterRef("reader"))
    scenes = Scene.objects.filter(campaign__members__in=among(member_ids), gone=False)
    return scenes.annotate(reader=F("campaign__members")).annotate(
        **{f"newest_{room}": Subquery(posts.filter(room=room)[:1]) for room in Room.values},
        **{f"read_{room}": Subquery(marks.filter(room=room).values("number")) for room in Room.values},
        **{f"skipped_{room}": Subquery(marks.filter(room=room).values("skipped")) for room in Room.values},
    )


def _beyond_bookmarks(rows: Sequence[Scene]) -> dict[int, Q]:
    """By reader, the ranges of the index worth counting: what has been read is never scanned."""
    beyond: dict[int, Q] = defaultdict(Q)
    for row in map(vars, rows):
        for room in Room.values:
            read, skipped = row[f"read_{room}"] or 0, row[f"skipped_{room}"] or []
            if skipped or (row[f"newest_{room}"] or 0) > read:
                beyond[row["reader"]] |= Bookmark(
                    scene_id=row["id"], room=room, number=read, skipped=skipped
                ).unread
    return beyond
