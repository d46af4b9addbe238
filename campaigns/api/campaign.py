from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import user_of
from accounts.api import validated
from campaigns import access, actions
from campaigns.api.conditions import Conditional
from campaigns.api.filters import Filters
from campaigns.models import Campaign, Member, Mood, Role
from core.serializers import BoundedDictField
from rules.definitions.game import BLANK
from rules.systems import GAMES

PREVIEW = OpenApiParameter(
    "as", str, description="For a GM: answer as for this member's id, or for `any` player."
)
SEEN = "The values that you last saw. If one has changed since, the answer is 409 with what it is now."


class CampaignSerializer(serializers.Serializer[Member]):
    """A campaign as one of its members has it."""

    id = serializers.IntegerField(source="campaign.pk")
    name = serializers.CharField(source="campaign.name")
    description = serializers.CharField(source="campaign.description")
    system = serializers.CharField(source="campaign.system")
    game = serializers.CharField(source="campaign.rules.name", help_text="The name of its game.")
    options = serializers.DictField(source="campaign.options")
    open_sheets = serializers.BooleanField(source="campaign.open_sheets")
    mood = serializers.ChoiceField(Mood.choices, source="campaign.mood")
    cover = serializers.SerializerMethodField()
    archived = serializers.BooleanField(source="campaign.archived")
    paused = serializers.BooleanField(source="campaign.paused")
    last_event = serializers.IntegerField(source="campaign.last_event")
    role = serializers.ChoiceField(Role.choices)
    member = serializers.IntegerField(source="pk", allow_null=True, help_text="Your id as its member.")

    def get_cover(self, member: Member) -> str | None:
        # A picture is cached for a day, so a new one needs a new address.
        picture = member.campaign.cover_id
        return reverse("api:cover", args=[member.campaign_id], query={"v": picture}) if picture else None


class NewCampaignSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    description = serializers.CharField(max_length=5000, required=False, allow_blank=True)
    open_sheets = serializers.BooleanField(default=True)
    mood = serializers.ChoiceField(Mood.choices, required=False)
    options = BoundedDictField(required=False, help_text="Those that differ from the game's defaults.")
    game_of = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="A campaign that you run. With `system` as `custom`, the new one gets a copy of its game.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "game_of" in attrs and attrs["system"] != BLANK:
            raise serializers.ValidationError(
                {"system": _("To copy a campaign's game, this must be “%s”.") % BLANK}
            )
        return attrs

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"system": serializers.ChoiceField(list(GAMES))}


class CampaignChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    description = serializers.CharField(max_length=5000, allow_blank=True)
    open_sheets = serializers.BooleanField()
    mood = serializers.ChoiceField(Mood.choices)
    archived = serializers.BooleanField()
    options = BoundedDictField(help_text="Only those to change. `systems/` describes them.")
    seen = BoundedDictField(help_text=SEEN)


class CampaignFilters(Filters):
    archived = serializers.BooleanField(source="campaign__archived", required=False)
    role = serializers.ChoiceField(Role.choices, required=False)


@extend_schema_view(get=extend_schema(parameters=[CampaignFilters]))
class Campaigns(ListAPIView[Member]):
    is_account_wide = True

    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return CampaignFilters.narrow(self.request, access.memberships_of(user_of(self.request)))

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Create a campaign, and become its GM."""
        member = actions.create_campaign(user_of(request), **validated(NewCampaignSerializer, request))
        return Response(CampaignSerializer(member).data, status=201)


class CampaignDetail(Conditional):
    model = Campaign

    @extend_schema(responses=CampaignSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(CampaignSerializer(access.member_for(request, campaign_id)).data)

    @extend_schema(request=CampaignChangeSerializer, responses=CampaignSerializer)
    @transaction.atomic
    def patch(self, request: Request, campaign_id: int) -> Response:
        member = access.gm_for(request, campaign_id)
        body = validated(CampaignChangeSerializer, request)
        archived, options, seen = (body.pop(key, None) for key in ("archived", "options", "seen"))
        if archived is False:
            actions.set_archived(member, False)
        if body or options:
            actions.change_campaign(member, body, options, seen)
        if archived:
            actions.set_archived(member, True)
        return Response(CampaignSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        """Delete the campaign and all that is in it, for good."""
        actions.delete_campaign(access.member_for(request, campaign_id))
        return Response(status=204)
