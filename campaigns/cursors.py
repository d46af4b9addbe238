"""A restore from a backup shortens the log, and the numbers that it loses are then given out again."""

from contextlib import suppress
from datetime import UTC, datetime

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from rules.refusals import Invalid, Refused


def check_cursor(campaign: Campaign, after: int, at: str = "") -> None:
    """Refuse a client whose last event, known by its number and perhaps its time, is not in this log."""
    if after > campaign.last_event or (at and not campaign.events.filter(number=after, at=_time(at))):
        sentence = _("That event is not in the log. The server may have been restored from a backup.")
        raise Refused(sentence, code="not_in_log")


def _time(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text).astimezone(UTC)
    raise Invalid(_("This must be the time of an event."), field="at")
