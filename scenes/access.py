from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from django.db import models
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.access import user_of
from campaigns.access import active_seats, seated, viewer_for
from campaigns.models import Campaign, Member, Piece
from characters.models import SavedRoll
from characters.saved_rolls import usable
from core.prepared import prepared
from rules.refusals import NotFound, Refused
from scenes.maps.stored import Link, Zone
from scenes.models import Aspect, Conflict, Exchange, Issue, Scene, SceneState

P = TypeVar("P", bound=Piece)


def member_for_row(request: HttpRequest | Request, model: type[models.Model], pk: int) -> Member:
    """The caller as a member. `?as=` waits until they may know of the row: its refusal would betray it."""
    user = user_of(request)
    return seated(user, _seat_by(model)(user.pk, pk))


def member_for_piece(request: HttpRequest | Request, model: type[Piece], pk: int) -> Member:
    """The caller as a member, if they may know of the piece: a secret one answers as a missing one does."""
    return piece_for(request, model, pk)[0]


def member_for_issue(request: HttpRequest | Request, issue_id: int) -> Member:
    """The caller as a member, if they may know of it."""
    member = member_for_row(request, Aspect, issue_id)
    issue_of(member, issue_id)
    return viewer_for(request, member)


def member_for_saved_roll(request: HttpRequest | Request, roll_id: int) -> Member:
    """The caller as a member, if they can use it."""
    member = member_for_row(request, SavedRoll, roll_id)
    usable(member, roll_id)
    return viewer_for(request, member)


def visible(member: Member, model: type[P], pk: int) -> P:
    if not (found := without_secrets(member, _present(model)(member.campaign_id, pk))):
        raise NotFound
    piece: P = found[0]
    piece.campaign = member.campaign
    return piece


def piece_for(request: HttpRequest | Request, model: type[P], pk: int) -> tuple[Member, P]:
    member = member_for_row(request, model, pk)
    piece, viewer = visible(member, model, pk), viewer_for(request, member)
    return viewer, piece if viewer is member else visible(viewer, model, pk)


def scenes_for(member: Member) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(campaign=member.campaign, gone=False)
    return scenes if member.is_gm else scenes.exclude(state=SceneState.PREPARED)


def issues_for(member: Member) -> list[Aspect]:
    """A resolved one is gone from the table, and still listed."""
    kept = Q(gone=False) | Q(issue=Issue.RESOLVED)
    return without_secrets(member, member.campaign.aspect_set.filter(kept).exclude(issue=""))


def issue_of(member: Member, issue_id: int) -> Aspect:
    for issue in issues_for(member):
        if issue.pk == issue_id:
            return issue
    raise NotFound


def open_scene(member: Member, scene_id: int) -> Scene:
    scene = visible(member, Scene, scene_id)
    if not scene.is_open:
        raise Refused(_("That scene is not open."), code="scene_not_open")
    return scene


def zone_of(scene: Scene, zone_id: str) -> Zone:
    for zone in scene.map.zones.values():
        if zone.id == zone_id:
            return zone
    raise NotFound


def link_of(scene: Scene, link_id: str) -> Link:
    if link_id not in scene.map.links:
        raise NotFound
    return scene.map.links[link_id]


def running(member: Member, conflict_id: int) -> Conflict:
    conflict = visible(member, Conflict, conflict_id)
    if conflict.ended or not conflict.scene.is_open:
        raise Refused(_("That conflict is over."), code="conflict_over")
    return conflict


def exchanges_of(campaign: Campaign) -> QuerySet[Exchange]:
    """Not filtered for anyone: see `VisibleExchange.is_seen`."""
    return with_superseded(campaign.exchanges.all())


def with_superseded(exchanges: QuerySet[Exchange]) -> QuerySet[Exchange]:
    return exchanges.annotate(superseded=IsNull(first_of(later_rolls()), False)).order_by("pk")


def first_of(exchanges: QuerySet[Exchange]) -> Subquery:
    """For an EXISTS, Postgres would read the table from its start, expecting an early match."""
    return Subquery(exchanges.order_by("pk").values("pk")[:1])


def later_rolls() -> QuerySet[Exchange]:
    """For a subquery: those that close the outer exchange."""
    # A secret roll would show by closing an earlier one that others can see, so it closes only its own kind.
    known = Q(hidden=False) | Q(hidden=OuterRef("hidden"), starter=OuterRef("starter"))
    return Exchange.objects.filter(
        known, character=OuterRef("character"), pk__gt=OuterRef("pk"), rolled=True, undone=False
    )


def seen_among(member: Member, pieces: QuerySet[P]) -> list[P]:
    return without_secrets(member, pieces.filter(gone=False))


def without_secrets(member: Member, pieces: Iterable[P]) -> list[P]:
    return [piece for piece in pieces if member.is_gm or not piece.is_secret]


@cache
def _seat_by(model: type[models.Model]) -> Callable[[int, int], list[Member]]:
    campaigns = model._base_manager.values("campaign")
    return prepared(lambda user_id, pk: active_seats(user_id).filter(campaign__in=campaigns.filter(pk=pk)))


@cache
def _present(model: type[Piece]) -> Callable[[int, int], list[Any]]:
    pieces = model._default_manager
    return prepared(lambda campaign_id, pk: pieces.filter(campaign=campaign_id, pk=pk, gone=False))
