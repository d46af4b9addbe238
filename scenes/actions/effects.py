"""Carries out what the rules ask for. For use inside an action."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.kinds import KINDS
from campaigns.models import Member, new_key
from campaigns.revisions import revise
from campaigns.undo import reverse_all
from campaigns.writing import writing_of
from characters.actions.falls import tell_fall
from characters.actions.sheet import apply
from characters.models import Character
from core.prepared import prepared
from rules.play import Chore
from rules.play import effects as asked
from rules.sheets import Change, List, Pool
from scenes import clocks, events, queries
from scenes.actions.aspects import revise_aspect
from scenes.actions.gm_pool import move_gm_pool
from scenes.actions.rolls import keep_roll
from scenes.chores import Wanted
from scenes.in_play import InPlay
from scenes.models import Aspect, Conflict, Exchange, Scene
from scenes.retracting import retracted
from scenes.stakes import after_refreshes

# An exchange that takes back its outcome keeps its dice and its own steps.
KEPT = (events.ROLLED, events.EXCHANGE_STARTED, events.EXCHANGE_ANSWERED)


def carry_out(member: Member, effects: Iterable[asked.Effect], exchange: Exchange | None = None) -> None:
    for effect in effects:
        match effect:
            case asked.Rolled() if exchange:
                character = _character(member, effect.who) if effect.who else None
                keep_roll(member, character, effect.outcome, hidden=exchange.hidden, move=exchange.move)
            case asked.AdjustPool() | asked.SpendStake() | asked.CancelDue():
                _adjust_pool(member, effect, exchange)
            case asked.AdjustGmPool() | asked.TurnClock():
                _count(member, effect, exchange)
            case asked.Write() | asked.AddRow():
                _write(member, effect)
            case asked.PlaceAspect():
                _place(member, effect, secretly=bool(exchange and exchange.hidden))
            case asked.ChangeAspect():
                _change(member, effect)
            case asked.EndTurn() | asked.LeaveFight():
                _update_fighter(member, effect)
            case asked.TakeBack() | asked.Retract():
                _take_back(member, effect)


def do_chores(member: Member, due: Iterable[Chore], wanted: Wanted) -> None:
    for chore in due:
        carry_out(member, chore.effects if wanted(chore) else chore.otherwise)


def _character(member: Member, key: str) -> Character:
    # Read again each time, since the effect before may have changed it.
    [character] = queries.character(member.campaign_id, key)
    character.campaign = member.campaign
    return character


@prepared
def _scene(campaign_id: int, key: str) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign_id, key=key)


def _adjust_pool(
    member: Member, wanted: asked.AdjustPool | asked.SpendStake | asked.CancelDue, exchange: Exchange | None
) -> None:
    character = _character(member, wanted.who)
    if (settled := after_refreshes(character, exchange, wanted)) is None:
        return
    effect, kept = settled
    if effect.pool in character.sheet.hidden:
        return
    pool, current = character.sheet.field(effect.pool, Pool), character.sheet[effect.pool]
    why = {
        "reason": effect.reason,
        "about": effect.about,
        "about_term": effect.about_term,
        "other": effect.other,
    }
    by = pool.room_for(current, effect.by) if effect.as_far_as_it_goes else effect.by
    if by or not effect.as_far_as_it_goes:
        change = Change.of(pool, current, pool.moved(current, by))
        apply(member, character, change, ruled=True, **kept, **({} if exchange and exchange.hidden else why))


def _count(member: Member, effect: asked.AdjustGmPool | asked.TurnClock, exchange: Exchange | None) -> None:
    """What is counted on the table, and on no sheet."""
    if isinstance(effect, asked.TurnClock):
        clocks.provided().turn(member, effect, exchange.character_id if exchange else None)
    else:
        move_gm_pool(member, member.campaign.scene_set.get(key=effect.scene), effect.by, effect.reason)


def _write(member: Member, effect: asked.Write | asked.AddRow) -> None:
    character = _character(member, effect.who)
    if effect.field in character.sheet.hidden:  # it keeps what it held, for when it is shown again
        return
    field, value = character.sheet.fields[effect.field], character.sheet[effect.field]
    if isinstance(effect, asked.AddRow):
        written = character.sheet.field(effect.field, List).with_row(value, new_key(), effect.cells)
    else:
        written = field.merged(value, effect.parts)
    if written != value:
        apply(member, character, Change.of(field, value, written), ruled=True, quiet=True)


def _place(member: Member, effect: asked.PlaceAspect, *, secretly: bool) -> None:
    given = effect.aspect
    # Words that were typed in secret wait for the GM to reveal them.
    is_typed = bool(given.text and not given.copy_of)
    aspect = Aspect(
        campaign=member.campaign,
        key=given.ref or new_key(),
        scene=next(iter(_scene(member.campaign_id, given.scene)), None),
        character=_character(member, given.on) if given.on else None,
        text=given.text,
        hidden=not given.public or (secretly and is_typed),
        free_uses=list(given.free_uses),
        lasts=given.lasts,
        left=given.left,
        copy_of=given.copy_of,
        details=dict(given.details),
    )
    revise_aspect(member, aspect, gone=False)


def _change(member: Member, effect: asked.ChangeAspect) -> None:
    aspect = Aspect.objects.get(campaign=member.campaign, key=effect.ref)
    # One that is discovered in a hidden zone leaves it, and so can be used while the zone stays a secret.
    leaves_zone = effect.changes.get("hidden") is False and aspect.is_in_secret_zone
    revise_aspect(member, aspect, **effect.changes, **({"zone": ""} if leaves_zone else {}))


def _take_back(member: Member, effect: asked.TakeBack | asked.Retract) -> None:
    done = member.campaign.events.filter(group=writing_of(member).group or 0)
    if isinstance(effect, asked.Retract):
        reverse_all(member, retracted(done, effect))
    else:
        since = done.filter(number__gt=effect.after).order_by("-number")
        if effect.one_step and (step := since.filter(kind=events.EXCHANGE_ANSWERED.key).last()):
            since = since.filter(number__lt=step.number)
        reverse_all(member, [each for each in since if KINDS[each.kind] not in KEPT])


def _update_fighter(member: Member, effect: asked.EndTurn | asked.LeaveFight) -> None:
    in_play = InPlay.of(member.campaign)
    conflict = in_play.conflict_of(effect.who)
    if conflict is None:  # the exchange outlived its conflict, or never had one
        if isinstance(effect, asked.LeaveFight):
            tell_fall(member, in_play.characters[effect.who], effect.reason, ruled=True)
    elif isinstance(effect, asked.LeaveFight):
        after = in_play.turn_order(conflict, member).with_reason(effect.who, effect.reason)
        revise(member, conflict, events.CONFLICT_CHANGED, out=after.put_out)
    elif effect.round == in_play.turn_order(conflict, member).as_fight(conflict.key).this_round:
        mark_turn(member, conflict, effect.who, ended=True)


def mark_turn(member: Member, conflict: Conflict, fighter: str, *, ended: bool) -> None:
    order = InPlay.of(member.campaign).turn_order(conflict, member)
    after = order.end_turn(fighter) if ended else order.give_turn_back(fighter)
    revise(member, conflict, events.TURN_PASSED, passed_by=after.passed_by)
    revise(member, conflict, events.TURN_ENDED, acted=after.acted)
