from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.models import Event, Member
from campaigns.obstacles import InTheWay
from campaigns.revisions import changed_since
from campaigns.undo import around_undo, undoes
from journal import access, events
from journal.actions.bookmarks import following
from journal.models import Page, Post, Thread
from journal.pages import links
from journal.pages.access import editable
from rules.refusals import NotFound
from scenes.models import Scene


@around_undo
def _leave_private_threads_their_readers(member: Member) -> Iterator[None]:
    """A thread is private to the players of its characters. One that had none before is let be."""
    closed = Thread.objects.filter(campaign=member.campaign, private=True, cast=[])
    known = list(closed.values_list("pk", flat=True))
    yield
    if thread := closed.exclude(pk__in=known).first():
        by = Q(subject=thread.key, secret__after__has_any_keys=["cast", "private"])
        raise InTheWay(_("“%s” would be private, with no characters to read it.") % thread, by)


def _alike(event: Event) -> Q:
    return Q(subject=event.subject, kind=event.kind)


def _post_of(member: Member, event: Event) -> Post:
    return member.campaign.posts.select_related("scene", "author__user").get(key=event.subject)


@undoes(events.POST_REMOVED, personal=True)
def _restore(member: Member, event: Event) -> None:
    post = _post_of(member, event)
    if not member.is_gm:
        access.readable(member, post.scene_id)
    access.refuse_if_locked(member, access.thread_of(post.scene), post.room)
    post.removed = False
    post.save(update_fields=["removed"])


@undoes(events.POST_REVEALED)
def _veil_again(member: Member, event: Event) -> None:
    member.campaign.posts.filter(key=event.subject).update(veiled=True)


@undoes(events.POST_MOVED)
def _move_back(member: Member, event: Event) -> None:
    post, (key, room) = _post_of(member, event), event.secret["before"]
    scene = Scene.objects.get(campaign=member.campaign, key=key)
    if scene.gone:
        raise changed_since(scene)
    if [post.scene.key, post.room] != event.secret["after"]:
        raise changed_since(_("A post by %(name)s") % {"name": post.author.name}, _alike(event))
    with following(post):
        post.scene, post.room = scene, room
        post.save(update_fields=["scene", "room"])


def _page_of(member: Member, event: Event) -> Page:
    """A GM is told that a page was made private, but may not take that back."""
    pk = member.campaign.pages.filter(key=event.subject).values_list("pk", flat=True).first()
    if pk is None:
        raise NotFound
    return editable(member, pk, or_deleted=True)


@undoes(events.PAGE_DELETED, personal=True)
def _bring_back(member: Member, event: Event) -> None:
    page = _page_of(member, event)
    page.deleted = False
    page.save(update_fields=["deleted"])
    links.adopt(page)


@undoes(events.PAGE_SHARED, personal=True)
def _share_as_before(member: Member, event: Event) -> None:
    page, before = _page_of(member, event), event.secret["before"]
    if page.sharing != event.secret["sharing"]:
        raise changed_since(page, _alike(event))
    page.audience, page.readers = before["audience"], before["readers"]
    page.save(update_fields=before)
    links.adopt(page)


@undoes(events.PAGE_SHOWN)
def _put_away(member: Member, event: Event) -> None:
    """Only its line is struck out. If showing it gave it new readers, that is an event of its own."""
