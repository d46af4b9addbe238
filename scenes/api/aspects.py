from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for
from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW
from campaigns.api.feed import NamedSerializer
from campaigns.controls import number_in
from campaigns.models import Member
from rules.inputs import Number, as_mapping, within
from scenes import access, actions
from scenes.actions.aspects import ASPECT_INPUTS
from scenes.in_play import InPlay
from scenes.models import Aspect, Scene

SCENE = Number("scene", "", low=1, high=2**63 - 1)


def _character_id(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True, help_text=help_text)


def _zone_name() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text="A zone of its scene, by name.")


class AspectSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    ref = serializers.CharField(help_text="What moves and prompts call it.")
    text = serializers.CharField()
    scene = serializers.IntegerField(allow_null=True)
    zone = serializers.CharField(help_text="The name of the zone that it is in, if it is in one.")
    character = NamedSerializer(allow_null=True)
    hidden = serializers.BooleanField()
    lasts = serializers.CharField()
    left = serializers.IntegerField()
    free_uses = NamedSerializer(many=True)
    details = serializers.DictField(help_text="Values of the `aspect` inputs that `systems/` lists.")


class AspectListSerializer(serializers.Serializer[Any]):
    results = AspectSerializer(many=True)
    next = serializers.URLField(allow_null=True)


def as_json(member: Member, aspect: Aspect) -> dict[str, Any]:
    owners = [InPlay.of(member.campaign).characters[key] for key in aspect.free_uses]
    fields = {key: getattr(aspect, key) for key in ("id", "character", "hidden", "lasts", "left", "details")}
    fields |= {"text": str(aspect), "zone": aspect.zone_name(member)}
    seen = [owner for owner in owners if owner.sight(member)]
    return AspectSerializer(fields | {"ref": aspect.key, "scene": aspect.scene_id, "free_uses": seen}).data


class Aspects(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("scene", int, description="Those of one scene, open or not."), PREVIEW],
        responses=AspectListSerializer,
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """The aspects that have been placed and are in play. Those on sheets come with the sheets."""
        member = member_for(request, campaign_id)
        if (scene_id := number_in(request.query_params, "scene")) is not None:
            aspects = access.seen_among(member, access.visible(member, Scene, scene_id).aspects.all())
        else:
            aspects = access.without_secrets(member, InPlay.of(member.campaign).aspects)
        return Response({"results": [as_json(member, each) for each in aspects], "next": None})

    @extend_schema(
        request=body_of(
            "NewAspect",
            ASPECT_INPUTS,
            scene=serializers.IntegerField(required=False, allow_null=True),
            zone=_zone_name(),
            character=_character_id("Whom it is on."),
            free_for=_character_id("Who has a free use."),
        ),
        responses={201: AspectSerializer},
    )
    def post(self, request: Request, campaign_id: int) -> Response:
        member, body = member_for(request, campaign_id), dict(as_mapping(request.data))
        with within("scene"):
            scene_id = SCENE.clean(body.pop("scene", None))
        return Response(as_json(member, actions.place_aspect(member, scene_id, body)), status=201)


class AspectDetail(APIView):
    @extend_schema(
        request=body_of(
            "AspectChange", ASPECT_INPUTS, zone=_zone_name(), free_for=_character_id("Who has a free use.")
        ),
        responses=AspectSerializer,
    )
    def patch(self, request: Request, aspect_id: int) -> Response:
        member = access.member_for_piece(request, Aspect, aspect_id)
        return Response(as_json(member, actions.change_aspect(member, aspect_id, request.data)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, aspect_id: int) -> Response:
        actions.remove_aspect(access.member_for_piece(request, Aspect, aspect_id), aspect_id)
        return Response(status=204)
