"""Where `{% cache %}` keeps cards and lines, under all that they show. So none is ever out of date."""

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone, translation


class FragmentCache(LocMemCache):
    def make_and_validate_key(self, key: str, version: int | None = None) -> str:
        """With what every fragment depends on. The date counts, since today's times are shown without one."""
        zone = timezone.get_current_timezone()
        return f"{key} {translation.get_language()} {zone} {timezone.localdate(timezone=zone)}"
