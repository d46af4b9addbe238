"""Making a move, and answering what it asks."""

from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.access import require_gm, require_player
from campaigns.kinds import Kind
from campaigns.models import Event, Member, Role
from campaigns.outcomes import OWN_ROLL, announce
from campaigns.writing import action, record, writing_of
from characters.access import playable
from characters.models import Character
from core.prepared import save
from rules import storage
from rules.inputs import Text, clean_all, within
from rules.play import Actor, Move, Option, Play, Prompt, Table
from rules.play.effects import Effect, EndTurn, LeaveFight, Rolled
from rules.refusals import Refused
from rules.sheets import Sight
from scenes import dice, events, stances
from scenes.actions.effects import carry_out
from scenes.actions.rolls import NOTE
from scenes.actions.turns import begin_turns
from scenes.in_play import InPlay
from scenes.models import Exchange
from scenes.sharing import Sharing
from scenes.visible import VisibleExchange, find_exchange


def mover(member: Member, character_id: int | None) -> tuple[Table, Actor | None]:
    """Who would make a move: one of the member's characters, or a GM as nobody."""
    if character_id is None:
        require_gm(member)
    key = "" if character_id is None else playable(member, character_id).key
    table = InPlay.of(member.campaign).table(member)
    return table, table.actors.get(key)


def open_moves(member: Member, table: Table, actor: Actor | None) -> list[type[Move]]:
    moves = [move for move in member.campaign.rules.moves if member.is_gm or not move.gm_only]
    return [move for move in moves if _is_offered(move, table, actor)]


def _is_offered(move: type[Move], table: Table, actor: Actor | None) -> bool:
    return bool(actor or not move.needs_actor) and move.offered(table, actor)


def open_move(member: Member, table: Table, actor: Actor | None, key: str) -> type[Move]:
    move = member.campaign.rules.move(key)
    if move.gm_only:
        require_gm(member)
    if not _is_offered(move, table, actor):
        raise move.refusal(table, actor)
    return move


def check_is_due(member: Member, actor: Actor | None, move: type[Move]) -> None:
    """A GM can act out of turn."""
    in_play = InPlay.of(member.campaign)
    if actor and move.takes_turn and not member.is_gm and (conflict := in_play.conflict_of(actor.key)):
        in_play.turn_order(conflict, member).check_may_move(actor)


def why_wait(member: Member, actor: Actor | None, move: type[Move]) -> str:
    """What making this move now would be refused with, for whatever offers it. Empty if it is due."""
    try:
        check_is_due(member, actor, move)
    except Refused as refusal:
        return str(refusal)
    return ""


@action
def make_move(
    member: Member, character_id: int | None, key: str, given: object, hidden: bool = False, note: str = ""
) -> Exchange:
    table, actor = mover(member, character_id)
    move, in_play = open_move(member, table, actor, key), InPlay.of(member.campaign)
    character = in_play.characters[actor.key] if actor else None
    if character:
        _check_turn(member, in_play, character, move)
    with within("note"):
        note = NOTE.clean(note)
    play = Play(table, dice.source)
    if actor and move.takes_turn:
        play.do(*stances.ended_by_acting(member.campaign, table, actor))
    state = move.start(play, actor, clean_all(move.inputs(table, actor), given))
    exchange = Exchange(
        campaign=member.campaign,
        move=key,
        definition_key=member.campaign.definition_key,
        starter=member,
        character=character,
        scene=in_play.scene_of(character) if character else None,
        note=note,
        hidden=hidden or move.sight == Sight.GM or _is_among_the_hidden(in_play, state),
    )
    exchange.state = Sharing(for_all_runners=not (hidden or member.is_gm)).with_step(member, character).stored
    return _advance(member, exchange, state, play, events.EXCHANGE_STARTED)


def _is_among_the_hidden(in_play: InPlay, state: Move) -> bool:
    """What hidden characters do and say among themselves stays secret after they are revealed."""
    return all(in_play.characters[who].hidden for who in state.involved)


def open_option(visible_exchange: VisibleExchange, step: int, prompt_key: str, option_key: str) -> Option:
    return _open_prompt(visible_exchange, step, prompt_key, option_key)[1]


def _open_prompt(
    visible_exchange: VisibleExchange, step: int, prompt_key: str, option_key: str
) -> tuple[Prompt, Option]:
    require_player(visible_exchange.member)
    if visible_exchange.exchange.undone or _is_stale(visible_exchange, step, prompt_key):
        raise Refused(_why_stale(visible_exchange, step, prompt_key), code="stale")
    # Whose it is comes first, since the options that someone has would tell of their sheet.
    check = partial(_check_may_answer, visible_exchange)
    return visible_exchange.move.option(visible_exchange.table, prompt_key, option_key, check)


def _why_stale(visible_exchange: VisibleExchange, step: int, prompt_key: str) -> str:
    exchange = visible_exchange.exchange
    if visible_exchange.sharing.names and not exchange.undone:
        first = _answers_since(exchange, step).filter(public__prompt=prompt_key).order_by("number").first()
        if first and first.actor_id != visible_exchange.member.pk:
            return _("%s has already answered.") % first.actor.name
    return _("The table has moved on since that was asked.")


