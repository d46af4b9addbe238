"""What a change of the game, or its undo, must not take from under sheets and waiting rolls."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.actions.game import before_saving
from campaigns.events import GAME_CHANGED
from campaigns.games import has_own_game
from campaigns.kinds import also_undoes
from campaigns.models import Campaign, Event, Member
from campaigns.obstacles import standing_after
from characters.actions import delete_character
from characters.events import CREATED
from characters.models import Character
from rules.definitions.game import Game
from rules.overlays.hiding import types_of
from rules.refusals import Refused
from rules.sheets.states import SHEET_TYPE
from scenes.models import Aspect, Exchange


@before_saving
def _keep_the_types_that_rolls_wait_on(member: Member, old: Game, new: Game) -> None:
    """A built-in game's moves read today's sheets, whichever overlay they began under."""
    if has_own_game(member.campaign):
        return
    for character in _losing_their_type(member.campaign, old, new):
        if _exchanges_with(character).filter(waiting=True).exists():
            sentence = _(
                "“%s” would lose its type of sheet while a roll with it is waiting. Finish the roll first."
            )
            raise Refused(sentence % character.name, code="move_in_progress")


@also_undoes(GAME_CHANGED)
def _leave_waiting_rolls_their_overlay(member: Member, event: Event) -> None:
    waiting = member.campaign.exchanges.filter(waiting=True, undone=False, definition_key=event.subject)
    if not has_own_game(member.campaign) and (exchange := waiting.order_by("group").last()):
        sentence = _("A roll that began under these rules is still waiting. Finish it or undo it first.")
        raise Refused(sentence, code="changed_since", in_the_way=exchange.group)


@also_undoes(GAME_CHANGED)
def _leave_sheets_their_types(member: Member, event: Event) -> None:
    campaign = member.campaign
    old, new = (
        campaign.definitions.get(key=key).rules.game for key in (event.subject, event.secret["before"])
    )
    for character in _losing_their_type(campaign, old, new):
        history = list(standing_after(event).filter(subject=character.key))
        if _is_as_the_save_made_it(character, history, event):
            delete_character(member, character.pk)
            continue
        sentence = _(
            "“%(name)s” has the type of sheet “%(type)s”, which this undo would take away. "
            "Delete that sheet or change its type first."
        )
        its_type = next(each.name for each in old.sheets if each.key == character.values[SHEET_TYPE])
        cause: dict[str, Any] = {"in_the_way": history[0].number} if history else {}
        raise Refused(sentence % {"name": character.name, "type": its_type}, code="changed_since", **cause)


def _losing_their_type(campaign: Campaign, old: Game, new: Game) -> list[Character]:
    lost = [each.key for each in old.sheets if each.key not in types_of(new)]
    characters = campaign.characters.filter(deleted=False).order_by("pk") if lost else ()
    return [each for each in characters if each.values.get(SHEET_TYPE) in lost]


def _exchanges_with(character: Character) -> QuerySet[Exchange]:
    """Its key is anywhere in their state, so also where it only lends a rating."""
    return character.campaign.exchanges.filter(undone=False, state__icontains=character.key)


def _is_as_the_save_made_it(character: Character, history: list[Event], save: Event) -> bool:
    """The party's first ship is made straight after the save that names it."""
    return (
        character.shared_with_all
        and [(each.kind, each.number) for each in history] == [(CREATED.key, save.number + 1)]
        and not _exchanges_with(character).exists()
        and not Aspect.objects.filter(character=character, gone=False).exists()
    )
