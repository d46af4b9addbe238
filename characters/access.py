from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from campaigns.access import eyes_for, seat
from campaigns.models import Member
from characters.models import Character, CharacterQuerySet
from rules.refusals import Forbidden, NotFound
from rules.sheets import Sight


def characters_for(member: Member) -> QuerySet[Character]:
    return _with_owners(member).visible_to(member).filter(deleted=False)


def deleted_for(member: Member) -> QuerySet[Character]:
    return _with_owners(member).run_by(member).filter(deleted=True)


def seat_near(request: HttpRequest | Request, character_id: int) -> Member:
    """The caller's seat in the character's campaign. It says nothing yet of what they may do."""
    character = Character.objects.filter(pk=character_id).only("campaign", "owner", "hidden", "kind").first()
    if character is None:
        raise NotFound
    member = seat(user_of(request), character.campaign_id)
    # First of all, since any other refusal would show that a hidden character has this id.
    if character.sight(member) == Sight.NONE:
        raise NotFound
    return eyes_for(request, member)


def visible(member: Member, character_id: int) -> Character:
    if character := characters_for(member).filter(pk=character_id).first():
        return character
    raise NotFound


def playable(member: Member, character_id: int) -> Character:
    character = visible(member, character_id)
    if character.sight(member) < Sight.OWNER:
        raise Forbidden(_("Only this character's player and the GM can do that."), code="not_yours")
    return character


def character_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = seat_near(request, character_id)
    return member, visible(member, character_id)


def playable_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = seat_near(request, character_id)
    return member, playable(member, character_id)


def _with_owners(member: Member) -> CharacterQuerySet:
    # Through the campaign, so that each character knows it without another query.
    return member.campaign.characters.select_related("owner__user").order_by("pk")
