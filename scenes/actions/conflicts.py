"""Who fights, in what order, and whose turn it is."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.access import require_gm, require_player
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from characters.access import playable, visible
from rules.inputs import clean_all, clean_changes
from rules.play import Actor
from rules.play.order import TurnOrder, by_initiative
from rules.refusals import Invalid, NotFound, Refused
from scenes import access, events
from scenes.actions.effects import mark_turn
from scenes.actions.scenes import give_place, join_conflict, leave_other_conflicts
from scenes.actions.turns import begin_turns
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
            give_place(member, scene, fighter)
        elif (
            fighter.key not in in_play.places
        ):  # came here with the party or a leader, perhaps from a conflict
            leave_other_conflicts(member, scene, fighter)
    conflict = Conflict(campaign=member.campaign, scene=scene, settings=settings, order=order)
    revise(member, conflict, events.CONFLICT_STARTED, gone=False)
    begin_turns(member)
    return conflict


@action
def change_conflict(member: Member, conflict_id: int, given: object, *, sort: bool = False) -> Conflict:
    conflict = access.running(member, conflict_id)
    inputs = require_gm(member).campaign.rules.conflict_inputs(member.campaign.options)
    settings = conflict.settings | clean_changes(inputs, given)
    order = _by_initiative(member, conflict.order, settings) if sort else conflict.order
    revise(member, conflict, events.CONFLICT_CHANGED, settings=settings, order=order)
    begin_turns(member)
    return conflict


@action
def reorder(member: Member, conflict_id: int, character_id: int, position: int) -> None:
    """Put one fighter at a place in the order, counted from 0."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    moved = _turn_order(member, conflict).move_to(fighter.key, position)
    revise(require_gm(member), conflict, events.CONFLICT_CHANGED, order=moved.order)
    begin_turns(member)


@action
def add_fighter(member: Member, conflict_id: int, character_id: int) -> None:
    """They act last, this round included."""
    add_fighters(member, conflict_id, [character_id])


@action
def add_fighters(member: Member, conflict_id: int, character_ids: Sequence[int]) -> None:
    """Those who are elsewhere come into its scene."""
    conflict = access.running(member, conflict_id)
    joining = [visible(member, pk) for pk in dict.fromkeys(character_ids)]
    require_gm(member)
    if not joining:
        raise Invalid(_("Choose who joins the conflict."), field="character")
    for character in joining:
        give_place(member, conflict.scene, character)
    join_conflict(member, conflict, joining)


@action
def remove_fighter(member: Member, conflict_id: int, character_id: int) -> None:
    conflict, fighter = _fighter(member, conflict_id, character_id)
    order = [key for key in conflict.order if key != fighter.key]
    revise(require_gm(member), conflict, events.CONFLICT_CHANGED, order=order)
    begin_turns(member)


@action
def set_out(member: Member, conflict_id: int, character_id: int, out: bool) -> None:
    conflict, fighter = _fighter(member, conflict_id, character_id)
    order = _turn_order(require_gm(member), conflict)
    after = order.take_out(fighter) if out else order.bring_back(fighter)
    revise(member, conflict, events.CONFLICT_CHANGED, out=after.put_out)
    begin_turns(member)


@action
def end_turn(
    member: Member, conflict_id: int, character_id: int, round_number: int, ended: bool = True
) -> None:
    """Names the fighter and the round, so that a second click cannot end someone else's turn."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    playable(member, character_id)
    order = _turn_order(member, conflict)
    if round_number != order.round or order.has_acted(fighter.key) == ended:
        raise Refused(_("The table has moved on since that was asked."), code="stale")
    if not ended:
        require_gm(member)
    elif not member.is_gm:
        order.check_may_end_turn(fighter)
    mark_turn(member, conflict, fighter.key, ended=ended)
    begin_turns(member)


@action
def pass_turn(member: Member, conflict_id: int, character_id: int) -> None:
    """To this fighter, from whoever has just acted."""
    conflict, fighter = _fighter(member, conflict_id, character_id)
    after = _turn_order(require_player(member), conflict).pass_turn(fighter.key)
    revise(member, conflict, events.TURN_PASSED, order=after.order, passed_by=after.passed_by)
    begin_turns(member)


def _fighter(member: Member, conflict_id: int, character_id: int) -> tuple[Conflict, Actor]:
    conflict, character = access.running(member, conflict_id), visible(member, character_id)
    if character.key not in conflict.order:
        raise NotFound
    return conflict, InPlay.of(member.campaign).actors(member)[character.key]


def _turn_order(member: Member, conflict: Conflict) -> TurnOrder:
    return InPlay.of(member.campaign).turn_order(conflict, member)


def _by_initiative(member: Member, keys: Sequence[str], settings: dict[str, object]) -> list[str]:
    actors, system = InPlay.of(member.campaign).actors(member), member.campaign.rules
    return by_initiative((actors[key] for key in keys), lambda each: system.initiative(each, settings))
