"""Who wrote what: each version of a page beside what its editor made of it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from journal.models import PageVersion
from journal.pages.links import source
from journal.pages.merging import edits
from journal.pages.overtaking import PARTS
from journal.pages.targets import Directory

CONTEXT = 40  # characters on each side of a change


@dataclass(frozen=True)
class Change:
    part: str
    before: str
    removed: str
    added: str
    after: str


def with_outcomes(versions: QuerySet[PageVersion]) -> QuerySet[Any]:
    """Each with `next_text` and `next_gm_text`, which its edit left."""
    later = PageVersion.objects.filter(page=OuterRef("page"), pk__gt=OuterRef("pk")).order_by("pk")
    return versions.annotate(
        **{f"next_{part}": Coalesce(Subquery(later.values(part)[:1]), f"page__{part}") for part in PARTS}
    )


def changes_of(directory: Directory, version: PageVersion) -> list[Change]:
    """Of a version that comes `with_outcomes`, in the parts that the member reads."""
    found = []
    for part in PARTS if directory.member.is_gm else ["text"]:
        old, new = (source(directory, getattr(version, name)) for name in (part, f"next_{part}"))
        for edit in edits(old, new):
            before, after = old[: edit.start].rpartition("\n")[2], old[edit.end :].partition("\n")[0]
            before = before if len(before) <= CONTEXT else "…" + before[-CONTEXT:].partition(" ")[2]
            after = after if len(after) <= CONTEXT else after[:CONTEXT].rpartition(" ")[0] + "…"
            found.append(Change(part, before, old[edit.start : edit.end], edit.words, after))
    return found
