from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from destino.finder import finding


class FoundSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    detail = serializers.CharField(allow_blank=True)
    url = serializers.CharField(help_text="A path among the pages, not the API.")
    opens = serializers.CharField(help_text="page, dialog, or nothing: a POST to `url` acts at once.")
    character = serializers.IntegerField(source="character.pk", allow_null=True)
    secret = serializers.BooleanField()


class FoundGroupSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text=", ".join(finding.KINDS))
    results = FoundSerializer(many=True, help_text=f"The best {finding.ROWS_A_GROUP}.")


class FoundGroupsSerializer(serializers.Serializer[Any]):
    groups = FoundGroupSerializer(many=True)


class Find(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("q", str, description="The starts of a title's words."), PREVIEW],
        responses=FoundGroupsSerializer,
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """By name: the characters, scenes, pages, counters, aspects and actions that are open to you."""
        groups = finding.find(member_for(request, campaign_id), request.query_params.get("q", ""))
        return Response(FoundGroupsSerializer({"groups": groups}).data)
