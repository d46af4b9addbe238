from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from campaigns.access import active_seats, seated, viewer_for
from campaigns.models import Member, Role
from characters.models import Character, CharacterQuerySet, in_hands_of
from core.prepared import prepared
from rules.refusals import Forbidden, NotFound
from rules.sheets import Sight


def characters_for(member: Member) -> QuerySet[Character]:
    return _with_owners(member).visible_to(member).filter(deleted=False)


def deleted_for(member: Member) -> QuerySet[Character]:
    deleted = _with_owners(member).run_by(member).filter(deleted=True)
    return deleted if member.is_gm else deleted.filter(owner=member.pk)


def member_for_character(request: HttpRequest | Request, character_id: int) -> Member:
    """The caller's membership in the character's campaign. It says nothing yet of what they may do."""
    user = user_of(request)
    return viewer_for(request, seated(user, _knowing_of(user.pk, character_id)))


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


def owned(member: Member, character_id: int) -> Character:
    """For what takes it away from all who run it."""
    character = playable(member, character_id)
    if not (member.is_gm or character.owner_id == member.pk):
        raise Forbidden(_("Only this character's owner and the GM can do that."), code="not_yours")
    return character


def character_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = member_for_character(request, character_id)
    return member, visible(member, character_id)


def playable_for(request: HttpRequest | Request, character_id: int) -> tuple[Member, Character]:
    member = member_for_character(request, character_id)
    return member, playable(member, character_id)


@prepared
def _knowing_of(user_id: int, character_id: int) -> QuerySet[Member]:
    """With any `sight` of it: a refusal other than 404 would show that a hidden character has this id."""
    runs_it = Q(role=Role.GM) | in_hands_of(F, "campaign__characters__")
    knows = runs_it | Q(campaign__characters__hidden=False)
    return active_seats(user_id).filter(knows, campaign__characters=character_id)


@prepared
def _present(campaign_id: int, character_id: int) -> QuerySet[Character]:
    present = Character.objects.filter(campaign=campaign_id, pk=character_id, deleted=False)
    return present.select_related("owner__user")


def _with_owners(member: Member) -> CharacterQuerySet:
    # Through the campaign, so that each character knows it without another query.
    return member.campaign.characters.select_related("owner__user").order_by("pk")
