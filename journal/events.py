from campaigns.events import EVERYONE
from campaigns.log import Data, Kind, Reading, Withdrawn, register
from campaigns.models import Event, Member
from campaigns.revisions import register_revision
from characters.voices import voiced
from journal.models import Page, Post, Thread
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
        is_overheard = member.preview and post.whisper_to
        return Withdrawn(post={"id": post.pk}) if saw_it and not is_overheard else None
    author = {"id": post.author_id, "name": post.author.name}
    told = {"id": post.pk, "room": post.room, "author": author, "removed": post.removed}
    return post.scene.named(member) | {"post": told, "secret": post.is_secret or bool(post.whisper_to)}


def _in_history(key: str, partial_name: str) -> Kind:
    return register(key, _about_post, f"log/post.html#{partial_name}", in_log=False)


def _pages(reading: Reading) -> dict[str, Page]:
    pages = reading.campaign.pages.filter(key__in=reading.subjects).defer("text", "gm_text")
    return {page.key: page for page in pages}


def _about_page(event: Event, member: Member, reading: Reading) -> Data | None:
    """For those who read the page now and could have then. It has the page's title of today, and no text."""
    page, then = reading.load(_pages).get(event.subject), event.secret
    if page is None or (then.get("gm_only") and not member.is_gm):
        return None
    if page.would_reach(member, **page.sharing) and page.would_reach(member, **then["sharing"]):
        told = {"id": page.pk, "title": page.title, "deleted": page.deleted}
        return {"page": told, "secret": bool(then.get("gm_only"))}
    saw_it = "before" in then and page.would_reach(member, **then["before"])
    return Withdrawn(page={"id": page.pk}) if saw_it else None


def _of_page(key: str, *, in_log: bool = False) -> Kind:
    return register(f"page.{key}", _about_page, f"log/page.html#{key}", in_log=in_log)


SAID = register("chat.said", voiced(_said), "log/chat.html")

POSTED = register("post.written", _about_post)
POST_EDITED = _in_history("post.edited", "edited")
POST_MOVED = _in_history("post.moved", "moved")
POST_REVEALED = _in_history("post.revealed", "revealed")
POST_REMOVED = _in_history("post.removed", "removed")
THREAD_CHANGED = register_revision("thread.changed", Thread, "log/post.html#thread", in_log=False)

PAGE_CREATED = _of_page("created")
PAGE_EDITED = _of_page("edited")
PAGE_SHARED = _of_page("shared")
PAGE_DELETED = _of_page("deleted")
PAGE_RESTORED = _of_page("restored")
PAGE_SHOWN = _of_page("shown", in_log=True)
