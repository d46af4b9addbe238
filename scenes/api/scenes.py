from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns import pictures
from campaigns.access import member_for, require_gm
from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW, SEEN
from campaigns.api.conditions import Conditional
from campaigns.api.filters import Filters
from campaigns.api.pictures import AnyAccept, PictureSerializer
from campaigns.models import Member
from characters.actions.cast import NAME
from characters.api.serializers import (
    NEW_SHEET,
    CharacterSerializer,
    CopiesSerializer,
    SheetPatch,
    described,
)
from rules.inputs import as_mapping
from scenes import access, actions
from scenes.actions.scenes import SCENE_INPUTS, scene_values
from scenes.in_play import InPlay
from scenes.models import Place, Scene, SceneState

FIGHTS = "Join the scene's conflict. For a GM. If none is running: 409."


class PlaceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The character's.")
    name = serializers.CharField()
    zone = serializers.CharField()


class SceneSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    state = serializers.ChoiceField(SceneState.choices)
    description = serializers.CharField()
    zones = serializers.ListField(child=serializers.CharField())
    gm_notes = serializers.CharField(required=False, help_text="For a GM.")
    has_picture = serializers.BooleanField()
    cast = PlaceSerializer(many=True)
    conflict = serializers.IntegerField(allow_null=True, help_text="The one that is running.")
    gm_pool = serializers.IntegerField(allow_null=True, help_text="While it is open, in games that have one.")


class GmPoolStepSerializer(serializers.Serializer[Any]):
    by = serializers.IntegerField()


class SceneFilters(Filters):
    state = serializers.ChoiceField(SceneState.choices, required=False)


class PlacingSerializer(serializers.Serializer[Any]):
    zone = serializers.CharField(allow_blank=True, required=False)
    enters = serializers.BooleanField(
        required=False, help_text="Reveal this hidden NPC when the scene opens."
    )
    fights = serializers.BooleanField(required=False, help_text=FIGHTS)


class NewNpcsSerializer(CopiesSerializer):
    name = serializers.CharField(max_length=NAME.limit)
    hidden = serializers.BooleanField(default=False, help_text="Stay hidden after the scene opens.")
    sheet = SheetPatch(required=False, help_text=NEW_SHEET)
    zone = serializers.CharField(allow_blank=True, required=False, help_text="Its name.")
    fights = serializers.BooleanField(required=False, help_text=FIGHTS)


def as_json(member: Member, scenes: list[Scene]) -> list[dict[str, Any]]:
    in_play = InPlay.of(member.campaign)
    places = access.seen_among(member, Place.objects.filter(scene__in=scenes, character__deleted=False))

    def one(scene: Scene) -> dict[str, Any]:
        here = (place for place in places if place.scene_id == scene.pk)
        zones = {place.character: scene.zone_name(place.zone, member) for place in here}
        cast = [each for each in in_play.cast(scene) if each.sight(member)] if scene.is_open else list(zones)
        conflict = in_play.conflicts.get(scene.pk)
        return {
            "id": scene.pk,
            "state": scene.state,
            **scene_values(member, scene),
            "has_picture": scene.picture_id is not None,
            "cast": [{"id": each.pk, "name": each.name, "zone": zones.get(each, "")} for each in cast],
            "conflict": conflict and conflict.pk,
            "gm_pool": in_play.gm_pools.get(scene.key),
        }

    return [one(scene) for scene in scenes]


def as_it_stands(member: Member, scene_id: int, status: int = 200) -> Response:
    return Response(as_json(member, [access.visible(member, Scene, scene_id)])[0], status=status)


class Scenes(GenericAPIView[Scene]):
    @extend_schema(parameters=[SceneFilters, PREVIEW], responses=SceneSerializer(many=True))
    def get(self, request: Request, campaign_id: int) -> Response:
        member = member_for(request, campaign_id)
        page = self.paginate_queryset(SceneFilters.narrow(request, access.scenes_for(member))) or []
        return self.get_paginated_response(as_json(member, list(page)))

    @extend_schema(request=body_of("NewScene", SCENE_INPUTS), responses={201: SceneSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Prepare a scene. It is the GM's secret until it is opened."""
        member = member_for(request, campaign_id)
        return as_it_stands(member, actions.create_scene(member, request.data).pk, 201)


class SceneDetail(Conditional):
    model = Scene

    @extend_schema(parameters=[PREVIEW], responses=SceneSerializer)
    def get(self, request: Request, scene_id: int) -> Response:
        return as_it_stands(access.member_for_piece(request, Scene, scene_id), scene_id)

    @extend_schema(
        request=body_of("SceneChange", SCENE_INPUTS, seen=serializers.DictField(help_text=SEEN)),
        responses=SceneSerializer,
    )
    def patch(self, request: Request, scene_id: int) -> Response:
        member, body = access.member_for_piece(request, Scene, scene_id), dict(as_mapping(request.data))
        seen = as_mapping(body.pop("seen", {}))
        actions.change_scene(member, scene_id, body, seen)
        return as_it_stands(member, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: int) -> Response:
        actions.delete_scene(access.member_for_piece(request, Scene, scene_id), scene_id)
        return Response(status=204)


class ScenePicture(APIView):
    parser_classes = [MultiPartParser]
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, scene_id: int) -> HttpResponse:
        return pictures.serve_picture(access.piece_for(request, Scene, scene_id)[1].picture_id, None)

    @extend_schema(request=PictureSerializer, responses=SceneSerializer)
    def post(self, request: Request, scene_id: int) -> Response:
        member = require_gm(access.piece_for(request, Scene, scene_id)[0])
        actions.set_picture(member, scene_id, pictures.read_picture(request.FILES.get("file"), pictures.MAP))
        return as_it_stands(member, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: int) -> Response:
        actions.set_picture(access.member_for_piece(request, Scene, scene_id), scene_id, None)
        return Response(status=204)


class SceneNpcs(GenericAPIView[Scene]):
    @extend_schema(request=NewNpcsSerializer, responses={201: CharacterSerializer(many=True)})
    def post(self, request: Request, scene_id: int) -> Response:
        """New NPCs for the scene. While it is being prepared, they are hidden."""
        member = access.member_for_piece(request, Scene, scene_id)
        npcs = actions.add_npcs(member, scene_id, **validated(NewNpcsSerializer, request))
        return Response({"results": [described(member, npc) for npc in npcs], "next": None}, status=201)


class SceneCast(APIView):
    @extend_schema(request=PlacingSerializer, responses=SceneSerializer)
    def put(self, request: Request, scene_id: int, character_id: int) -> Response:
        """Bring a character into the scene, or move it to a zone. A player may move their own."""
        member = access.member_for_piece(request, Scene, scene_id)
        actions.put_in_scene(member, scene_id, character_id, **validated(PlacingSerializer, request))
        return as_it_stands(member, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: int, character_id: int) -> Response:
        actions.take_from_scene(access.member_for_piece(request, Scene, scene_id), scene_id, character_id)
        return Response(status=204)


class AdjustGmPool(APIView):
    @extend_schema(request=GmPoolStepSerializer, responses=SceneSerializer)
    def post(self, request: Request, scene_id: int) -> Response:
        member = access.member_for_piece(request, Scene, scene_id)
        actions.adjust_gm_pool(member, scene_id, **validated(GmPoolStepSerializer, request))
        return as_it_stands(member, scene_id)
