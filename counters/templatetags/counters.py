"""Lets the pages of a sheet and of a scene show their counters, without those apps knowing of this one."""

from django import template

from campaigns.models import Member
from counters.access import counters_for
from counters.visible import VisibleCounter
from rules.counters.filling import SEVERITIES

register = template.Library()


@register.simple_tag
def counters_of(viewer: Member, **home: object) -> list[VisibleCounter]:
    return [VisibleCounter(viewer, counter) for counter in counters_for(viewer, archived=False, **home)]


@register.filter
def severity(key: str) -> str:
    return str(SEVERITIES.get(key, ""))
