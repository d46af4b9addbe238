from django.utils.translation import gettext as _

from campaigns.models import Event, Member
from campaigns.revisions import changed_since
from campaigns.undo import undoes
from journal import access, events
from journal.models import Post
from scenes.models import Scene


def _post_of(member: Member, event: Event) -> Post:
    return member.campaign.posts.select_related("scene", "author__user").get(key=event.subject)


@undoes(events.POST_REMOVED, personal=True)
def _restore(member: Member, event: Event) -> None:
    post = _post_of(member, event)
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
        raise changed_since(_("A post by %(name)s") % {"name": post.author.name})
    post.scene, post.room = scene, room
    post.save(update_fields=["scene", "room"])
