"""Load an object for someone, or refuse: 404 for what they may not know exists, 403 otherwise."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from accounts.models import User
from campaigns.models import Campaign, Invite, Member, Role
from core.prepared import prepared
from rules.refusals import Forbidden, NotFound

ANY_PLAYER = "any"


def memberships_of(user: User) -> QuerySet[Member]:
    """Every way into a campaign passes here or `seated`, so a token limited to one finds no other."""
    members = user.seats.filter(left_at=None).select_related("campaign")
    return members.filter(campaign=only) if (only := _only_campaign(user)) else members


def membership(user: User, campaign_id: int) -> Member:
    return seated(user, _membership(user.pk, campaign_id))


def active_seats(user_id: int) -> QuerySet[Member]:
    """For a prepared query to narrow to one campaign. What it finds must pass `seated`."""
    return Member.objects.active().filter(user=user_id).select_related("campaign")


def seated(user: User, found: list[Member]) -> Member:
    if not found or _only_campaign(user) not in (None, found[0].campaign_id):
        raise NotFound
    found[0].user = user
    return found[0]


@prepared
def _membership(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return active_seats(user_id).filter(campaign=campaign_id)


def _only_campaign(user: User) -> int | None:
    return user.token.campaign if user.token else None


def member_for(request: HttpRequest | Request, campaign_id: int) -> Member:
    """The caller's membership. A GM who only reads may preview a player's view with `?as=`."""
    return viewer_for(request, membership(user_of(request), campaign_id))


def viewer_for(request: HttpRequest | Request, member: Member) -> Member:
    return preview(member, request.GET.get("as", "")) if request.method in ("GET", "HEAD") else member


def gm_for(request: HttpRequest | Request, campaign_id: int) -> Member:
    return require_gm(member_for(request, campaign_id))


def preview(member: Member, choice: str) -> Member:
    if not choice:
        return member
    require_gm(member)
    if choice == ANY_PLAYER:
        # A spectator sees what every player sees.
        viewer = Member(campaign=member.campaign, role=Role.SPECTATOR, joined_as=_("any player"))
    else:
        viewer = other_member(member, int(choice) if choice.isdecimal() and len(choice) < 19 else 0)
    viewer.preview = choice
    return viewer


def members_of(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(left_at=None).select_related("user").order_by("pk")


def those_who_play(campaign: Campaign) -> list[Member]:
    """Its players and GMs, read once for each state of its log."""
    if vars(campaign).get("playing_as_of") != campaign.last_event:
        keep_members(campaign, _members(campaign.pk))
    playing: list[Member] = vars(campaign)["playing"]
    return playing


def keep_members(campaign: Campaign, members: Iterable[Member]) -> None:
    """For `those_who_play`, from whoever has just read all who are in it."""
    playing = sorted((each for each in members if each.plays), key=lambda each: each.pk)
    vars(campaign).update(playing=playing, playing_as_of=campaign.last_event)


@prepared
def _members(campaign_id: int) -> QuerySet[Member]:
    return Member.objects.active().filter(campaign=campaign_id).select_related("user")


def other_member(member: Member, member_id: int) -> Member:
    if other := members_of(member.campaign).filter(pk=member_id).first():
        return other
    raise NotFound


def open_invite(code: str) -> Invite:
    if invite := Invite.objects.open().select_related("campaign").filter(code=code).first():
        return invite
    raise NotFound(_("This invitation has expired or was withdrawn. Ask your GM for a new one."))


def require_gm(member: Member) -> Member:
    if not member.is_gm:
        raise Forbidden(_("Only a GM can do that."), code="gm_only")
    return member


def require_player(member: Member) -> Member:
    if not member.plays:
        raise Forbidden(_("Spectators watch and chat, but do not play."), code="spectator")
    return member
