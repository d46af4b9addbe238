from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.api.campaign import PREVIEW
from campaigns.models import Member
from campaigns.writing import locked
from core.serializers import BoundedDictField, BoundedListField
from scenes import access, actions
from scenes.fighters import fighters
from scenes.models import Conflict, Scene

SETTINGS = "As `systems/` describes them under `conflict`."


class FighterSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="character.pk")
    name = serializers.CharField(source="character.name")
    has_turn = serializers.BooleanField()
    picks_next = serializers.BooleanField(help_text="They have acted, and must say who goes next.")
    acted = serializers.BooleanField()
    out = serializers.CharField(help_text="Why, or empty while they stand.")


class ConflictSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    scene = serializers.IntegerField()
    settings = serializers.DictField()
    round = serializers.IntegerField()
    ended = serializers.BooleanField()
    fighters = FighterSerializer(many=True, help_text="In turn order.")


class NewConflictSerializer(serializers.Serializer[Any]):
    settings = BoundedDictField(default=dict, help_text=SETTINGS)
    fighters = BoundedListField(
        child=serializers.IntegerField(),
        max_length=200,
        default=None,
        help_text="By default, all who are in the scene.",
    )


class ConflictChangeSerializer(serializers.Serializer[Any]):
    settings = BoundedDictField(help_text=SETTINGS)
    sort = serializers.BooleanField(help_text="Sort the turn order again.")


class NewFightersSerializer(serializers.Serializer[Any]):
    fighters = BoundedListField(child=serializers.IntegerField(), allow_empty=False, max_length=200)


class FighterChangeSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(
        min_value=0, max_value=10_000, required=False, help_text="In the turn order, from 0."
    )
    out = serializers.BooleanField(required=False)


class EndTurnSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="The round that you mean. If it has moved on: 409.")
    ended = serializers.BooleanField(default=True, help_text="False gives the turn back. For a GM.")


def as_it_stands(member: Member, conflict_id: int, status: int = 200) -> Response:
    conflict = access.visible(member, Conflict, conflict_id)
    fields = {key: getattr(conflict, key) for key in ("id", "settings", "round", "ended")}
    return Response(
        ConflictSerializer(
            fields | {"scene": conflict.scene_id, "fighters": fighters(member, conflict)}
        ).data,
        status,
    )


class StartConflict(APIView):
    @extend_schema(request=NewConflictSerializer, responses={201: ConflictSerializer})
    def post(self, request: Request, scene_id: int) -> Response:
        member = access.member_for_piece(request, Scene, scene_id)
        body = validated(NewConflictSerializer, request)
        return as_it_stands(
            member, actions.start_conflict(member, scene_id, body["settings"], body["fighters"]).pk, 201
        )


class ConflictDetail(APIView):
    @extend_schema(parameters=[PREVIEW], responses=ConflictSerializer)
    def get(self, request: Request, conflict_id: int) -> Response:
        return as_it_stands(access.member_for_piece(request, Conflict, conflict_id), conflict_id)

    @extend_schema(request=ConflictChangeSerializer, responses=ConflictSerializer)
    def patch(self, request: Request, conflict_id: int) -> Response:
        member = access.member_for_piece(request, Conflict, conflict_id)
        body = validated(ConflictChangeSerializer, request)
        actions.change_conflict(member, conflict_id, body.get("settings", {}), sort=body.get("sort", False))
        return as_it_stands(member, conflict_id)


class Fighters(APIView):
    @extend_schema(request=NewFightersSerializer, responses=ConflictSerializer)
    def post(self, request: Request, conflict_id: int) -> Response:
        """Add several fighters as one action. They act last, in the order given."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        actions.add_fighters(member, conflict_id, validated(NewFightersSerializer, request)["fighters"])
        return as_it_stands(member, conflict_id)


class Fighter(APIView):
    @extend_schema(request=FighterChangeSerializer, responses=ConflictSerializer)
    def put(self, request: Request, conflict_id: int, character_id: int) -> Response:
        """Add a fighter if they are not one yet; move them in the order; take them out or bring them back."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        body = validated(FighterChangeSerializer, request)
        with locked(member):
            actions.add_fighter(member, conflict_id, character_id)
            if "position" in body:
                actions.reorder(member, conflict_id, character_id, body["position"])
            if "out" in body:
                actions.set_out(member, conflict_id, character_id, body["out"])
        return as_it_stands(member, conflict_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, conflict_id: int, character_id: int) -> Response:
        actions.remove_fighter(
            access.member_for_piece(request, Conflict, conflict_id), conflict_id, character_id
        )
        return Response(status=204)


class EndTurn(APIView):
    @extend_schema(request=EndTurnSerializer, responses=ConflictSerializer)
    def post(self, request: Request, conflict_id: int, character_id: int) -> Response:
        """Pass. An attack or a manoeuvre ends the turn by itself."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        body = validated(EndTurnSerializer, request)
        actions.end_turn(member, conflict_id, character_id, body["round"], body["ended"])
        return as_it_stands(member, conflict_id)


class GoesNext(APIView):
    @extend_schema(request=None, responses=ConflictSerializer)
    def post(self, request: Request, conflict_id: int, character_id: int) -> Response:
        """Pass the turn to this fighter. For whoever runs the one that `picks_next`."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        actions.pass_turn(member, conflict_id, character_id)
        return as_it_stands(member, conflict_id)
