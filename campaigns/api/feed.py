from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns import access, log
from campaigns.api.campaign import PREVIEW


class NamedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class EventSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Rises, and skips the events that you may not see.")
    kind = serializers.CharField()
    at = serializers.DateTimeField()
    actor = NamedSerializer()
    data = serializers.DictField()  # type: ignore[assignment]


class FeedSerializer(serializers.Serializer[Any]):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class FeedQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, default=0)


class Feed(APIView):
    @extend_schema(parameters=[FeedQuerySerializer, PREVIEW], responses=FeedSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """Events that you may see, oldest first. The WebSocket at `live/` sends the same ones."""
        member = access.member_for(request, campaign_id)
        query = FeedQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        reading, last = log.read_after(member.campaign, query.validated_data["after"])
        more = last < member.campaign.last_event
        return Response(
            {
                "results": [entry.as_json() for entry in reading.entries(member)],
                "next": replace_query_param(request.build_absolute_uri(), "after", last) if more else None,
            }
        )
