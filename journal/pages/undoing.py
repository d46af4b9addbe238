"""Taking one edit out of a page, and leaving what was written since."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.revisions import changed_since
from journal.models import Page, PageContent, PageVersion
from journal.pages import links
from journal.pages.inputs import CONTENT
from journal.pages.merging import merge
from journal.pages.overtaking import PARTS, merged_label
from journal.pages.targets import Directory
from rules.refusals import Refused

MOST_SUSPECTS = 20  # later edits that are tried, to name the one in the way


def undoable(member: Member, versions: Iterable[PageVersion]) -> set[int]:
    """The numbers of the events, among those that replaced these versions, that the member may take back."""
    if member.campaign.archived or member.preview:
        return set()
    numbers = [each.event_number for each in versions if each.event_number]
    standing = member.campaign.events.filter(number__in=numbers, undone=False, undoing=False)
    return set((standing if member.is_gm else standing.filter(actor=member)).values_list("number", flat=True))


def without_edit(directory: Directory, page: Page, number: int) -> dict[str, Any]:
    """The values that the page would have without the edit that this event tells of."""
    before = page.versions.filter(event_number=number).first()
    if before is None:
        raise Refused(_("That cannot be undone. Change it by hand instead."), code="cannot_undo")
    later = list(page.versions.filter(pk__gt=before.pk).order_by("pk")[:MOST_SUSPECTS])
    after = later[0] if later else page
    fields = [each.key for each in CONTENT if getattr(before, each.key) != getattr(after, each.key)]
    if "gm_text" in fields:
        require_gm(directory.member)
    values = {field: _taken_out(field, before, after, page) for field in fields}
    for field, value in values.items():
        if value is None:
            raise changed_since(page, Q(number=_in_the_way(field, before, later)))
    return values | {part: links.bound_again(directory, values[part]) for part in values.keys() & PARTS}


def _taken_out(field: str, before: PageContent, after: PageContent, now: PageContent) -> Any:
    """None if the same words have been rewritten since."""
    values = [getattr(each, field) for each in (after, before, now)]
    if field not in PARTS:
        return merged_label(*values)
    merged = merge(*values)
    return None if merged.collisions else merged.text()


def _in_the_way(field: str, before: PageVersion, later: list[PageVersion]) -> int | None:
    for replaced, outcome in pairwise(later):
        if _taken_out(field, before, later[0], outcome) is None:
            return replaced.event_number
    return later[-1].event_number if len(later) < MOST_SUSPECTS else None
