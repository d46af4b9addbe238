"""Lets the pages of a sheet and of a scene show their counters, without those apps knowing of this one."""

from django import template

from campaigns.models import Member
from counters.access import in_play_for
from counters.faces import Face
from rules.counters.filling import SEVERITIES

register = template.Library()


@register.simple_tag
def counters_of(viewer: Member, **home: object) -> list[Face]:
    here = (each for each in in_play_for(viewer) if all(getattr(each, key) == home[key] for key in home))
    return [Face(viewer, counter) for counter in here]


@register.filter
def severity(key: str) -> str:
    return str(SEVERITIES.get(key, ""))
