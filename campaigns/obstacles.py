"""Refusing an undo, with the later action that is in its way."""

from html import unescape
from typing import Any

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.time_zones import when
from campaigns.log import BATCH, Entry, Reading
from campaigns.models import Event, Member
from rules.refusals import Refused


class InTheWay(Refused):
    """`by` picks out the events that may be the cause. Without it, they are those about the same thing."""

    code = "changed_since"

    def __init__(self, reason: str, by: Q | None = None) -> None:
        super().__init__(f"{reason} {_('Undo the later change first, or edit it by hand.')}")
        self.reason, self.by = reason, by


def standing_after(event: Event) -> QuerySet[Event]:
    later = Event.objects.filter(campaign=event.campaign_id, number__gt=event.number)
    return later.filter(undone=False, undoing=False).order_by("-number")


def naming_the_cause(member: Member, event: Event, refusal: InTheWay) -> Refused:
    """The same refusal, with the latest cause that this member may know of."""
    details: dict[str, Any]
    by = (refusal.by or Q(subject=event.subject)) & ~Q(group=event.group)
    if line := _latest_line(member, standing_after(event).filter(by)):
        sentence = _("A later action is in the way: “%(action)s” (%(name)s, %(time)s).")
        advice, details = _("Undo that first, or edit by hand."), {"in_the_way": line.event.number}
        if not (member.is_gm or line.can_undo):
            advice = _("Ask the GM to undo that, or edit by hand.")
    elif line := _latest_line(member, member.campaign.events.filter(by, undone=True).order_by("-number")):
        sentence = _("It needs an action that has been undone: “%(action)s” (%(name)s, %(time)s).")
        advice, details = _("Do that again first, or edit by hand."), {"needs": line.event.number}
    else:
        return refusal
    starter = member.campaign.events.get(number=line.event.group).actor
    sentence %= {"action": _in_words(member, line), "name": starter.name, "time": when(line.event.at)}
    return Refused(f"{refusal.reason} {sentence} {advice}", code=refusal.code, **details)


def _latest_line(member: Member, causes: QuerySet[Event]) -> Entry | None:
    seen = Reading(member.campaign, list(causes[:BATCH])).entries(member)
    return next(filter(None, (_main_line(member, each.event) for each in seen)), None)


def _main_line(member: Member, event: Event) -> Entry | None:
    """The line by which a reader knows an action: its card, else its first line at the table."""
    events = member.campaign.events.filter(group=event.group, undone=event.undone, undoing=False)
    reading = Reading(member.campaign, list(events.select_related("actor__user")), at_table=False)
    return min(
        reading.lines(member),
        key=lambda line: (not line.kind.title, not line.kind.in_log, line.event.number),
        default=None,
    )


def _in_words(member: Member, line: Entry) -> str:
    if line.kind.title:
        return line.kind.title(line)
    context = {"entry": line, "data": line.data, "viewer": member, "quoted": True}
    html = render_to_string(line.kind.template, context).replace("</del> <ins>", " → ")
    return Truncator(" ".join(unescape(strip_tags(html)).split()).removesuffix(".")).chars(100)


def alike(event: Event) -> Q:
    """Events of the same kind about the same thing."""
    return Q(subject=event.subject, kind=event.kind)
