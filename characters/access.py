from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from campaigns.access import membership, viewer_for
from campaigns.models import Member
from characters.models import Character, CharacterQuerySet
from core.prepared import prepared
from rules.refusals import Forbidden, NotFound
from rules.sheets import Sight


def characters_for(member: Member) -> QuerySet[Character]:
    return _with_owners(member).visible_to(member).filter(deleted=False)


def deleted_for(member: Member) -> QuerySet[Character]:
    return _with_owners(member).run_by(member).filter(deleted=True)


def member_for_character(request: HttpRequest | Request, character_id: int) -> Member:
    """The caller's membership in the character's campaign. It says nothing yet of what they may do."""
    if not (found := _whereabouts(character_id)):
        raise NotFound
    member = membership(user_of(request), found[0].campaign_id)
    # First of all, since any other refusal would show that a hidden character has this id.
    if found[0].sight(member) == Sight.NONE:
        raise NotFound
    return viewer_for(request, member)


def visible(member: Member, character_id: int) -> Character:
    for character in _present(member.campaign_id, character_id):
        character.campaign = member.campaign
        if character.sight(member):
            return character
    raise NotFound


def playable(member: Member, character_id: int) -> Character:
    character = visible(member, character_id)
    if character.sight(member) < Sight.OWNER:
        raise Forbidden(_("Only this character's player and the GM can do that."), code="not_yours")
    return character


def character_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = member_for_character(request, character_id)
    return member, visible(member, character_id)


def playable_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = member_for_character(request, character_id)
    return member, playable(member, character_id)


@prepared
def _whereabouts(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id).only("campaign", "owner", "hidden", "kind")


@prepared
def _present(campaign_id: int, character_id: int) -> QuerySet[Character]:
    present = Character.objects.filter(campaign=campaign_id, pk=character_id, deleted=False)
    return present.select_related("owner__user")


def _with_owners(member: Member) -> CharacterQuerySet:
    # Through the campaign, so that each character knows it without another query.
    return member.campaign.characters.select_related("owner__user").order_by("pk")
