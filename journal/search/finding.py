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


def search(member: Member, typed: str, before: int | None = None) -> Results:
    """With `before`, only older posts: all else was on the first page."""
    with within(ASKED.key):
        query = Query.of(ASKED.clean(typed))
    if not query.words:
        return Results(query)
    posts = sources.posts(member, query, before, POSTS_A_PAGE + 1)
    older = posts[POSTS_A_PAGE - 1].id if len(posts) > POSTS_A_PAGE else None
    return Results(query, [*([] if before else _named_things(member, query)), *posts[:POSTS_A_PAGE]], older)


def _named_things(member: Member, query: Query) -> list[Hit]:
    """By kind, and within one, those whose name matches first."""
    things = [
        *sources.pages(member, query),
        *sources.characters(member),
        *sources.aspects(member),
        *sources.scenes(member),
        *sources.counters(member),
    ]
    found = [things[at] for at in sorted(query.among([f"{each.title} {each.text}" for each in things]))]
    by_name = query.among([each.title for each in found])
    order = sorted(range(len(found)), key=lambda at: (list(KINDS).index(found[at].kind), at not in by_name))
    return [found[at] for at in order]
