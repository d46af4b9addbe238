"""Lets other apps' pages show a handout or their backlinks, without those apps knowing of this one."""

from django import template

from campaigns.models import Member
from journal.models import Page
from journal.pages.handouts import showing_for
from journal.pages.reading import backlinks
from journal.pages.targets import Directory

register = template.Library()
register.simple_tag(showing_for)


@register.simple_tag
def pages_linking_to(viewer: Member, key: str) -> list[Page]:
    return backlinks(Directory(viewer), key)
