"""What becomes of an edit when someone else has saved since it began."""

from typing import Any

from django.utils.translation import gettext as _

from journal.models import Page, PageVersion
from journal.pages import links
from journal.pages.inputs import TAGS, TEXT
from journal.pages.merging import Merge, merge
from journal.pages.targets import Directory
from rules.refusals import Overtaken

PARTS = ("text", "gm_text")
MOST_WRITERS = 10  # edits that are looked through, to say whose words are in the way


class Collided(Overtaken):
    """With the passages that both rewrote, and the whole text as each way of settling them would leave it."""

    def __init__(self, current: str, merged: Merge, writers: list[str]) -> None:
        super().__init__(current)
        self.args = (_("Someone else rewrote the same words while you were writing."),)
        self.details["collisions"] = list(merged.quoted())
        self.details["writers"] = writers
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
        base, mine = links.source(directory, seen), links.source(directory, wanted)
        merged = merge(base, mine, shown)
        if merged.collisions:
            raise Collided(shown, merged, _writers(directory, page, field, base, mine, merged))
        return links.bind(directory, TEXT.clean(merged.text()), current)
    if (value := merged_label(seen, wanted, current)) is None:
        raise Overtaken(shown)
    return value


def _writers(directory: Directory, page: Page, part: str, base: str, mine: str, merged: Merge) -> list[str]:
    """Whose edits made the collisions what they are, the latest first."""
    versions = PageVersion.objects.visible_to(directory.member).filter(page=page)
    names, collisions = [], merged.collisions
    for version in versions.select_related("editor__user").order_by("-pk")[:MOST_WRITERS]:
        earlier = merge(base, mine, links.source(directory, getattr(version, part))).collisions
        if earlier != collisions:
            names.append(version.editor.name)
        if not (collisions := earlier):
            break
    return list(dict.fromkeys(names))


def merged_label(base: Any, mine: Any, theirs: Any) -> Any:
    """A line or a list of tags that two have changed. None for two different new lines."""
    if isinstance(base, list):
        kept = [tag for tag in theirs if tag in mine or tag not in base]
        return TAGS.clean(list(dict.fromkeys([*kept, *(tag for tag in mine if tag not in base)])))
    return theirs if mine in (base, theirs) else mine if theirs == base else None
