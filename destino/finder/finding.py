"""The finder: a few letters of a name or a button, and the best rows of each kind."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext_lazy as _

from campaigns.models import Member
from destino.finder import things, written
from destino.finder.buttons import buttons
from destino.finder.matching import Fit, Sought
from destino.finder.moves import moves
from destino.finder.results import Result
from destino.finder.saved_rolls import saved_rolls
from journal.search.finding import ASKED
from rules.inputs import within
from rules.refusals import Words

ROWS_A_GROUP = 6
KINDS = {
    "character": _("Characters"),
    "destination": _("Go to"),
    "scene": _("Scenes"),
    "page": _("Journal"),
    "counter": _("Counters"),
    "action": _("Actions"),
    "aspect": _("Aspects"),
    "entry": _("On the sheet"),
}


@dataclass(frozen=True)
class Group:
    kind: str
    results: list[Result]
    best: Fit

    @property
    def label(self) -> Words:
        return KINDS[self.kind]


def find(member: Member, typed: str) -> list[Group]:
    """The group with the best match first. Before anything is typed, the cast and the likeliest actions."""
    with within(ASKED.key):
        sought = Sought(ASKED.clean(typed))
    sources = {"character": things.characters(member)}
    if sought.words:
        sources |= {
            "destination": things.destinations(member),
            "scene": things.scenes(member),
            "page": things.pages(member),
            "counter": things.counters(member),
        }
    sources["action"] = _actions(member, sought)
    if sought.words:
        sources |= {"aspect": written.aspects(member), "entry": written.entries(member)}
    groups = [group for kind, results in sources.items() if (group := _best(kind, results, sought))]
    return sorted(groups, key=lambda group: group.best)


def _actions(member: Member, sought: Sought) -> Iterator[Result]:
    """None in a preview, where they would be done as the GM."""
    if member.campaign.archived or member.preview:
        return
    if sought.words:
        yield from chain(buttons(member), saved_rolls(member), moves(member, sought))
    elif member.is_gm:
        yield from buttons(member)
    else:
        yield from chain(moves(member, sought), saved_rolls(member), buttons(member))


def _best(kind: str, results: Iterable[Result], sought: Sought) -> Group | None:
    fits = ((sought.fit(str(each.title), str(each.also)), each) for each in results)
    found = [(fit, each) for fit, each in fits if fit is not None]
    if sought.words:
        found.sort(key=lambda pair: (pair[0], pair[1].rank))
    return Group(kind, [each for _fit, each in found[:ROWS_A_GROUP]], found[0][0]) if found else None
