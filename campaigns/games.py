"""Reads a campaign's game: its definitions, the keys that they have used, and a GM's draft."""

from collections.abc import Collection
from functools import lru_cache

from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.access import memberships_of, require_gm
from campaigns.models import Campaign, Definition, GameDraft, Member, Role
from rules.defined import DefinedGame
from rules.defined.effects import ROLL_TERM
from rules.definitions import file
from rules.definitions.checks import is_key
from rules.definitions.game import BLANK, Game
from rules.definitions.stored import check_keys, stored_by
from rules.overlays import empty_overlay
from rules.refusals import Invalid, NotFound
from rules.sheets import Field, Figure
from rules.systems import SYSTEMS, rules_from
from rules.vocabulary import natural_order


def has_own_game(campaign: Campaign) -> bool:
    """Or else it plays a built-in game, and its definitions are overlays."""
    return campaign.system not in SYSTEMS


def current_definition(member: Member) -> Definition:
    """Only for a GM, since a definition can hold secrets."""
    campaign = require_gm(member).campaign
    return campaign.definitions.filter(key=campaign.definition_key).first() or _as_built(member)


def numbered_definition(member: Member, number: int) -> Definition:
    if definition := require_gm(member).campaign.definitions.filter(number=number).first():
        return definition
    if number == 1 and not has_own_game(member.campaign):
        return _as_built(member)
    raise NotFound


def _as_built(member: Member) -> Definition:
    campaign = member.campaign
    text = empty_overlay(SYSTEMS[campaign.system])
    return Definition(
        campaign=campaign, key="", number=1, text=text, author=member, saved_at=campaign.created_at
    )


def replaced_by(definition: Definition) -> Definition | None:
    """What the table played until this was saved. After an undo, that is not the one numbered before it."""
    campaign = definition.campaign
    saved = campaign.events.filter(subject=definition.key, undoing=False).order_by("number").first()
    if saved:
        return campaign.definitions.filter(key=saved.secret.get("before")).first()
    return campaign.definitions.filter(number__lt=definition.number).order_by("number").last()


def with_own_games(user: User) -> list[Campaign]:
    """The campaigns that they run whose game or overlay can be copied, by name."""
    seats = memberships_of(user).filter(role=Role.GM).exclude(campaign__definition_key="")
    return sorted((seat.campaign for seat in seats), key=lambda campaign: natural_order(campaign.name))


def worth_copying(user: User, into: Campaign | None = None) -> list[Campaign]:
    """For a new campaign, or else those others whose file this one can take."""
    found = (each for each in with_own_games(user) if not each.rules.is_empty and each != into)
    return [each for each in found if into is None or _base_of(each) == _base_of(into)]


def _base_of(campaign: Campaign) -> str:
    return BLANK if has_own_game(campaign) else campaign.system


def own_game_of(user: User, campaign_id: int) -> Campaign:
    for campaign in with_own_games(user):
        if campaign.pk == campaign_id:
            return campaign
    raise Invalid(_("Choose a campaign that you run, and that has a game of its own or an overlay."))


def draft_of(member: Member) -> GameDraft:
    """If they have none, an unsaved one that is the game as it stands."""
    if draft := GameDraft.objects.filter(member=require_gm(member).pk).select_related("base").first():
        draft.member, draft.base.campaign = member, member.campaign
        return draft
    current = current_definition(member)
    return GameDraft(member=member, base=current, text=current.text)


def used_keys(campaign: Campaign) -> dict[str, str]:
    """What sheets may hold, by any definition so far: `{"gear": "list", "gear.name": "text"}`."""
    played = campaign.definition_keys if campaign.characters.exists() else []
    return {key: kind for each in played for key, kind in _used_by(campaign.pk, each).items()}


@lru_cache(maxsize=5000)
def _used_by(campaign_id: int, definition_key: str) -> dict[str, str]:
    return {each.key: each.kind for each in stored_by(_game_under(campaign_id, definition_key))}


def last_games_with(campaign: Campaign, keys: Collection[str]) -> dict[str, Game]:
    """For each of these used keys, the last definition that stored it."""
    earliest_first = reversed(campaign.definition_keys if keys else [])
    last = {key: each for each in earliest_first for key in _used_by(campaign.pk, each) if key in keys}
    return {key: _game_under(campaign.pk, each) for key, each in last.items()}


@lru_cache(maxsize=64)
def _game_under(campaign_id: int, definition_key: str) -> Game:
    return file.read(Definition.objects.get(campaign=campaign_id, key=definition_key).text)


def last_known_field(campaign: Campaign, key: str) -> Field | None:
    """A field that a sheet no longer has, as the game last had it. Of several, the most secret."""
    for each in filter(None, [campaign.definition_key, *campaign.definition_keys]):
        if key in _used_by(campaign.pk, each) and isinstance(
            rules := campaign.rules_under(each), DefinedGame
        ):
            blanks = (sheet.blanks.get(key) for sheet in rules.sheets.rules.values())
            stored = [field for field in blanks if field and not isinstance(field, Figure)]
            return max(stored, key=lambda field: field.sight, default=None)
    return None


def last_known_term(campaign: Campaign, key: str) -> str:
    """For the log, which outlives ratings and rolls. A name that someone typed is not looked for."""
    is_gone = not campaign.rules.has_term(key) and is_key(key.removeprefix(ROLL_TERM))
    earlier = map(campaign.rules_under, campaign.definition_keys if is_gone else ())
    return next((each for each in earlier if each.has_term(key)), campaign.rules).term(key)


def game_for(campaign: Campaign, text: str) -> DefinedGame:
    """The game that a text defines, if this campaign can take it. Or else an `Invalid` with its place."""
    rules = rules_from(text, campaign.system)
    check_keys(rules.game, used_keys(campaign))
    return rules
