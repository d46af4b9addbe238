from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import gm_for, member_for
from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW, SEEN
from campaigns.api.conditions import Conditional
from campaigns.api.filters import flag_in
from counters import access, actions, inputs
from counters.actions.levels import POSITION
from counters.api.serializers import (
    ClosingSerializer,
    CounterListSerializer,
    CounterSerializer,
    PresetListSerializer,
    PresetSerializer,
    listed,
    shown,
)
from counters.models import Counter, Preset
from rules.counters.shapes import LEVEL_INPUTS
from rules.inputs import as_mapping
from scenes.access import member_for_piece


def _home() -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, help_text="`scene:7`, `character:12`, or empty."
    )


NEW_COUNTER = body_of(
    "NewCounter",
    [inputs.VISIBILITY, inputs.SEGMENTS, inputs.OWN_SHAPE[0]],
    name=serializers.CharField(required=False, allow_blank=True),
    preset=serializers.CharField(required=False),
    home=_home(),
    levels=serializers.ListField(
        child=body_of("NewCounterLevel", [inputs.SIDE, *LEVEL_INPUTS]),
        required=False,
        help_text="From the bottom up, with `kind`, in place of a preset.",
    ),
)
COUNTER_CHANGE = body_of(
    "CounterChange",
    [
        inputs.NAME,
        inputs.VISIBILITY,
        inputs.MODE,
        inputs.WRITTEN,
        inputs.ROUND,
        inputs.ARCHIVED,
        *inputs.LABELS,
    ],
    home=_home(),
    seen=serializers.DictField(help_text=SEEN),
)


def _patch_and_seen(request: Request) -> tuple[dict[str, Any], Mapping[str, Any]]:
    body = dict(as_mapping(request.data))
    return body, as_mapping(body.pop("seen", {}))


class Counters(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("archived", bool, description="List the archived ones instead."),
            PREVIEW,
        ],
        responses=CounterListSerializer,
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        member, archived = member_for(request, campaign_id), flag_in(request, "archived")
        return Response(listed(member, access.counters_for(member, archived=archived)))

    @extend_schema(request=NEW_COUNTER, responses={201: CounterSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        member = member_for(request, campaign_id)
        return Response(shown(member, actions.create_counter(member, request.data).pk), status=201)


class PartyCounters(APIView):
    @extend_schema(request=NEW_COUNTER, responses={201: CounterListSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """One counter for each player character."""
        member = member_for(request, campaign_id)
        return Response(listed(member, actions.create_for_party(member, request.data)), status=201)


class CounterDetail(Conditional):
    model = Counter

    @extend_schema(parameters=[PREVIEW], responses=CounterSerializer)
    def get(self, request: Request, counter_id: int) -> Response:
        return Response(shown(member_for_piece(request, Counter, counter_id), counter_id))

    @extend_schema(request=COUNTER_CHANGE, responses=CounterSerializer)
    def patch(self, request: Request, counter_id: int) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.change_counter(member, counter_id, *_patch_and_seen(request))
        return Response(shown(member, counter_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, counter_id: int) -> Response:
        actions.delete_counter(member_for_piece(request, Counter, counter_id), counter_id)
        return Response(status=204)


class Close(APIView):
    @extend_schema(request=ClosingSerializer, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.set_closed(member, counter_id, **validated(ClosingSerializer, request))
        return Response(shown(member, counter_id))


class Swap(APIView):
    @extend_schema(request=None, responses=CounterSerializer)
    def post(self, request: Request, counter_id: int) -> Response:
        """Make a contest's success track its failure track, and the other way round."""
        member = member_for_piece(request, Counter, counter_id)
        actions.swap_sides(member, counter_id)
        return Response(shown(member, counter_id))


class Levels(APIView):
    @extend_schema(
        request=body_of("NewLevel", [inputs.SIDE, POSITION, *LEVEL_INPUTS]),
        responses={201: CounterSerializer},
    )
    def post(self, request: Request, counter_id: int) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.add_level(member, counter_id, request.data)
        return Response(shown(member, counter_id), status=201)


class LevelDetail(APIView):
    @extend_schema(
        request=body_of("LevelChange", [POSITION, *LEVEL_INPUTS], seen=serializers.DictField(help_text=SEEN)),
        responses=CounterSerializer,
    )
    def patch(self, request: Request, counter_id: int, key: str) -> Response:
        member = member_for_piece(request, Counter, counter_id)
        actions.change_level(member, counter_id, key, *_patch_and_seen(request))
        return Response(shown(member, counter_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, counter_id: int, key: str) -> Response:
        actions.remove_level(member_for_piece(request, Counter, counter_id), counter_id, key)
        return Response(status=204)


class Presets(APIView):
    @extend_schema(responses=PresetListSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """The built-in shapes, and those that this campaign's GMs have saved."""
        choices = inputs.preset_input(gm_for(request, campaign_id)).choices
        return Response(
            {"results": [{"key": key, "name": name} for key, name in choices.items()], "next": None}
        )


class SavePreset(APIView):
    @extend_schema(request=None, responses={201: PresetSerializer})
    def post(self, request: Request, counter_id: int) -> Response:
        preset = actions.save_preset(member_for_piece(request, Counter, counter_id), counter_id)
        return Response({"key": str(preset.pk), "name": preset.name}, status=201)


class PresetDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, preset_id: int) -> Response:
        actions.delete_preset(member_for_piece(request, Preset, preset_id), preset_id)
        return Response(status=204)
