"""What becomes of an edit when someone else has saved since it began."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from journal.models import Page
from journal.pages import links
from journal.pages.inputs import TAGS, TEXT
from journal.pages.merging import Merge, merge
from journal.pages.targets import Directory
from rules.refusals import Overtaken

PARTS = ("text", "gm_text")


class Collided(Overtaken):
    """With the passages that both rewrote, and the whole text as each way of settling them would leave it."""

    def __init__(self, current: str, merged: Merge) -> None:
        super().__init__(current)
        self.args = (_("Someone else rewrote the same words while you were writing."),)
        self.details["collisions"] = [asdict(each) for each in merged.collisions]
        self.details["merged"] = {keeping: merged.text(keeping) for keeping in ("mine", "theirs", "both")}


def reconciled(directory: Directory, page: Page, field: str, seen: Any, wanted: Any) -> Any:
    """What to store of an edit that started from `seen`. On a page that the party writes, both edits."""
    current = shown = getattr(page, field)
    if field in PARTS:
        shown = links.source(directory, current)
        seen = links.bind(directory, seen.replace("\r\n", "\n").strip(), current)
        current = links.bound_again(directory, current)
    if current in (seen, wanted):
        return wanted
    if not page.party_writes:
        raise Overtaken(shown)
    if field in PARTS:
        merged = merge(links.source(directory, seen), links.source(directory, wanted), shown)
        if merged.collisions:
            raise Collided(shown, merged)
        return links.bind(directory, TEXT.clean(merged.text()), current)
    if (value := merged_label(seen, wanted, current)) is None:
        raise Overtaken(shown)
    return value


def merged_label(base: Any, mine: Any, theirs: Any) -> Any:
    """A line or a list of tags that two have changed. None for two different new lines."""
    if isinstance(base, list):
        kept = [tag for tag in theirs if tag in mine or tag not in base]
        return TAGS.clean(list(dict.fromkeys([*kept, *(tag for tag in mine if tag not in base)])))
    return theirs if mine in (base, theirs) else mine if theirs == base else None
