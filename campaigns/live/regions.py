"""A page is named regions, some inside others. A socket is sent only those that differ from what it has."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

# What stands in a region for one inside it. The browser keeps the element that it has.
SAME = '<template data-same="{}"></template>'
_SAME = re.compile(SAME.format('([^"]+)'))
_ID = re.compile(r' id="([^"]+)"')
# A socket that knows of more than this starts again, and is sent each region once more.
MOST_REMEMBERED = 400


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    html: str
    inner: tuple["Region", ...]


def region(context: Context, content: SafeString) -> SafeString:
    """`{% region %}` goes round one element that has an id, and never inside `{% cache %}`."""
    if (found := context.get("regions")) is None:
        return content
    named = _ID.search(content)
    assert named, "a region has an id"
    found[named[1]] = Region(named[1], content.strip(), tuple(map(found.pop, _SAME.findall(content))))
    return SafeString(SAME.format(named[1]))


def draw(template: str, context: Mapping[str, Any]) -> list[Region]:
    """The outermost regions of a template. What lies between them is left out."""
    found: dict[str, Region] = {}
    render_to_string(template, {**context, "regions": found, "base": "campaigns/regions.html"})
    return list(found.values())


class Shown:
    """What one socket's page has, as far as the socket has sent it. Forgetting is always safe."""

    __slots__ = ("_regions", "follows_gauges")

    def __init__(self) -> None:
        self._regions: dict[str, tuple[int, tuple[str, ...]]] = {}  # a hash, and the ids inside
        self.follows_gauges = True  # or else the page is known to have no choice that a point or box decides

    def news(self, fresh: Region) -> Iterator[tuple[str, str]]:
        """The id and HTML of the smallest regions that hold all that has changed."""
        if self._regions.get(fresh.id, (None,))[0] == hash(fresh.html):
            for inner in fresh.inner:
                yield from self.news(inner)
        else:
            later: list[tuple[str, str]] = []
            yield fresh.id, self._filled(fresh, self._regions.get(fresh.id, (0, ()))[1], later)
            yield from later

    def added(self, outer: str, fresh: Region) -> str:
        """The HTML of a region that the browser itself puts into another."""
        inside = self._regions.get(outer, (0, ()))[1]
        self._regions[outer] = 0, inside if fresh.id in inside else (*inside, fresh.id)
        return self._filled(fresh, (), [])

    def forget(self, region_id: str) -> None:
        self._regions.pop(region_id, None)

    def forget_all(self) -> None:
        self._regions.clear()
        self.follows_gauges = True

    def _filled(self, fresh: Region, had: tuple[str, ...], later: list[tuple[str, str]]) -> str:
        """With those inside it that it did not have. What has changed in the others is left for `later`."""
        if len(self._regions) >= MOST_REMEMBERED:
            self.forget_all()
        self._regions[fresh.id] = hash(fresh.html), tuple(each.id for each in fresh.inner)
        new = {}
        for inner in fresh.inner:
            if inner.id in had:
                later += self.news(inner)
            else:
                new[inner.id] = self._filled(inner, (), later)
        return _SAME.sub(lambda same: new.get(same[1], same[0]), fresh.html) if new else fresh.html
