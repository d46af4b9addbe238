from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns.access import members_of, viewer_for
from campaigns.events import EVERYONE
from campaigns.models import Campaign, Member, Role
from characters.models import Character
from journal.models import Draft, Post, Room, Thread, Version
from rules.refusals import Forbidden, NotFound, Refused
from scenes.access import member_for_row, visible
from scenes.models import Scene


def thread_of(scene: Scene) -> Thread:
    """Unsaved, for a scene where the GM has settled nothing."""
    thread = Thread.objects.filter(scene=scene).first() or Thread(campaign=scene.campaign, gone=False)
    thread.scene = scene
    return thread


def anyone(campaign: Campaign) -> Member:
    """Stands for whoever has a seat or may yet take one, and sees only what every member does."""
    return Member(campaign=campaign, role=Role.SPECTATOR, key=EVERYONE)


def everyone(campaign: Campaign) -> list[Member]:
    return [anyone(campaign), *members_of(campaign)]


def readers_of(post: Post) -> list[str]:
    """The keys of those who can see it as it is saved."""
    this = Post.objects.filter(pk=post.pk)
    return [each.key for each in everyone(post.campaign) if this.meant_for(each).exists()]


def may_read(member: Member, scene: Scene) -> bool:
    if scene.is_secret and not member.is_gm:
        return False
    return not Thread.objects.closed_to(member).filter(scene=scene).exists()


def readable(member: Member, scene_id: int) -> Scene:
    scene = visible(member, Scene, scene_id)
    if not may_read(member, scene):
        raise Forbidden(_("Only the players of some characters read this scene."), code="thread_private")
    return scene


def may_speak(member: Member, thread: Thread, character: Character) -> bool:
    return member.is_gm or not thread.cast or character.key in thread.cast


def is_locked_for(member: Member, thread: Thread, room: str) -> bool:
    return thread.locked and room == Room.STORY and not member.is_gm


def refuse_if_locked(member: Member, thread: Thread, room: str) -> None:
    if is_locked_for(member, thread, room):
        raise Refused(_("The GM has locked this story."), code="thread_locked")


def draft_of(member: Member, scene: Scene, room: str) -> Draft:
    """A blank one in a preview: drafts are private even from the GM."""
    own = Draft.objects.none() if member.preview else Draft.objects.filter(member=member)
    return own.filter(scene=scene, room=room).first() or Draft(scene=scene, room=room)


def visible_post(member: Member, post_id: int) -> Post:
    posts = Post.objects.visible_to(member).select_related("scene", "character", "author__user")
    if post := posts.filter(pk=post_id).first():
        post.scene.campaign = member.campaign
        return post
    raise NotFound


def post_for(request: HttpRequest | Request, post_id: int) -> tuple[Member, Post]:
    member = member_for_row(request, Post, post_id)
    post, viewer = visible_post(member, post_id), viewer_for(request, member)
    return viewer, post if viewer is member else visible_post(viewer, post_id)


def is_theirs(member: Member, post: Post) -> bool:
    """A player who has become a spectator no longer changes the story."""
    return member.is_gm or (post.author_id == member.pk and (member.plays or post.room == Room.OOC))


def require_theirs(member: Member, post: Post) -> None:
    if not is_theirs(member, post):
        raise Forbidden(_("Only its author and the GM can change a post."), code="not_yours")


def changeable(member: Member, post_id: int) -> Post:
    post = visible_post(member, post_id)
    require_theirs(member, post)
    refuse_if_locked(member, thread_of(post.scene), post.room)
    return post


def versions_for(member: Member, post: Post) -> QuerySet[Version]:
    """The newest first."""
    versions = post.versions.select_related("editor__user").order_by("-pk")
    return versions if member.is_gm else versions.filter(secret=False)
