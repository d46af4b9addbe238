"""A counter is made, changed, closed and deleted."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Max
from django.utils.translation import gettext as _

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.kinds import InChronicle
from campaigns.log import Entry, Reading
from campaigns.models import Event, Member
from campaigns.revisions import changed_since, put_back, register_revision
from counters.events.common import in_the_way, new_words, of_counter
from counters.history import History, before, boxes_in, is_swap
from counters.models import Counter, Preset
from counters.sliding import slide_down

WORKED_OUT = ("fired", "closed", "winner")

_plain = partial(of_counter, description="`counter`. Those who lose sight of it get only its `id`")

CREATED = _plain("counter.created", "created", in_log=False, changes=Changes.LAYOUT)
DELETED = _plain("counter.deleted", "deleted", in_log=False, changes=Changes.LAYOUT)


def _change_back(member: Member, history: History, event: Event) -> None:
    counter = history.counter
    if boxes_in(event) and history.undone_since(event) and _reword_where_it_is_now(counter, event):
        return
    if is_swap(event):
        closings = history.standing(CLOSED, since=event.number)
        if named := [each for each in closings if history.is_by_hand(each) and history.winner_of(each)]:
            raise in_the_way(counter, named)
    had = counter.addresses
    put_back(counter, event, apart_from=WORKED_OUT)
    if sorted(key for keys in counter.order.values() for key in keys) != sorted(counter.levels):
        raise changed_since(counter)
    if lost := (had - counter.addresses) & counter.marks.keys():
        raise in_the_way(counter, [history.maker_of(address, counter.marks[address]) for address in lost])
    slide_down(member, history, event, counter.addresses - had)


def _reword_where_it_is_now(counter: Counter, edit: Event) -> bool:
    """For a mark that has moved down since, which is known by its words."""
    marks, words = counter.marks, new_words(edit)
    found = [
        each for each, mark in marks.items() if mark["text"] == words and mark.get("entry", 0) < edit.number
    ]
    if len(found) != 1:
        return False
    for address in boxes_in(edit):
        marks[found[0]] |= {"text": before(edit, "marks", address, "text") or ""}
    counter.save()
    return True


CHANGED = _plain(
    "counter.changed", "changed", _change_back, in_log=False, changes=Changes.LAYOUT | Changes.PAST
)


def _strike_out(member: Member, history: History, event: Event) -> None:
    """A closing or a reopening holds for as long as its line stands in the log."""


def _reopenings(reading: Reading) -> dict[str, int]:
    standing = reading.campaign.events.filter(undone=False, undoing=False)
    reopened = standing.filter(subject__in=reading.subjects, kind=REOPENED.key)
    return dict(reopened.values_list("subject").annotate(Max("number")))


def _ending(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    """Unless it has been reopened since, in this session or a later one."""
    if entry.event.number > reading.load(_reopenings).get(entry.event.subject, 0):
        side, winner = entry.data.get("winner_label"), entry.data.get("winner") or ""
        text = _("Winner: %s") % side if side else reading.campaign.rules.term(winner) or _("Closed")
        yield Beat.of(entry, "counter", entry.data["counter"]["name"], text, icon="timer")


REOPENED = _plain("counter.reopened", "reopened", _strike_out, changes=Changes.COUNTER)
CLOSED = of_counter(
    "counter.closed",
    "closed",
    _strike_out,
    description="`counter`, `winner`, `winner_label`",
    told={"winner": str, "winner_label": str},
    personal=True,
    chronicle=InChronicle(_ending),
    changes=Changes.COUNTER,
)

_of_preset = partial(
    register_revision, model=Preset, description="`preset`. Sent to GMs only", why_no_line="It is not play"
)

PRESET_SAVED = _of_preset("preset.saved", changes=Changes.LAYOUT)
PRESET_DELETED = _of_preset("preset.deleted", changes=Changes.LAYOUT)
