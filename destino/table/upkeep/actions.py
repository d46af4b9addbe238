"""Each passing of time is one action, undone as one."""

from django.utils.translation import gettext as _

from campaigns import events as campaign_events
from campaigns.access import require_gm
from campaigns.models import GameSession, Member
from campaigns.revisions import revise
from campaigns.writing import action
from characters.models import Character
from destino.table.upkeep.next_scene import prepared_scenes
from rules.play import Moment
from rules.refusals import Refused
from scenes import access, events
from scenes.actions import open_scene, put_in_scene
from scenes.actions.effects import do_chores
from scenes.actions.turns import begin_turns
from scenes.chores import Wanted, as_offered, chores
from scenes.in_play import InPlay
from scenes.models import Conflict, SceneState


@action
def start_session(member: Member, wanted: Wanted = as_offered) -> GameSession:
    last = InPlay.of(require_gm(member).campaign).session
    if last and not last.ended:
        raise Refused(_("A session is running already."), code="session_running")
    due = chores(member, Moment.SESSION)
    session = GameSession(campaign=member.campaign, number=last.number + 1 if last else 1)
    revise(member, session, campaign_events.SESSION_STARTED, gone=False)
    do_chores(member, due, wanted)
    return session


@action
def refresh(member: Member, wanted: Wanted) -> None:
    """A session's refresh for a latecomer, which leaves everyone else alone."""
    do_chores(member, chores(member, Moment.SESSION), wanted)


@action
def end_session(member: Member, wanted: Wanted = as_offered) -> GameSession:
    session = InPlay.of(require_gm(member).campaign).session
    if session is None or session.ended:
        raise Refused(_("No session is running."), code="no_session")
    due = chores(member, Moment.INTERVAL)
    revise(member, session, campaign_events.SESSION_ENDED, ended=True)
    do_chores(member, due, wanted)
    return session


@action
def end_round(member: Member, conflict_id: int, round_number: int, wanted: Wanted = as_offered) -> None:
    conflict = access.running(member, conflict_id)
    due = chores(member, Moment.ROUND, conflict.scene)
    if round_number != conflict.round:
        raise Refused(_("The table has moved on since that was asked."), code="stale")
    revise(member, conflict, events.ROUND_STARTED, {"round": conflict.round + 1}, round=conflict.round + 1)
    do_chores(member, due, wanted)
    begin_turns(member)


@action
def end_conflict(member: Member, conflict_id: int, wanted: Wanted = as_offered) -> None:
    conflict = access.running(member, conflict_id)
    due = chores(member, Moment.CONFLICT, conflict.scene)
    _close(member, conflict)
    do_chores(member, due, wanted)


@action
def end_scene(
    member: Member, scene_id: int, wanted: Wanted = as_offered, next_scene: int | None = None
) -> None:
    """`next_scene` is the id of a prepared one to open, for the player characters of this one."""
    scene = access.open_scene(member, scene_id)
    due = chores(member, Moment.SCENE, scene)
    party = [each for each in InPlay.of(member.campaign).cast(scene) if not each.is_npc]
    if conflict := InPlay.of(member.campaign).conflicts.get(scene.pk):
        _close(member, conflict)
    revise(member, scene, events.SCENE_ENDED, state=SceneState.ENDED)
    do_chores(member, due, wanted)
    if next_scene is not None:
        _move_on(member, next_scene, party, {chore.key for chore in due})


def _move_on(member: Member, scene_id: int, party: list[Character], decided: set[str]) -> None:
    if not prepared_scenes(member).filter(pk=scene_id).exists():
        raise Refused(_("That is not one of the prepared scenes."), code="not_prepared", field="next_scene")
    if InPlay.of(member.campaign).scenes:  # or else whoever has no place is in the only open scene
        for character in party:
            put_in_scene(member, scene_id, character.pk)
    # A chore that the GM left undone at the ending is not done at the opening either.
    open_scene(member, scene_id, lambda chore: chore.ticked and chore.key not in decided)


def _close(member: Member, conflict: Conflict) -> None:
    """It keeps who was down at its end, however they heal."""
    out = InPlay.of(member.campaign).turn_order(conflict, member).out
    revise(member, conflict, events.CONFLICT_ENDED, ended=True, out=out)
