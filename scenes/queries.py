"""The queries behind InPlay, which nearly every page and move makes."""

from django.db.models import FilteredRelation, Q, QuerySet
from django.db.models.lookups import IsNull

from campaigns.models import GameSession
from characters.models import Character
from core.prepared import among, prepared
from scenes.access import first_of, later_rolls, with_superseded
from scenes.models import Aspect, Exchange, Place, Scene, SceneState

LATEST = 50  # exchanges, which is as many as a page of the log can show


@prepared
def characters(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id).select_related("owner__user").order_by("pk")


@prepared
def character(campaign_id: int, key: str) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, key=key)


@prepared
def session(campaign_id: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, gone=False).order_by("ended", "-number")[:1]


@prepared
def scenes(campaign_id: int) -> QuerySet[Scene]:
    """The open ones. One with a conflict going on has it as `going_on`."""
    going_on = FilteredRelation("conflicts", condition=Q(conflicts__gone=False, conflicts__ended=False))
    found = Scene.objects.filter(campaign=campaign_id, gone=False, state=SceneState.OPEN).order_by("pk")
    return found.annotate(going_on=going_on).select_related("going_on")  # type: ignore[misc]


@prepared
def places(scene_ids: list[int]) -> QuerySet[Place]:
    return Place._base_manager.filter(scene__in=among(scene_ids), gone=False).order_by("pk")


@prepared
def aspects(campaign_id: int, scene_ids: list[int]) -> QuerySet[Aspect]:
    adrift = Q(scene=None) | Q(lingers=True) | Q(character__isnull=False, scene__state=SceneState.ENDED)
    found = Aspect._base_manager.filter(
        Q(scene__in=among(scene_ids)) | adrift, campaign=campaign_id, gone=False
    )
    return found.select_related("scene").order_by("pk")


@prepared
def exchange(campaign_id: int, pk: int) -> QuerySet[Exchange]:
    return with_superseded(Exchange.objects.filter(campaign=campaign_id, pk=pk))


@prepared
def exchanges(campaign_id: int, keys: list[str]) -> QuerySet[Exchange]:
    """As a union, since Postgres would read all of a campaign's exchanges to settle an OR."""
    ids = Exchange.objects.filter(campaign=campaign_id).values("pk")
    wanted = ids.filter(waiting=True).union(ids.filter(key__in=among(keys, "text")), all=True)
    return with_superseded(Exchange.objects.filter(pk__in=wanted))


@prepared
def not_rolled_over(campaign_id: int, number: int) -> QuerySet[Exchange]:
    """Of the latest, those whose character had not rolled again by that event."""
    latest = Exchange.objects.filter(campaign=campaign_id).order_by("-last_event").values("pk")[:LATEST]
    stands = IsNull(first_of(later_rolls().filter(last_event__lte=number)), True)
    return with_superseded(Exchange.objects.filter(stands, pk__in=latest, undone=False))


@prepared
def any_waiting(campaign_id: int) -> QuerySet[Exchange]:
    return Exchange.objects.filter(campaign=campaign_id, waiting=True).only("pk")[:1]


@prepared
def any_ended_scene(campaign_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign_id, gone=False, state=SceneState.ENDED).only("pk")[:1]
