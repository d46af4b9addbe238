from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param
from rest_framework.views import APIView

from campaigns import access, log
from campaigns.api.campaign import PREVIEW
from campaigns.api.kinds import table_of_kinds
from campaigns.cursors import check_cursor
from campaigns.models import Member
from campaigns.undo import undo


class NamedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class EventSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Rises, and skips the events that you may not see.")
    kind = serializers.CharField()
    at = serializers.DateTimeField()
    actor = NamedSerializer(allow_null=True, help_text="Null for a safety pause.")
    group = serializers.IntegerField(help_text="The first event of its action or exchange.")
    undone = serializers.BooleanField()
    undoing = serializers.BooleanField(help_text="Whether it reverses an earlier event.")
    data = serializers.DictField(help_text=f"Depends on `kind`.\n\n{table_of_kinds()}")  # type: ignore[assignment]


class FeedSerializer(serializers.Serializer[Any]):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class FeedQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, default=0)
    at = serializers.DateTimeField(
        required=False,
        help_text="The `at` of event `after`. It is refused if a restore has replaced that event.",
    )


def feed_page(request: Request, member: Member, subject: str = "") -> Response:
    query = FeedQuerySerializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    after = query.validated_data["after"]
    if "at" in request.query_params:
        check_cursor(member.campaign, after, request.query_params["at"])
    reading, last = log.read_after(member.campaign, after, subject)
    address = remove_query_param(request.build_absolute_uri(), "at")
    more = last < member.campaign.last_event
    return Response(
        {
            "results": [entry.as_json() for entry in reading.entries(member)],
            "next": replace_query_param(address, "after", last) if more else None,
        }
    )


class Feed(APIView):
    @extend_schema(parameters=[FeedQuerySerializer, PREVIEW], responses=FeedSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """Events that you may see, oldest first. The WebSocket at `live/` sends the same ones."""
        return feed_page(request, access.member_for(request, campaign_id))


class Undo(APIView):
    @extend_schema(request=None, responses={201: EventSerializer})
    def post(self, request: Request, campaign_id: int, number: int) -> Response:
        """Undo the whole action or exchange that this event is part of. Dice that were rolled stay."""
        member = access.member_for(request, campaign_id)
        return Response(log.entry_for(member, undo(member, number)).as_json(), status=201)
