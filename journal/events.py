from campaigns.events import EVERYONE
from campaigns.log import Data, Kind, Reading, Withdrawn, register
from campaigns.models import Event, Member
from campaigns.revisions import register_revision
from characters.voices import voiced
from journal.models import Post, Thread
from rules.sheets import Sight


def _said(event: Event, reading: Reading, sight: Sight) -> Data:
    signature = event.secret.get("signature") if sight >= Sight.SHEET else None
    return {"text": event.public["text"]} | ({"signature": signature} if signature else {})


def _posts(reading: Reading) -> dict[str, Post]:
    posts = reading.campaign.posts.filter(key__in=reading.subjects).defer("text", "html")
    return {post.key: post for post in posts.select_related("scene", "character", "author__user")}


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
        return Withdrawn(post={"id": post.pk}) if saw_it else None
    author = {"id": post.author_id, "name": post.author.name}
    told = {"id": post.pk, "room": post.room, "author": author, "removed": post.removed}
    return post.scene.named(member) | {"post": told, "secret": post.is_secret or bool(post.whisper_to)}


def _in_history(key: str, partial_name: str) -> Kind:
    return register(key, _about_post, f"log/post.html#{partial_name}", in_log=False)


SAID = register("chat.said", voiced(_said), "log/chat.html")

POSTED = register("post.written", _about_post)
POST_EDITED = _in_history("post.edited", "edited")
POST_MOVED = _in_history("post.moved", "moved")
POST_REVEALED = _in_history("post.revealed", "revealed")
POST_REMOVED = _in_history("post.removed", "removed")
THREAD_CHANGED = register_revision("thread.changed", Thread, "log/post.html#thread", in_log=False)