def _answers_since(exchange: Exchange, step: int) -> QuerySet[Event]:
    return exchange.campaign.events.filter(
        group=exchange.group, kind=events.EXCHANGE_ANSWERED.key, public__step__gt=step
    )


def _check_may_answer(visible_exchange: VisibleExchange, prompt: Prompt) -> None:
    asked = visible_exchange.asked(prompt)
    if asked.is_own and not asked.may_answer:
        raise Refused(_("That roll is closed. Only the GM can still change it."), code="closed")
    if not asked.may_answer:
        raise Refused(_("That is not yours to answer: it is for %s.") % asked.name, code="out_of_turn")


def _is_stale(visible_exchange: VisibleExchange, step: int, prompt_key: str) -> bool:
    """Where several people are asked at once, one player's answer does not outdate another's question."""
    exchange = visible_exchange.exchange
    if visible_exchange.move.asks_apart and 0 < step < exchange.step:
        answered = _answers_since(exchange, step).values_list("public__prompt", flat=True)
        return any(visible_exchange.move.outdates(each, prompt_key) for each in answered)
    if not (visible_exchange.move.asks_many and 0 < step < exchange.step):
        return step != exchange.step
    since = _answers_since(exchange, step)
    return (
        visible_exchange.member.is_gm
        or since.filter(Q(public__prompt=prompt_key) | Q(actor__role=Role.GM)).exists()
    )


@action
def answer(member: Member, exchange_id: int, step: int, prompt: str, option: str, given: object) -> Exchange:
    visible_exchange = find_exchange(member, exchange_id)
    asked, chosen = _open_prompt(visible_exchange, step, prompt, option)
    answering = visible_exchange.in_play.characters.get(asked.who)
    visible_exchange.exchange.state |= visible_exchange.sharing.with_step(member, answering).stored
    writing_of(member).group = visible_exchange.exchange.group
    play = Play(visible_exchange.table, dice.source, carry_out_now=partial(_carry_out_now, member))
    visible_exchange.move.answer(play, chosen, given)
    if any(isinstance(each, Text) for each in chosen.inputs):
        visible_exchange.exchange.hidden |= _is_among_the_hidden(
            visible_exchange.in_play, visible_exchange.move
        )
    move = visible_exchange.move
    exchange = _advance(member, visible_exchange.exchange, move, play, events.EXCHANGE_ANSWERED, prompt)
    if member.is_gm and move.gm_releases and move.finished and exchange.rolled:
        _tell_its_player(exchange, visible_exchange.in_play.characters[move.involved[0]])
    return exchange


def _tell_its_player(exchange: Exchange, roller: Character) -> None:
    if players := [each.pk for each in roller.players]:
        announce(exchange.last_event, OWN_ROLL, Member.objects.filter(pk__in=players))


def _carry_out_now(member: Member, effect: Effect) -> Table:
    carry_out(member, [effect])
    return InPlay.of(member.campaign).table(member)


def _advance(
    member: Member, exchange: Exchange, state: Move, play: Play, kind: Kind, prompt: str = ""
) -> Exchange:
    carry_out(member, play.effects, exchange)
    if any(isinstance(effect, EndTurn | LeaveFight) for effect in play.effects):
        begin_turns(member)
    exchange.state = storage.dump(state) | Sharing.of(exchange.state).stored
    exchange.waiting = not state.finished
    exchange.rolled |= any(isinstance(effect, Rolled) for effect in play.effects)
    exchange.step += 1
    public: dict[str, Any] = {"exchange": exchange.key, "step": exchange.step, "prompt": prompt}
    event = record(member, kind, state.involved[0], public, {"state": exchange.state})
    exchange.group, exchange.last_event = event.group, event.number
    save(exchange)
    return exchange


def _check_turn(member: Member, in_play: InPlay, character: Character, move: type[Move]) -> None:
    conflict, system = in_play.conflict_of(character.key), member.campaign.rules
    waiting = [each for each in in_play.exchanges().values() if each.waiting]
    own = [each.move_class for each in waiting if each.character_id == character.pk]
    if conflict is None:
        begun = (each for each in waiting if each.move == move.key)
        is_busy = move.one_at_a_time and any(
            each.starter_id == member.pk or (character.is_shared and each.character_id == character.pk)
            for each in begun
        )
    else:
        is_busy = move.takes_turn and any(system.turns.is_held_by(each) for each in own)
    if move.before_dice and any(each.load().is_open_for(character.key) for each in waiting if each.rolled):
        raise Refused(_("It is too late for that: the dice have been rolled."), code="dice_rolled")
    if is_busy or (move.one_offer and any(each.key == move.key for each in own)):
        raise Refused(_("%s is in the middle of a move already.") % character, code="move_in_progress")
    check_is_due(member, in_play.actors(member)[character.key], move)
