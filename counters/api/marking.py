from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from counters import access, actions
from counters.api import serializers
from counters.api.serializers import CounterSerializer, listed, shown
from counters.models import Counter
from scenes.access import member_for_piece


class Entries(APIView):
    @extend_schema(request=serializers.EntriesSerializer, responses=serializers.CounterListSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Consequences on one counter, on several, or on both sides of a contest: all of them, or none."""
        member, body = member_for(request, campaign_id), validated(serializers.EntriesSerializer, request)
        entries = [actions.Entry(**entry) for entry in body["entries"]]
        actions.enter(member, entries, body["winner"])
        return Response(
            listed(member, access.counters_for(member, pk__in={entry.counter for entry in entries}))
        )


class Advance(APIView):
    @extend_schema(request=serializers.AdvanceSerializer, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int) -> Response:
        """Turn a plain clock on, or back."""
        member = member_for_piece(request, Counter, counter_id)
        actions.advance(member, counter_id, **validated(serializers.AdvanceSerializer, request))
        return Response(shown(member, counter_id))


class Box(APIView):
    @extend_schema(request=serializers.WriteBoxSerializer, responses=CounterSerializer)
    def put(self, request: Request, counter_id: int, key: str, number: int) -> Response:
        """Tick a box by hand, or reword it."""
        member = member_for_piece(request, Counter, counter_id)
        actions.write_box(
            member, counter_id, key, number, **validated(serializers.WriteBoxSerializer, request)
        )
        return Response(shown(member, counter_id))


class Erase(APIView):
    @extend_schema(request=serializers.EraseSerializer, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int, key: str, number: int) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.erase(member, counter_id, key, number, **validated(serializers.EraseSerializer, request))
        return Response(shown(member, counter_id))


class MoveMark(APIView):
    @extend_schema(request=serializers.MoveMarkSerializer, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int, key: str, number: int) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.move_mark(
            member, counter_id, key, number, **validated(serializers.MoveMarkSerializer, request)
        )
        return Response(shown(member, counter_id))


class Trigger(APIView):
    @extend_schema(request=serializers.SettleSerializer, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int, key: str) -> Response:
        """Reveal a trigger that has fired, perhaps reworded; keep it secret; or arm it again."""
        member = member_for_piece(request, Counter, counter_id)
        body = validated(serializers.SettleSerializer, request)
        actions.settle_trigger(member, counter_id, key, body.pop("state"), body)
        return Response(shown(member, counter_id))
