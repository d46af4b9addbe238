"""Each passing of time is one action, undone as one."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns import events as campaign_events
from campaigns.access import require_gm
from campaigns.models import GameSession, Member
from campaigns.revisions import revise
from campaigns.writing import action
from rules.play import Chore, Moment
from rules.play.upkeep import aspect_chores
from rules.refusals import Refused
from scenes import access, events
from scenes.actions.effects import carry_out
from scenes.models import Scene, SceneState
from scenes.stage import Stage

Wanted = Callable[[str], bool]  # whether the GM left this chore ticked


def everything(key: str) -> bool:
    return True


@dataclass(frozen=True)
class Preview:
    """A chore as the GM reads it."""

    key: str
    who: str
    label: str


def chores(member: Member, moment: Moment, scene: Scene | None = None) -> list[Chore]:
    stage = Stage.of(require_gm(member).campaign)
    table = stage.table(member)
    actors = [table[each.key] for each in (stage.cast(scene) if scene else stage.in_play.values())]
    found = [chore for actor in actors for chore in member.campaign.rules.chores(table, moment, actor)]
    return [*found, *aspect_chores(table, moment, scene.key if scene else "", actors)]


def preview(member: Member, moment: Moment, scene: Scene | None = None) -> list[Preview]:
    table = Stage.of(member.campaign).table(member)
    return [
        Preview(each.key, each.who and table.name(each.who), each.label)
        for each in chores(member, moment, scene)
    ]


@action
def start_session(member: Member, wanted: Wanted = everything) -> GameSession:
    last = Stage.of(require_gm(member).campaign).session
    if last and not last.ended:
        raise Refused(_("A session is running already."), code="session_running")
    due = chores(member, Moment.SESSION)
    session = GameSession(campaign=member.campaign, number=last.number + 1 if last else 1)
    revise(member, session, campaign_events.SESSION_STARTED, gone=False)
    _do(member, due, wanted)
    return session


@action
def refresh(member: Member, wanted: Wanted) -> None:
    """A session's refresh for a latecomer, which leaves everyone else alone."""
    _do(member, chores(member, Moment.SESSION), wanted)


@action
def end_session(member: Member) -> GameSession:
    session = Stage.of(require_gm(member).campaign).session
    if session is None or session.ended:
        raise Refused(_("No session is running."), code="no_session")
    revise(member, session, campaign_events.SESSION_ENDED, ended=True)
    return session


@action
def end_round(member: Member, conflict_id: int, round_number: int, wanted: Wanted = everything) -> None:
    conflict = access.running(member, conflict_id)
    due = chores(member, Moment.ROUND, conflict.scene)
    if round_number != conflict.round:
        raise Refused(_("The table has moved on since that was asked."), code="stale")
    revise(member, conflict, events.ROUND_STARTED, {"round": conflict.round + 1}, round=conflict.round + 1)
    _do(member, due, wanted)


@action
def end_conflict(member: Member, conflict_id: int, wanted: Wanted = everything) -> None:
    conflict = access.running(member, conflict_id)
    due = chores(member, Moment.CONFLICT, conflict.scene)
    revise(member, conflict, events.CONFLICT_ENDED, ended=True)
    _do(member, due, wanted)


@action
def end_scene(member: Member, scene_id: int, wanted: Wanted = everything) -> None:
    scene = access.open_scene(member, scene_id)
    due = chores(member, Moment.SCENE, scene)
    if conflict := Stage.of(member.campaign).conflicts.get(scene.pk):
        revise(member, conflict, events.CONFLICT_ENDED, ended=True)
    revise(member, scene, events.SCENE_ENDED, state=SceneState.ENDED)
    _do(member, due, wanted)


def _do(member: Member, due: list[Chore], wanted: Wanted) -> None:
    for chore in due:
        carry_out(member, chore.effects if wanted(chore.key) else chore.otherwise)
