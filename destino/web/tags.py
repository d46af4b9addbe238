"""Tags and filters that every template may use."""

import json
import secrets
from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from accounts.time_zones import stamp, when
from campaigns.live.regions import region
from campaigns.models import Member
from campaigns.roles import role_name
from campaigns.setting_changes import SettingChange, changes_in
from destino.table.board import Board
from destino.web.navigation import Navigation, preview_query
from destino.web.retries import FORM_FIELD
from journal.inbox.gathering import inbox_of
from rules.vocabulary import signed
from scenes.roll_rows import die_by_die, roll_rows

register = template.Library()
register.filter(signed)
register.filter(die_by_die)
register.filter(roll_rows)
register.filter(preview_query)
register.filter(role_name)
register.filter("inbox", inbox_of)
register.simple_block_tag(region, takes_context=True)


@register.filter
def minus(number: int) -> str:
    return str(number).replace("-", "−")


register.filter(when)
register.filter(stamp)


@register.filter
def from_and_to(change: Mapping[str, int]) -> str:
    """Of a number that has moved `by` so much, and is now `current`."""
    return f"{minus(change['current'] - change['by'])}\xa0→\xa0{minus(change['current'])}"


@register.filter
def settings_changed(change: Mapping[str, Any], viewer: Member) -> list[SettingChange]:
    return changes_in(viewer.campaign, change)


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def item(mapping: Mapping[Hashable, object] | None, key: Hashable) -> object:
    return (mapping or {}).get(key, "")


@register.filter
def items(mapping: Mapping[Hashable, object] | None) -> Iterable[tuple[Hashable, object]]:
    """`mapping.items` would look for that key first, and a GM's game may well have it."""
    return (mapping or {}).items()


@register.filter
def is_awaited(viewer: Member) -> bool:
    """For pages away from the table, where no gold card would say so."""
    return Board(viewer).waits_for_viewer


@register.simple_tag(takes_context=True)
def navigation_for(context: Context, viewer: Member) -> Navigation:
    request = context.get("request")  # an import draws the table with none, to see that it can
    return Navigation(viewer, request.resolver_match.url_name if request else "")


@register.simple_tag
def icon(name: str) -> SafeString:
    """Decoration only: the words beside it, or a label, carry the meaning."""
    return _icon(name)


@cache
def _icon(name: str) -> SafeString:
    return SafeString(lucide(name, size=18, aria_hidden="true", **{"class": "icon"}))


@register.simple_tag(takes_context=True)
def once(context: Context) -> SafeString:
    """The CSRF token of a plain form, and a key that makes sending it twice harmless."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        context["csrf_token"],
        FORM_FIELD,
        secrets.token_hex(8),
    )
