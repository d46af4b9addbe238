"""One room of a scene, open at some place, as one member reads it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.models import Member
from characters.models import Character
from journal import access, paging, showing
from journal.composer import Composer
from journal.models import Bookmark, Post, Room
from journal.unread import by_others
from scenes.models import Scene

MOST_COUNTED = 99


@dataclass(frozen=True)
class Tab:
    room: Room
    read: int  # the bookmark
    unread: list[int]  # the numbers of the first unread posts

    @property
    def count(self) -> str:
        return f"{MOST_COUNTED}+" if len(self.unread) > MOST_COUNTED else str(len(self.unread))


class ThreadPage:
    """`place` may hold `from` and `size`, `before`, `at` or `latest`. Else it is the first unread."""

    def __init__(self, viewer: Member, scene: Scene, room: str, place: Mapping[str, int]) -> None:
        self.viewer = viewer
        self.scene = scene
        self.room = room
        self.place = place
        self.thread = access.thread_of(scene)

    @cached_property
    def tabs(self) -> dict[str, Tab]:
        if self.viewer.preview:  # how far someone has read is their own affair
            return {room: Tab(room, self.viewer.campaign.last_event, []) for room in Room}
        read = dict(
            Bookmark.objects.filter(member=self.viewer, scene=self.scene).values_list("room", "number")
        )
        return {room: self._tab(room, read.get(room, 0)) for room in Room}

    def _tab(self, room: Room, read: int) -> Tab:
        unread = (
            by_others(self.viewer).filter(scene=self.scene, room=room, number__gt=read).order_by("number")
        )
        return Tab(room, read, list(unread.values_list("number", flat=True)[: MOST_COUNTED + 1]))

    @property
    def tab(self) -> Tab:
        return self.tabs[self.room]

    @property
    def first_unread(self) -> int | None:
        return next(iter(self.tab.unread), None)

    @property
    def marked_from(self) -> int:
        """An open page names the bookmark that it started with, so that its marks stay while it is read."""
        return self.place.get("read", self.tab.read)

    @cached_property
    def window(self) -> paging.Window:
        posts = Post.objects.visible_to(self.viewer).filter(scene=self.scene, room=self.room).defer("text")
        place, end = self.place, self.viewer.campaign.last_event + 1
        if "from" in place:
            return paging.starting(posts, place["from"], place.get("size", paging.PAGE))
        if "before" in place:
            return paging.ending_before(posts, place["before"])
        return paging.around(posts, end if "latest" in place else place.get("at", self.first_unread or end))

    @property
    def skips_unread(self) -> bool:
        """Reading this stretch must then not move the bookmark past them."""
        return bool(self.first_unread and self.window.earlier and self.first_unread < self.window.earlier)

    @cached_property
    def posts(self) -> list[showing.Shown]:
        return showing.show(self.viewer, self.thread, self.window.posts)

    @property
    def cast(self) -> list[Character]:
        return showing.cast_of(self.viewer, self.thread)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.viewer, self.thread, self.room)
