"""Keeping a thread in order. All of it can be undone: see journal.undo."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.kinds import Kind
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action, record
from characters.access import characters_for
from journal import access, events
from journal.actions.bookmarks import following
from journal.actions.posts import ROOM
from journal.models import Post, Thread
from rules.inputs import within
from rules.refusals import Invalid, Refused
from scenes.access import visible
from scenes.models import Scene


@action
def change_thread(
    member: Member,
    scene_id: int,
    *,
    locked: bool | None = None,
    characters: Sequence[int] | None = None,
    private: bool | None = None,
) -> Thread:
    """What is left out stays as it is. No characters means no limit."""
    thread = access.thread_of(visible(member, Scene, scene_id))
    require_gm(member)
    cast = thread.cast if characters is None else _keys(member, characters)
    private = thread.private and bool(cast) if private is None else private
    if private and not cast:
        raise Invalid(_("Choose the characters whose players may read it."), field="private")
    locked = thread.locked if locked is None else locked
    revise(member, thread, events.THREAD_CHANGED, locked=locked, cast=cast, private=private)
    return thread


@action
def move_post(member: Member, post_id: int, scene: int | None = None, room: str | None = None) -> Post:
    """It takes its place there by when it was written."""
    post = access.visible_post(member, post_id)
    require_gm(member)
    with within("room"):
        room = post.room if room is None else ROOM.clean(room)
    target = post.scene if scene is None else visible(member, Scene, scene)
    if (target, room) != (post.scene, post.room):
        was, now = [post.scene.key, post.room], [target.key, room]
        _alter(member, post, events.POST_MOVED, {"before": was, "after": now}, scene=target, room=room)
    return post


@action
def reveal_post(member: Member, post_id: int) -> Post:
    """Revealing a character does not reveal what it said while hidden. This does, for one post."""
    post = access.visible_post(member, post_id)
    require_gm(member)
    if post.character and post.character.hidden:
        raise Refused(_("Reveal its character first."), code="still_hidden")
    if post.veiled:
        _alter(member, post, events.POST_REVEALED, {}, veiled=False)
    return post


@action
def remove_post(member: Member, post_id: int) -> None:
    _alter(member, access.changeable(member, post_id), events.POST_REMOVED, {}, removed=True)


def _alter(member: Member, post: Post, kind: Kind, secret: dict[str, Any], **values: Any) -> None:
    """Whoever could see the post is noted, so that their page follows even if it leaves their sight."""
    witnesses = access.readers_of(post)
    with following(post):
        for field, value in values.items():
            setattr(post, field, value)
        post.save(update_fields=values)
    record(member, kind, post.key, {}, secret | {"witnesses": witnesses})


def _keys(member: Member, ids: Sequence[int]) -> list[str]:
    keys = [each.key for each in characters_for(member) if each.pk in ids]
    if len(keys) != len(set(ids)):
        raise Invalid(_("Choose one of the listed values."), field="characters")
    return keys
