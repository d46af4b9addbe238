"""Who wrote what: each version of a page beside what its editor made of it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from journal.models import PageVersion
from journal.pages.links import source
from journal.pages.merging import edits, leading_up, trailing_off
from journal.pages.overtaking import PARTS
from journal.pages.targets import Directory

LABELS = ("title", "tags", "aspect")


@dataclass(frozen=True)
class Change:
    part: str
    before: str
    removed: str
    added: str
    after: str


def with_outcomes(versions: QuerySet[PageVersion]) -> QuerySet[Any]:
    """Each with the `next_text`, `next_title` and so on that its edit left."""
    later = PageVersion.objects.filter(page=OuterRef("page"), pk__gt=OuterRef("pk")).order_by("pk")
    return versions.annotate(
        **{
            f"next_{part}": Coalesce(Subquery(later.values(part)[:1]), f"page__{part}")
            for part in (*LABELS, *PARTS)
        }
    )


def changes_of(directory: Directory, version: PageVersion) -> list[Change]:
    """Of a version that comes `with_outcomes`, in the parts that the member reads."""
    found = []
    for part in LABELS:
        old, new = (getattr(version, name) for name in (part, f"next_{part}"))
        if old != new:
            removed, added = (", ".join(each) if part == "tags" else each for each in (old, new))
            found.append(Change(part, "", removed, added, ""))
    for part in PARTS if directory.member.is_gm else ["text"]:
        old, new = (source(directory, getattr(version, name)) for name in (part, f"next_{part}"))
        for edit in edits(old, new):
            before, after = leading_up(old[: edit.start]), trailing_off(old[edit.end :])
            found.append(Change(part, before, old[edit.start : edit.end], edit.words, after))
    return found
