"""Bookmarks are one member's own, so they take no lock on the campaign and leave nothing in the log."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.actions import recheck_inbox
from campaigns.access import members_of
from campaigns.models import Member
from journal import access
from journal.models import Bookmark, Post, addressed_to
from journal.unread import bookmarks_of


@transaction.atomic
def mark_read(
    member: Member, scene_id: int, room: str, up_to: int | None = None, numbers: Collection[int] | None = None
) -> int:
    """The posts up to a number, those with certain numbers, or else all. A bookmark never moves back."""
    bookmark = _held(member, access.readable(member, scene_id).pk, room)
    read = Post.objects.visible_to(member).filter(bookmark.unread)
    if up_to is not None:
        read = read.filter(number__lte=up_to)
    if numbers is not None:
        read = read.filter(number__in=numbers)
    if found := set(read.values_list("number", flat=True)):
        _pass(member, bookmark, found)
        if member.user_id:
            recheck_inbox(member.user_id)
    return bookmark.number


@contextmanager
def following(post: Post) -> Iterator[None]:
    """Around a change to a saved post. Whoever had read it still has, unless it newly names them."""
    members = list(members_of(post.campaign).exclude(pk=post.author_id))
    this = Post.objects.filter(pk=post.pk)

    def addressed() -> set[Member]:
        return {each for each in members if this.filter(addressed_to(each)).exists()}

    had_read = {each for each in members if this.meant_for(each).exists() and _has_read(each, post)}
    named = addressed()
    yield
    had_read -= addressed() - named
    for each in members:
        if this.meant_for(each).exists() and _has_read(each, post) != (each in had_read):
            bookmark = _held(each, post.scene_id, post.room)
            if each in had_read:
                _pass(each, bookmark, {post.number})
            else:
                _skip(bookmark, [*bookmark.skipped, post.number])


def _has_read(member: Member, post: Post) -> bool:
    return bookmarks_of(member, post.scene)[post.room].has_read(post.number)


def _held(member: Member, scene_id: int, room: str) -> Bookmark:
    return Bookmark.objects.select_for_update().get_or_create(member=member, scene_id=scene_id, room=room)[0]


def _pass(member: Member, bookmark: Bookmark, read: set[int]) -> None:
    """What else it passes stays unread, also what the member cannot see yet."""
    others = Post.objects.heard_by(member).exclude(author=member.pk).filter(bookmark.unread)
    bookmark.number = max(bookmark.number, *read)
    passed = others.filter(number__lte=bookmark.number).values_list("number", flat=True)
    _skip(bookmark, set(passed) - read)


def _skip(bookmark: Bookmark, numbers: Iterable[int]) -> None:
    bookmark.skipped = sorted(numbers)
    bookmark.save()
