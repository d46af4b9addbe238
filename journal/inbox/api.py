from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.models import Topic
from journal.inbox.gathering import inbox_of
from journal.inbox.items import Item


class InboxCampaignSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class InboxItemSerializer(serializers.Serializer[Item]):
    key = serializers.CharField(help_text="The same for as long as this thing waits.")
    topic = serializers.ChoiceField(Topic.choices)
    campaign = InboxCampaignSerializer()
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    url = serializers.URLField(source="link", help_text="The page where it is dealt with.")


class InboxSerializer(serializers.Serializer[Any]):
    results = InboxItemSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class Inbox(APIView):
    @extend_schema(responses=InboxSerializer)
    def get(self, request: Request) -> Response:
        """What is waiting for you, in all your campaigns that are not archived."""
        return Response(InboxSerializer({"results": inbox_of(user_of(request)), "next": None}).data)
