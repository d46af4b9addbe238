from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for


class RulesTopicSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    lines = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Pairs of a term and what it comes to.",
    )


class ReferenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    notice = serializers.CharField(help_text="What the game's licence asks to be shown with it.")
    topics = RulesTopicSerializer(many=True)


class Reference(APIView):
    @extend_schema(responses=ReferenceSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """The game's rules in brief, as this campaign's options have them."""
        campaign = member_for(request, campaign_id).campaign
        game = campaign.rules
        told = {"name": game.name, "notice": game.notice, "topics": game.reference(campaign.options)}
        return Response(ReferenceSerializer(told).data)
