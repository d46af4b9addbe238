"""Undoing a move gives its maker the turn back, unless another fighter has begun theirs."""

from campaigns.models import Event, Member
from campaigns.obstacles import standing_after
from campaigns.revisions import put_back
from scenes.in_play import InPlay
from scenes.models import Conflict


def give_turn_back(member: Member, turn_ended: Event) -> None:
    conflict = Conflict.objects.get(campaign=member.campaign, key=turn_ended.subject)
    if not _has_moved_on(member, conflict, turn_ended):
        put_back(conflict, turn_ended, lenient=True)


def _has_moved_on(member: Member, conflict: Conflict, turn_ended: Event) -> bool:
    campaign, spent = member.campaign, turn_ended.secret["after"]["acted"]
    is_in_order = campaign.rules.turns.queue(list(InPlay.of(campaign).actors(member).values()))
    if not (is_in_order and conflict.round in spent.values()):
        return False
    if not campaign.exchanges.filter(group=turn_ended.group).exists():
        return False  # the turn is all that there is to undo
    ended = standing_after(turn_ended).filter(kind=turn_ended.kind, subject=conflict.key)
    begun = campaign.exchanges.filter(
        group__gt=turn_ended.number,
        undone=False,
        move__in=[move.key for move in campaign.rules.moves if move.takes_turn],
        character__key__in=set(conflict.order) - set(spent),
    )
    return ended.exclude(group=turn_ended.group).exists() or begun.exists()
