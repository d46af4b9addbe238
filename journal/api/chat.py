from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.feed import EventSerializer
from campaigns.log import entry_for
from journal import actions
from journal.actions.chat import MESSAGE


class MessageSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MESSAGE.limit)
    character = serializers.IntegerField(allow_null=True, default=None, help_text="Who speaks, if not you.")
    hidden = serializers.BooleanField(default=False, help_text="For you and the GM alone.")


class Messages(APIView):
    @extend_schema(request=MessageSerializer, responses={201: EventSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Say something in the table's chat."""
        member = member_for(request, campaign_id)
        event = actions.say(member, **validated(MessageSerializer, request))
        return Response(entry_for(member, event).as_json(), status=201)
