from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from journal.search import sources
from journal.search.hits import Hit
from journal.search.matching import Query
from rules.inputs import Text, within

ASKED = Text("q", pgettext_lazy("noun", "Search"))
POSTS_A_PAGE = 20
PAGES_AT_ONCE = 20
KINDS = {
    "page": _("Journal"),
    "character": _("Characters"),
    "aspect": _("Aspects"),
    "scene": _("Scenes"),
    "counter": _("Counters"),
    "post": _("Posts"),
}


@dataclass(frozen=True)
class Results:
    query: Query
    hits: list[Hit] = field(default_factory=list)
    before: int | None = None  # where there are older posts
    after: int | None = None  # where there are more of the journal's pages


def search(member: Member, typed: str, before: int | None = None, after: int | None = None) -> Results:
    """With `before`, older posts, and with `after`, more pages: all else was in the first answer."""
    with within(ASKED.key):
        query = Query.of(ASKED.clean(typed))
    if not query.words:
        return Results(query)
    is_first = not (before or after)
    pages = list(sources.pages(member, query, after or None, PAGES_AT_ONCE + 1)) if after or is_first else []
    posts = sources.posts(member, query, before, POSTS_A_PAGE + 1) if before or is_first else []
    hits = [
        *pages[:PAGES_AT_ONCE],
        *(_named_things(member, query) if is_first else []),
        *posts[:POSTS_A_PAGE],
    ]
    return Results(query, hits, _last_shown(posts, POSTS_A_PAGE), _last_shown(pages, PAGES_AT_ONCE))


def _last_shown(hits: list[Hit], shown: int) -> int | None:
    return hits[shown - 1].id if len(hits) > shown else None


def _named_things(member: Member, query: Query) -> list[Hit]:
    """By kind, and within one, those whose name matches first."""
    things = [
        *sources.characters(member),
        *sources.aspects(member),
        *sources.scenes(member),
        *sources.counters(member),
    ]
    # A name apart from its text, which the copies of a character share.
    texts = [text for each in things for text in (each.title, each.text)]
    has, wanted = dict(zip(texts, query.words_in(texts), strict=True)), set(query.words)
    found = [each for each in things if has[each.title] | has[each.text] == wanted]
    return sorted(found, key=lambda each: (list(KINDS).index(each.kind), has[each.title] != wanted))
