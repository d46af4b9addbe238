"""Changing a campaign's game. Drafts are private, and are no events."""

from collections.abc import Callable

from django.db.models import Max
from django.utils.translation import gettext as _

from campaigns import events
from campaigns.access import require_gm
from campaigns.games import current_definition, draft_of, game_for, has_own_game
from campaigns.models import Definition, GameDraft, Member
from campaigns.writing import action, locked, record, refuse_if_archived
from rules.definitions.game import Game
from rules.refusals import Refused

STEPS_BACK = 10

_BEFORE_SAVING: list[Callable[[Member, Game, Game], None]] = []


def store_draft(member: Member, text: str, base: Definition | None = None) -> GameDraft:
    """`base` is the definition that the text is a change to, if not the one that their draft has."""
    game_for(require_gm(member).campaign, text)
    with locked(member):
        refuse_if_archived(member.campaign)
        draft = draft_of(member)
        if text != draft.text:
            draft.base = _stored(draft.base)
            draft.earlier = [*draft.earlier, [draft.base_id, draft.text]][-STEPS_BACK:]
        draft.text, draft.base = text, _stored(base) if base else draft.base
        return _kept(draft)


def take_back_draft(member: Member) -> GameDraft:
    """As it was before its last change."""
    with locked(member):
        refuse_if_archived(require_gm(member).campaign)
        draft = draft_of(member)
        if draft.earlier:
            draft.base_id, draft.text = draft.earlier.pop()
        return _kept(draft)


def _kept(draft: GameDraft) -> GameDraft:
    if draft.has_changes:
        draft.save()
        return draft
    discard_draft(draft.member)
    return draft_of(draft.member)


def _stored(definition: Definition) -> Definition:
    """A built-in game's first is stored only once something needs to name it."""
    if definition.pk:
        return definition
    if stored := definition.campaign.definitions.filter(key=definition.key).first():
        return stored
    definition.save()
    return definition


def discard_draft(member: Member) -> None:
    GameDraft.objects.filter(member=require_gm(member)).delete()


def before_saving(check: Callable[[Member, Game, Game], None]) -> None:
    """For a later app that may refuse a change from the first game to the second."""
    _BEFORE_SAVING.append(check)


def save_game(member: Member, text: str, seen: int | None = None) -> Definition:
    """Make this the game from now on. `seen` is the number of the definition that it is meant to replace."""
    game_for(require_gm(member).campaign, text)  # the slow part, which is kept for the check under the lock
    return _save(member, text, seen)


@action
def _save(member: Member, text: str, seen: int | None) -> Definition:
    campaign, before = member.campaign, current_definition(member)
    if seen not in (None, before.number):
        sentence = _("The game or your draft has changed since you looked. Look again.")
        raise Refused(sentence, code="overtaken", current=before.number)
    if text == before.text:
        return before
    game = game_for(campaign, text).game
    for check in _BEFORE_SAVING:
        check(member, before.rules.game, game)
    after = add_definition(member, text)
    record(member, events.GAME_CHANGED, after.key, {"version": after.number}, {"before": before.key})
    return after


def add_definition(member: Member, text: str) -> Definition:
    campaign = member.campaign
    if not has_own_game(campaign):
        _stored(current_definition(member))
    last = campaign.definitions.aggregate(last=Max("number", default=0))["last"]
    definition = campaign.definitions.create(number=last + 1, text=text, author=member)
    play_by(member, definition.key)
    return definition


def play_by(member: Member, definition_key: str) -> None:
    campaign = member.campaign
    if not campaign.characters.exists():
        campaign.definitions.filter(key=campaign.definition_key).update(unplayed=True)
    campaign.definitions.filter(key=definition_key).update(unplayed=False)
    vars(campaign).pop("definition_keys", None)
    campaign.definition_key = definition_key
    campaign.save(update_fields=["definition_key"])
