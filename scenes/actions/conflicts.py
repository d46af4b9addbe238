"""Who fights, in what order, and whose turn it is."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.access import require_gm, require_player
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from characters.access import playable, visible
from characters.models import Character
from rules.inputs import clean_all, clean_changes
from rules.refusals import Invalid, NotFound, Refused
from rules.sheets import Sight
from scenes import access, events
from scenes.actions.effects import mark_turn
from scenes.actions.scenes import leave_other_conflicts, put_in_scene
from scenes.in_play import InPlay
from scenes.models import Conflict


@action
def start_conflict(
    member: Member, scene_id: int, given: object, fighters: Sequence[int] | None = None
) -> Conflict:
    """Everyone in the scene fights, unless the GM names who."""
    scene, system = access.open_scene(member, scene_id), member.campaign.rules
    in_play = InPlay.of(require_gm(member).campaign)
    if scene.pk in in_play.conflicts:
        raise Refused(_("This scene has a conflict running already."), code="conflict_running")
    settings = clean_all(system.conflict_inputs(member.campaign.options), given)
    chosen = (
        in_play.cast(scene) if fighters is None else [visible(member, pk) for pk in dict.fromkeys(fighters)]
    )
    if any(each.retired for each in chosen):
        raise Invalid(_("Choose one of the listed values."), field="fighters")
    order = _by_initiative(member, [each.key for each in chosen], settings)
    for fighter in chosen:
        if in_play.scene_of(fighter) != scene:
            put_in_scene(member, scene_id, fighter.pk)
        elif (
            fighter.key not in in_play.places
        ):  # came here with the party or a leader, perhaps from a conflict
            leave_other_conflicts(member, scene, fighter)
    conflict = Conflict(campaign=member.campaign, scene=scene, settings=settings, order=order)
    revise(member, conflict, events.CONFLICT_STARTED, gone=False)
    return conflict


@action
def change_conflict(member: Member, conflict_id: int, given: object, *, sort: bool = False) -> Conflict:
    conflict = access.running(member, conflict_id)
    inputs = require_gm(member).campaign.rules.conflict_inputs(member.campaign.options)
    settings = conflict.settings | clean_changes(inputs, given)
    order = _by_initiative(member, conflict.order, settings) if sort else conflict.order
    revise(member, conflict, events.CONFLICT_CHANGED, settings=settings, order=order)
    return conflict


@action
def reorder(member: Member, conflict_id: int, character_id: int, position: int) -> None:
    """Put one fighter at a place in the order, counted from 0."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    order = [key for key in conflict.order if key != fighter.key]
    order.insert(position, fighter.key)
    revise(require_gm(member), conflict, events.CONFLICT_CHANGED, order=order)


@action
def add_fighter(member: Member, conflict_id: int, character_id: int) -> None:
    """They act last, this round included."""
    conflict, character = access.running(member, conflict_id), visible(member, character_id)
    if character.retired:
        raise Invalid(_("Choose one of the listed values."), field="character")
    put_in_scene(require_gm(member), conflict.scene_id, character_id)
    revise(
        member, conflict, events.CONFLICT_CHANGED, order=list(dict.fromkeys([*conflict.order, character.key]))
    )


@action
def remove_fighter(member: Member, conflict_id: int, character_id: int) -> None:
    conflict, fighter = _fighter(member, conflict_id, character_id)
    order = [key for key in conflict.order if key != fighter.key]
    revise(require_gm(member), conflict, events.CONFLICT_CHANGED, order=order)


@action
def set_out(member: Member, conflict_id: int, character_id: int, out: bool) -> None:
    conflict, fighter = _fighter(member, conflict_id, character_id)
    require_gm(member)
    if pool := fighter.sheet.emptied:
        if out:
            return
        words = {"name": fighter, "pool": pool.label}
        raise Refused(_("%(name)s is out until “%(pool)s” is above 0.") % words, code="still_down")
    others = {key: reason for key, reason in conflict.out.items() if key != fighter.key}
    fallen = {fighter.key: conflict.put_out.get(fighter.key, "taken_out")} if out else {}
    revise(member, conflict, events.CONFLICT_CHANGED, out=others | fallen)


@action
def end_turn(
    member: Member, conflict_id: int, character_id: int, round_number: int, ended: bool = True
) -> None:
    """Names the fighter and the round, so that a second click cannot end someone else's turn."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    playable(member, character_id)
    if round_number != conflict.round or (conflict.acted.get(fighter.key) == conflict.round) == ended:
        raise Refused(_("The table has moved on since that was asked."), code="stale")
    if not ended:
        require_gm(member)
    elif not member.is_gm and fighter not in InPlay.of(member.campaign).due(conflict):
        raise Refused(_("It is not the turn of %s.") % fighter, code="out_of_turn")
    mark_turn(member, conflict, fighter.key, ended=ended)


@action
def pass_turn(member: Member, conflict_id: int, character_id: int) -> None:
    """To this fighter, from whoever has just acted."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    in_play = InPlay.of(require_player(member).campaign)
    picker, waiting = in_play.picker(conflict), in_play.yet_to_act(conflict)
    if picker is None or picker.sight(member) < Sight.OWNER or fighter not in waiting:
        raise Refused(_("The turn is not yours to pass to them."), code="out_of_turn")
    order = [key for key in conflict.order if key != fighter.key]
    order.insert(conflict.order.index(waiting[0].key), fighter.key)
    revise(member, conflict, events.TURN_PASSED, order=order, passed_by="")


def _fighter(member: Member, conflict_id: int, character_id: int) -> tuple[Conflict, Character]:
    conflict, character = access.running(member, conflict_id), visible(member, character_id)
    if character.key not in conflict.order:
        raise NotFound
    return conflict, character


def _by_initiative(member: Member, keys: Sequence[str], settings: dict[str, object]) -> list[str]:
    table = InPlay.of(member.campaign).table(member)
    return sorted(
        keys, key=lambda key: (-member.campaign.rules.initiative(table[key], settings), table[key].is_npc)
    )
