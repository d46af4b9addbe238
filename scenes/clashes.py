"""What play never leads to, though taking back an old action could."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.events import SESSION_STARTED
from campaigns.models import GameSession, Member, Role
from campaigns.obstacles import InTheWay
from characters.models import Character
from scenes import events
from scenes.in_play import InPlay
from scenes.models import Conflict, Place, SceneState


def clashes(in_play: InPlay) -> Iterator[InTheWay]:
    conflicts = Conflict.objects.filter(campaign=in_play.campaign, scene__gone=False)
    for conflict in conflicts:
        if not conflict.gone:
            yield from _of_conflict(in_play, conflict)
            yield from _of_turns(in_play, conflict)
        elif conflict.ended:
            reason = _("A conflict in “%s” would have ended without beginning.") % conflict.scene
            yield InTheWay(reason, Q(subject=conflict.key, kind=events.CONFLICT_ENDED.key))
    yield from _of_sessions(in_play)
    yield from _of_payments(in_play)


def _of_conflict(in_play: InPlay, conflict: Conflict) -> Iterator[InTheWay]:
    scene, started = conflict.scene, Q(subject=conflict.key, kind=events.CONFLICT_STARTED.key)
    if conflict.ended:
        if scene.state == SceneState.PREPARED:
            reason = _("A conflict would have been fought in “%s”, which has not been opened.") % scene
            yield InTheWay(reason, started)
    elif scene.is_open:
        for fighter in (in_play.active[key] for key in conflict.order if key in in_play.active):
            yield from _of_fighter(in_play, conflict, fighter)
    else:
        reason = _("A conflict would be running in “%s”, which is not open.") % scene
        yield InTheWay(reason, started | Q(subject=scene.key, kind=events.SCENE_ENDED.key))


def _of_turns(in_play: InPlay, conflict: Conflict) -> Iterator[InTheWay]:
    for key, acted in conflict.acted.items():
        if acted > conflict.round:
            reason = _("%s would have acted in a round that has not begun.") % in_play.characters[key]
            yield InTheWay(reason, Q(subject=conflict.key, secret__after__acted__contains={key: acted}))


def _of_fighter(in_play: InPlay, conflict: Conflict, fighter: Character) -> Iterator[InTheWay]:
    if sum(fighter.key in each.order for each in in_play.conflicts.values()) > 1:
        yield InTheWay(_("%s would be in two conflicts.") % fighter, _joining(in_play, fighter))
    elif in_play.scene_of(fighter) != conflict.scene:
        places = Place.objects.filter(character=fighter)
        # An NPC with no place of its own goes where its leader goes, even out of a conflict's scene.
        if places or not fighter.is_npc:
            moved = Q(subject__in=[place.key for place in places])
            reason = _("%s would be in a conflict, but not in its scene.") % fighter
            yield InTheWay(reason, _joining(in_play, fighter) | moved | Q(kind=events.SCENE_OPENED.key))


def _joining(in_play: InPlay, fighter: Character) -> Q:
    theirs = Q(subject__in=[each.key for each in in_play.conflicts.values() if fighter.key in each.order])
    added = Q(secret__after__order__contains=[fighter.key]) & ~Q(
        secret__before__order__contains=[fighter.key]
    )
    return theirs & (Q(kind=events.CONFLICT_STARTED.key) | added)


def _of_sessions(in_play: InPlay) -> Iterator[InTheWay]:
    ended = dict(
        GameSession.objects.filter(campaign=in_play.campaign, gone=False).values_list("number", "ended")
    )
    for number in ended:
        if number > 1 and not ended.get(number - 1):
            reason = _("Session %d would not follow one that has ended.") % number
            yield InTheWay(reason, Q(kind=SESSION_STARTED.key))


def _of_payments(in_play: InPlay) -> Iterator[InTheWay]:
    campaign = in_play.campaign
    moves = [move.key for move in campaign.rules.moves if move.counts_on_sheet]
    for exchange in campaign.exchanges.filter(move__in=moves, undone=False):
        if reason := exchange.load().unearned(in_play.table(Member(campaign=campaign, role=Role.GM))):
            yield InTheWay(str(reason), Q(group=exchange.group))
