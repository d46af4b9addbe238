from datetime import date, datetime, tzinfo
from functools import cache, lru_cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("That is not a time zone. Try one like America/Sao_Paulo."))


def when(moment: datetime) -> str:
    """The time alone for today, and with its date for any other day."""
    local = timezone.localtime(moment)
    return date_format(local, "H:i" if local.date() == timezone.localdate() else "j M, H:i")


def stamp(moment: datetime) -> SafeString:
    """A `<time>`, to the minute."""
    zone = timezone.get_current_timezone()
    minute = moment.replace(second=0, microsecond=0)
    return _stamp(minute, zone, timezone.localdate(timezone=zone), get_language())


@lru_cache(maxsize=1000)
def _stamp(minute: datetime, zone: tzinfo, _today: date, _language: str) -> SafeString:
    """Formatting takes as long as all the rest of a short line."""
    local = minute.astimezone(zone)
    title = date_format(local, "DATETIME_FORMAT")
    return format_html('<time datetime="{}" title="{}">{}</time>', local.isoformat(), title, when(minute))
