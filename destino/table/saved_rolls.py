"""The saved rolls that are one click away at the table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Q, QuerySet, Value
from django.db.models.functions import JSONObject
from django.db.models.lookups import Exact

from campaigns.live.presence import with_presence
from campaigns.models import Member, Role
from characters.models import Character, SavedRoll, in_hands_of
from core.prepared import prepared
from scenes.models import Place, SceneState


@dataclass(frozen=True)
class RollButton:
    id: int
    name: str
    expression: str
    hidden: bool
    whose: Character | None
    waits_for_speaker: bool  # a GM runs many, and is shown the rolls of the one who is chosen to speak


@prepared
def everyone_with_rolls(campaign_id: int) -> QuerySet[Member]:
    """Those who have left, too. Their `rolls` come with them, which saves the page a query."""
    placed = Place.objects.filter(campaign=campaign_id, gone=False, scene__state=SceneState.OPEN)
    directed = Q(Exact(OuterRef("role"), Value(Role.GM.value)), character__in=placed.values("character"))
    rolls = SavedRoll.objects.filter(
        Q(member=OuterRef("pk")) | in_hands_of(OuterRef, "character__") | directed,
        campaign=campaign_id,
        gone=False,
    )
    told = JSONObject(id="pk", name="name", expression="expression", hidden="hidden", whose="character__key")
    members = Member.objects.filter(campaign=campaign_id).select_related("user").order_by("pk")
    return with_presence(members).annotate(rolls=ArraySubquery(rolls.order_by("pk").values(json=told)))


def roll_buttons(member: Member, active: Mapping[str, Character]) -> Iterator[RollButton]:
    """For one of `everyone_with_rolls`: those of sheets first."""
    for roll in sorted(vars(member)["rolls"], key=lambda roll: roll["whose"] is None):
        whose = active.get(roll["whose"])
        if whose or roll["whose"] is None:
            waits = bool(whose and (whose.is_npc or not whose.is_played_by(member)))
            yield RollButton(**roll | {"whose": whose}, waits_for_speaker=waits)
