from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for
from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW, SEEN
from campaigns.api.conditions import Conditional
from campaigns.api.pictures import AnyAccept
from campaigns.models import GameSession
from journal.chronicle import access, actions
from journal.chronicle.download import download
from rules.inputs import as_mapping
from scenes.access import member_for_piece


class GameSessionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    started_at = serializers.DateTimeField()
    ended = serializers.BooleanField()
    recap = serializers.CharField(help_text="The GM's, in Markdown.")


class BeatSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Of its event.")
    kind = serializers.CharField(
        help_text="Such as scene, fell, consequence, trigger, counter, advancement or retired."
    )
    title = serializers.CharField()
    text = serializers.CharField()
    secret = serializers.BooleanField()


class ChronicleSerializer(GameSessionSerializer):
    chronicle = BeatSerializer(many=True)


def _as_it_stands(request: Request, session_id: int) -> Response:
    shown = access.chronicle_for(request, session_id)
    session = GameSessionSerializer(access.sessions_of(shown.member).get(pk=session_id)).data
    return Response({**session, "chronicle": BeatSerializer(shown.beats, many=True).data})


class Sessions(GenericAPIView[GameSession]):
    @extend_schema(parameters=[PREVIEW], responses=GameSessionSerializer(many=True))
    def get(self, request: Request, campaign_id: int) -> Response:
        page = self.paginate_queryset(access.sessions_of(member_for(request, campaign_id)))
        return self.get_paginated_response(GameSessionSerializer(page, many=True).data)


class SessionDetail(Conditional):
    model = GameSession

    @extend_schema(parameters=[PREVIEW], responses=ChronicleSerializer)
    def get(self, request: Request, session_id: int) -> Response:
        """A session with its chronicle, as far as you may know it."""
        return _as_it_stands(request, session_id)

    @extend_schema(
        request=body_of("Recap", [actions.RECAP], seen=serializers.DictField(help_text=SEEN)),
        responses=ChronicleSerializer,
    )
    def patch(self, request: Request, session_id: int) -> Response:
        member, body = member_for_piece(request, GameSession, session_id), dict(as_mapping(request.data))
        seen = as_mapping(body.pop("seen", {}))
        actions.write_recap(member, session_id, body, seen)
        return _as_it_stands(request, session_id)


class ChronicleFile(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[PREVIEW], responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, session_id: int) -> HttpResponse:
        return download(access.chronicle_for(request, session_id))
