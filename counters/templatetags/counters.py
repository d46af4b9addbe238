"""Lets the pages of a sheet and of a scene show their counters, without those apps knowing of this one."""

from django import template

from campaigns.models import Member
from counters.access import counters_for
from counters.visible import Trigger, VisibleCounter
from rules.counters.filling import SEVERITIES

register = template.Library()


@register.simple_tag
def counters_of(viewer: Member, **home: object) -> list[VisibleCounter]:
    return [VisibleCounter(viewer, counter) for counter in counters_for(viewer, archived=False, **home)]


@register.filter
def severity(key: str) -> str:
    return str(SEVERITIES.get(key, ""))


@register.filter
def with_severities(counters: list[VisibleCounter]) -> list[VisibleCounter]:
    return [each for each in counters if not each.is_clock]


@register.filter
def fired(counters: list[VisibleCounter]) -> list[tuple[VisibleCounter, Trigger]]:
    return [(each, trigger) for each in counters for trigger in each.to_reveal]
