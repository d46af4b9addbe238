from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import outcomes
from campaigns.access import member_for
from campaigns.api.feed import EventSerializer
from campaigns.log import entry_for
from destino.table.notices import unread_outcomes


class OutcomeListSerializer(serializers.Serializer[Any]):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class Outcomes(APIView):
    @extend_schema(responses=OutcomeListSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """The revealed triggers, and the GM's ruling on your last roll, that you have not dismissed."""
        member = member_for(request, campaign_id)
        events = [entry_for(member, line.event).as_json() for line in unread_outcomes(member)]
        return Response({"results": events, "next": None})


class DismissOutcome(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: int, number: int) -> Response:
        """Take one off your table. It does nothing if it is not there."""
        outcomes.dismiss(member_for(request, campaign_id), number)
        return Response(status=204)
