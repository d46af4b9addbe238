"""Lets the table and the pages of scenes count unread posts, without their apps knowing of this one."""

from django import template

from campaigns.models import Member
from journal.unread import Unread, unread_for

register = template.Library()


@register.simple_tag
def unread_by_scene(viewer: Member) -> dict[int, Unread]:
    """Worked out once for a request's viewer, since the table asks for each of its scenes."""
    if "unread" not in vars(viewer):
        vars(viewer)["unread"] = [] if viewer.preview else unread_for([viewer])
    return {each.scene.pk: each for each in vars(viewer)["unread"]}
