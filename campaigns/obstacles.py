"""Refusing an undo, with the later action that is in its way."""

from html import unescape

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _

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
    causes = standing_after(event).exclude(group=event.group).filter(refusal.by or Q(subject=event.subject))
    seen = Reading(member.campaign, list(causes[:BATCH])).entries(member)
    line = next(filter(None, (_main_line(member, each.event.group) for each in seen)), None)
    if line is None:
        return refusal
    sentence = _("A later action is in the way: “%(action)s” (%(name)s, %(time)s).") % {
        "action": _in_words(member, line),
        "name": line.event.actor.name,
        "time": formats.date_format(timezone.localtime(line.event.at), "SHORT_DATETIME_FORMAT"),
    }
    advice = _("Undo that first, or edit by hand.")
    return Refused(f"{refusal.reason} {sentence} {advice}", code=refusal.code, in_the_way=line.event.number)


def _main_line(member: Member, group: int) -> Entry | None:
    """The line by which a reader knows an action: its card, else its first line at the table."""
    events = member.campaign.events.filter(group=group, undone=False, undoing=False)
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
