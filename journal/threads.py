"""One room of a scene, open at some place, as one member reads it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.models import Member
from characters.models import Character
from journal import access, paging, visible
from journal.composer import Composer
from journal.models import Bookmark, Post, Room
from journal.unread import bookmarks_of, by_others
from scenes.models import Scene

MOST_COUNTED = 99


@dataclass(frozen=True)
class Tab:
    room: Room
    read: int  # the bookmark
    unread: list[int]  # the numbers of the first unread posts
    skipped: Collection[int] = ()  # those before the bookmark

    @property
    def count(self) -> str:
        return f"{MOST_COUNTED}+" if len(self.unread) > MOST_COUNTED else str(len(self.unread))


class ThreadPage:
    """`place` may hold `from` and `size`, `before`, `at` or `latest`. Else it is the first unread.

    An open page names the posts that it has marked as `new`, so that its marks stay while it is read.
    Its socket also gives the last event that it `opened_at`, since posts that came later are marked too.
    """

    def __init__(
        self,
        viewer: Member,
        scene: Scene,
        room: str,
        place: Mapping[str, int],
        new: Collection[int] = (),
        opened_at: int | None = None,
    ) -> None:
        self.viewer = viewer
        self.scene = scene
        self.room = room
        self.place = place
        self.new = new
        self.opened_at = opened_at
        self.thread = access.thread_of(scene)

    @cached_property
    def tabs(self) -> dict[str, Tab]:
        if self.viewer.preview:  # how far someone has read is their own affair
            return {room: Tab(room, self.viewer.campaign.last_event, []) for room in Room}
        bookmarks = bookmarks_of(self.viewer, self.scene)
        return {room: self._tab(room, bookmarks[room]) for room in Room}

    def _tab(self, room: Room, bookmark: Bookmark) -> Tab:
        unread = by_others(self.viewer).filter(bookmark.unread).order_by("number")
        first = list(unread.values_list("number", flat=True)[: MOST_COUNTED + 1])
        return Tab(room, bookmark.number, first, bookmark.skipped)

    @property
    def tab(self) -> Tab:
        return self.tabs[self.room]

    @property
    def first_unread(self) -> int | None:
        return next(iter(self.tab.unread), None)

    @property
    def marked_from(self) -> int:
        """Every later post is marked as new. `place` may name an earlier bookmark, as `read`."""
        return self.place.get("read", self.tab.read)

    @cached_property
    def unread(self) -> set[int]:
        """The numbers of the unread posts in this window."""
        others = [post.number for post in self.window.posts if post.author_id != self.viewer.pk]
        return {number for number in others if number > self.marked_from or number in self.tab.skipped}

    @cached_property
    def marked(self) -> set[int]:
        """The numbers of the posts that are shown as new."""
        since = (
            self.viewer.campaign.last_event
            if self.opened_at is None or self.viewer.preview
            else self.opened_at
        )
        arrived = (
            post for post in self.window.posts if post.number > since and post.author_id != self.viewer.pk
        )
        return {*self.unread, *self.new, *(post.number for post in arrived)}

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
        return bool(self.first_unread and self.window.earlier and self.first_unread < self.window.earlier)

    @cached_property
    def posts(self) -> list[visible.VisiblePost]:
        return visible.visible_posts(self.viewer, self.thread, self.window.posts)

    @property
    def cast(self) -> list[Character]:
        return visible.cast_of(self.viewer, self.thread)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.viewer, self.thread, self.room)
