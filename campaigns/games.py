"""Reads a campaign's own game: its definitions, the keys that they have used, and a GM's draft."""

from functools import lru_cache

from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Campaign, Definition, GameDraft, Member
from rules.defined import DefinedGame, game_from
from rules.definitions import file
from rules.definitions.stored import check_keys, stored_by
from rules.refusals import NotFound, Refused


def current_definition(member: Member) -> Definition:
    """Only for a GM, since a definition can hold secrets."""
    campaign = require_gm(member).campaign
    if not campaign.definition_key:
        sentence = _(
            "%s is built in, so it has no file and cannot be edited. "
            "For a game of your own, start a campaign from a starter or from the blank game."
        )
        raise Refused(sentence % campaign.rules.name, code="built_in_game")
    return campaign.definitions.get(key=campaign.definition_key)


def numbered_definition(member: Member, number: int) -> Definition:
    if definition := require_gm(member).campaign.definitions.filter(number=number).first():
        return definition
    raise NotFound


def draft_of(member: Member) -> GameDraft:
    """If they have none, an unsaved one that is the game as it stands."""
    if draft := GameDraft.objects.filter(member=require_gm(member).pk).select_related("base").first():
        draft.member, draft.base.campaign = member, member.campaign
        return draft
    current = current_definition(member)
    return GameDraft(member=member, base=current, text=current.text)


def used_keys(campaign: Campaign) -> dict[str, str]:
    """What sheets may hold, by any definition so far: `{"gear": "list", "gear.name": "text"}`."""
    keys = campaign.definitions.values_list("key", flat=True)
    return {key: kind for each in keys for key, kind in _used_by(campaign.pk, each)}


@lru_cache(maxsize=5000)
def _used_by(campaign_id: int, key: str) -> list[tuple[str, str]]:
    game = file.read(Definition.objects.get(campaign=campaign_id, key=key).text)
    return [(each.key, each.kind) for each in stored_by(game)]


def game_for(campaign: Campaign, text: str) -> DefinedGame:
    """The game that a text defines, if this campaign can take it. Or else an `Invalid` with its place."""
    rules = game_from(text, campaign.system)
    check_keys(rules.game, used_keys(campaign))
    return rules
