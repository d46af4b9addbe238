from functools import partial

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.changes import Changes
from campaigns.events import EVERYONE, WITNESSES
from campaigns.kinds import Data, Payload, register
from campaigns.log import Reading, Withdrawn
from campaigns.models import Event, Member
from campaigns.obstacles import alike
from campaigns.revisions import changed_since, register_revision
from core.prepared import among, prepared
from core.shapes import exactly, key_of, one_of, pair_of
from journal import access
from journal.actions.bookmarks import following
from journal.models import Post, Room, Thread
from scenes.models import Scene

WHEREABOUTS = pair_of(key_of(Scene), one_of(Room.values))


def _posts(reading: Reading) -> dict[str, Post]:
    return {post.key: post for post in _with_keys(reading.campaign.pk, list(reading.subjects))}


@prepared
def _with_keys(campaign_id: int, keys: list[str]) -> QuerySet[Post]:
    posts = Post.objects.filter(campaign=campaign_id, key__in=among(keys, "text")).defer("text", "html")
    return posts.select_related("scene", "character", "author__user")


def _meant_for(pk: int | None, key: str, role: str, preview: str, reading: Reading) -> set[str]:
    """It takes a member in parts, because the unsaved one of a preview cannot be hashed."""
    member = Member(pk=pk, key=key, role=role, campaign=reading.campaign)
    member.preview = preview
    return set(Post.objects.meant_for(member).filter(key__in=reading.subjects).values_list("key", flat=True))


def _about_post(event: Event, member: Member, reading: Reading) -> Data | None:
    """Where the post is now, and none of its text."""
    post = reading.load(_posts)[event.subject]
    if post.key not in reading.load(_meant_for, member.pk, member.key, member.role, member.preview):
        saw_it = not {member.key, EVERYONE}.isdisjoint(event.secret.get("witnesses", ()))
        is_overheard = member.preview and post.whisper_to
        return Withdrawn(post={"id": post.pk}) if saw_it and not is_overheard else None
    author = {"id": post.author_id, "name": post.author.name}
    told = {"id": post.pk, "room": post.room, "author": author, "removed": post.removed}
    return post.scene.named(member) | {"post": told, "secret": post.is_secret or bool(post.whisper_to)}


_of_post = partial(
    register,
    description="`scene`, and `post` with its `id`, `room`, `author` and `removed`. Fetch it for its text",
    payload=Payload(Post, secret=exactly(WITNESSES, total=False)),
    project=_about_post,
    changes=Changes.POSTS,
    in_log=False,
)

POSTED = _of_post("post.written", why_no_line="Its thread shows it", why_no_undo="Remove it instead")
POST_EDITED = _of_post("post.edited", template="log/post.html#edited", why_no_undo="Its versions are kept")


def _post_of(member: Member, event: Event) -> Post:
    return member.campaign.posts.select_related("scene", "author__user").get(key=event.subject)


def _restore(member: Member, event: Event) -> None:
    post = _post_of(member, event)
    if not member.is_gm:
        access.readable(member, post.scene_id)
    access.refuse_if_locked(member, access.thread_of(post.scene), post.room)
    post.removed = False
    post.save(update_fields=["removed"])


def _veil_again(member: Member, event: Event) -> None:
    member.campaign.posts.filter(key=event.subject).update(veiled=True)


def _move_back(member: Member, event: Event) -> None:
    post, (key, room) = _post_of(member, event), event.secret["before"]
    scene = Scene.objects.get(campaign=member.campaign, key=key)
    if scene.gone:
        raise changed_since(scene)
    if [post.scene.key, post.room] != event.secret["after"]:
        raise changed_since(_("A post by %(name)s") % {"name": post.author.name}, alike(event))
    with following(post):
        post.scene, post.room = scene, room
        post.save(update_fields=["scene", "room"])


POST_REMOVED = _of_post("post.removed", template="log/post.html#removed", reverse=_restore, personal=True)
POST_REVEALED = _of_post("post.revealed", template="log/post.html#revealed", reverse=_veil_again)
POST_MOVED = _of_post(
    "post.moved",
    payload=Payload(Post, secret=exactly({"before": WHEREABOUTS, "after": WHEREABOUTS, **WITNESSES})),
    template="log/post.html#moved",
    reverse=_move_back,
)
THREAD_CHANGED = register_revision(
    "thread.changed",
    Thread,
    description="`scene`",
    template="log/post.html#thread",
    in_log=False,
    changes=Changes.POSTS,
)
