"""The journal's list of pages, as one member has it."""

from collections import Counter
from dataclasses import dataclass

from campaigns.models import Member
from journal.models import Page
from journal.pages.targets import folded, unaccented


@dataclass(frozen=True)
class Tag:
    name: str
    count: int
    chosen: bool


class PageList:
    def __init__(self, member: Member, tag: str = "") -> None:
        pages = (
            Page.objects.visible_to(member)
            .select_related("author__user")
            .defer("text", "gm_text")
            .order_by("pk")
        )
        self._all = sorted(pages, key=lambda page: unaccented(page.title))
        self._tag = folded(tag) if tag else ""

    @property
    def pages(self) -> list[Page]:
        return [page for page in self._all if not self._tag or self._tag in map(folded, page.tags)]

    @property
    def tags(self) -> list[Tag]:
        """Spellings that differ only in case are one tag."""
        used = [tag for page in self._all for tag in page.tags]
        counts, names = Counter(map(folded, used)), {folded(tag): tag for tag in reversed(used)}
        return [Tag(names[key], counts[key], key == self._tag) for key in sorted(names, key=unaccented)]
