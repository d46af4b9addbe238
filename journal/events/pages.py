from dataclasses import replace
from functools import partial

from django.db.models import Q

from campaigns.changes import Changes
from campaigns.kinds import Data, Payload, register, strike_out
from campaigns.log import Entry, Reading, Withdrawn
from campaigns.models import Event, Member
from campaigns.obstacles import alike, standing_after
from campaigns.revisions import changed_since
from core.shapes import Hex, at_least, exactly, one_of
from journal.actions import pages as actions
from journal.models import Audience, Page, PageVersion
from journal.pages import links
from journal.pages.access import editable, may_write, writable
from journal.pages.history import Change, changes_of, with_outcomes
from journal.pages.targets import Directory
from journal.pages.undoing import without_edit
from rules.refusals import NotFound

QUOTED_CHANGES = 3  # in an edit's line
SHARING = exactly({"audience": one_of(Audience.values), "readers": list[Hex]})


def _pages(reading: Reading) -> dict[str, Page]:
    pages = reading.campaign.pages.filter(key__in=reading.subjects).defer("text", "gm_text")
    return {page.key: page for page in pages}


def _about_page(event: Event, member: Member, reading: Reading) -> Data | None:
    """For those who read the page now and could have then. It has the page's title of today, and no text."""
    page, then = reading.load(_pages).get(event.subject), event.secret
    if page is None or (then.get("gm_only") and not member.is_gm):
        return None
    if page.would_reach(member, **page.sharing) and page.would_reach(member, **then["sharing"]):
        told = {"id": page.pk, "title": page.title, "deleted": page.deleted}
        return {"page": told, "secret": bool(then.get("gm_only"))}
    saw_it = "before" in then and page.would_reach(member, **then["before"])
    return Withdrawn(page={"id": page.pk}) if saw_it else None


def _changes(event: Event, reading: Reading) -> Changes:
    """The table's log has a line for each time that it was shown, with its title of today."""
    shown = reading.campaign.events.filter(
        subject=event.subject, kind=PAGE_SHOWN.key, number__lt=event.number
    )
    return Changes.PAGES | Changes.PAST if shown.exists() else Changes.PAGES


_of_page = partial(
    register,
    description="`page`, with its `id`, `title` and `deleted`. Those who lose sight of it get only its `id`",
    payload=Payload(Page, secret=at_least({"sharing": SHARING})),
    project=_about_page,
    changes=_changes,
    in_log=False,
)

PAGE_CREATED = _of_page("page.created", template="log/page.html#created", why_no_undo="Delete it instead")
PAGE_RESTORED = _of_page("page.restored", template="log/page.html#restored", why_no_undo="Delete it instead")
# If showing it gave it new readers, that is an event of its own.
PAGE_SHOWN = _of_page("page.shown", template="log/page.html#shown", in_log=True, reverse=strike_out)


def _id_of(member: Member, event: Event) -> int:
    pk = member.campaign.pages.filter(key=event.subject).values_list("pk", flat=True).first()
    if pk is None:
        raise NotFound
    return pk


def _page_of(member: Member, event: Event) -> Page:
    """A GM is told that a page was made private, but may not take that back."""
    return editable(member, _id_of(member, event), or_deleted=True)


def _take_out_edit(member: Member, event: Event) -> None:
    page = writable(member, _id_of(member, event))
    actions.rewrite(member, page, without_edit(Directory(member), page, event.number))


def _edits(member: Member, reading: Reading) -> dict[int, list[Change]]:
    """By event, for those whose versions the member may read."""
    pages = [page for page in reading.load(_pages).values() if may_write(member, page)]
    numbers = [event.number for event in reading.events]
    versions = PageVersion.objects.visible_to(member).filter(page__in=pages, event_number__in=numbers)
    directory = Directory(member)
    return {each.event_number: changes_of(directory, each) for each in with_outcomes(versions)}


def _with_words(line: Entry, member: Member, reading: Reading) -> Entry:
    edits = reading.load(_edits, member) if member.pk else {}
    return replace(line, data=line.data | {"edits": edits.get(line.event.number, [])[:QUOTED_CHANGES]})


def _open_as_before(party_writes: bool, member: Member, event: Event) -> None:
    page = _page_of(member, event)
    if party_writes and page.audience != Audience.ALL:
        raise changed_since(page, Q(subject=page.key, kind=PAGE_SHARED.key))
    if not standing_after(event).filter(subject=page.key, kind__in=[PAGE_OPENED.key, PAGE_CLOSED.key]):
        page.party_writes = party_writes
        page.save(update_fields=["party_writes"])


def _bring_back(member: Member, event: Event) -> None:
    page = _page_of(member, event)
    page.deleted = False
    page.save(update_fields=["deleted"])
    links.adopt(page)


def _share_as_before(member: Member, event: Event) -> None:
    page, before = _page_of(member, event), event.secret["before"]
    if page.sharing != event.secret["sharing"]:
        raise changed_since(page, alike(event))
    if page.party_writes:
        raise changed_since(page, Q(subject=page.key, kind=PAGE_OPENED.key))
    page.audience, page.readers = before["audience"], before["readers"]
    page.save(update_fields=before)
    links.adopt(page)


PAGE_EDITED = _of_page(
    "page.edited", template="log/page.html#edited", as_line=_with_words, reverse=_take_out_edit, personal=True
)
PAGE_OPENED = _of_page(
    "page.opened", template="log/page.html#opened", reverse=partial(_open_as_before, False), personal=True
)
PAGE_CLOSED = _of_page(
    "page.closed", template="log/page.html#closed", reverse=partial(_open_as_before, True), personal=True
)
PAGE_DELETED = _of_page("page.deleted", template="log/page.html#deleted", reverse=_bring_back, personal=True)
PAGE_SHARED = _of_page(
    "page.shared",
    payload=Payload(Page, secret=at_least({"sharing": SHARING, "before": SHARING})),
    template="log/page.html#shared",
    reverse=_share_as_before,
    personal=True,
)
