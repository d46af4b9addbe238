"""Undo is a new event. It reverses a whole action, or a whole exchange, from its last event back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns import events
from campaigns.access import members_of, require_player
from campaigns.kinds import KINDS, Reverse
from campaigns.log import Reading
from campaigns.models import Event, Member, Role
from campaigns.obstacles import InTheWay, naming_the_cause
from campaigns.writing import action, record, writing_of
from rules.refusals import Forbidden, NotFound, Refused

_GUARDS: list[Callable[[Member], AbstractContextManager[None]]] = []


def around_undo(guard: Callable[[Member], Iterator[None]]) -> None:
    """For what no one event can answer for. It yields for the reversal, then mends the result or refuses."""
    _GUARDS.append(contextmanager(guard))


@action
def undo(member: Member, number: int) -> Event:
    log = member.campaign.events.select_related("actor__user")
    event = log.filter(number=number).first()
    if event is None or not Reading(member.campaign, [event]).tells(member):
        raise NotFound
    require_player(member)
    group = list(log.filter(group=event.group).order_by("-number"))
    if not member.is_gm:
        _check_own(member, group, log)
    if event.undone and not _reversible(group):
        raise Refused(_("That is undone already."), code="already_undone")
    if not _reversible(group):
        raise Refused(_("That cannot be undone. Change it by hand instead."), code="cannot_undo")
    witnesses = _witnesses(member, group)
    reverse_all(member, group)
    if writing_of(member).shows:
        witnesses.add(events.EVERYONE)
    told = {"witnesses": sorted(witnesses | _witnesses(member, group))}
    return record(member, events.UNDONE, "", {"group": event.group}, told)


def reverse_all(member: Member, newest_first: Sequence[Event]) -> None:
    writing = writing_of(member)
    writing.undoing = True
    in_order = sorted(newest_first, key=lambda event: not KINDS[event.kind].goes_back_first(event))
    try:
        with ExitStack() as guards:
            for guard in _GUARDS:
                guards.enter_context(guard(member))
            for event, reverse in _reversible(in_order):
                for step in (reverse, *KINDS[event.kind].also_reverse):
                    step(member, event)
                event.undone = True
                event.save(update_fields=["undone"])
    except InTheWay as refusal:
        raise naming_the_cause(member, event, refusal) from None
    writing.undoing = False


def _reversible(group: Iterable[Event]) -> list[tuple[Event, Reverse]]:
    standing = [event for event in group if not (event.undone or event.undoing)]
    return [(event, reverse) for event in standing if (reverse := KINDS[event.kind].reverse)]


def _check_own(member: Member, group: Sequence[Event], log: QuerySet[Event]) -> None:
    if not all(KINDS[event.kind].personal and event.actor_id == member.pk for event in group):
        raise Forbidden(
            _("You can undo your own ticks, spends and edits. Ask the GM for the rest."), code="gm_only"
        )
    in_play = [kind.key for kind in KINDS.values() if kind.personal and kind.in_log]
    later = log.filter(
        number__gt=group[0].number, actor=member, kind__in=in_play, undone=False, undoing=False
    )
    if group[0].kind in in_play and later.exclude(public__has_key="ruled").exists():
        raise Refused(_("You can undo only your last tick or spend."), code="not_the_last")


def _witnesses(member: Member, group: Sequence[Event]) -> set[str]:
    """Who can see any of these events. Undo itself can take that away, and their pages must still follow."""
    reading = Reading(member.campaign, group)
    anyone = Member(campaign=member.campaign, role=Role.SPECTATOR, key=events.EVERYONE)
    return {each.key for each in [anyone, *members_of(member.campaign)] if reading.tells(each)}
