from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW
from campaigns.models import Member
from scenes import access, actions
from scenes.actions.maps import BOX_INPUTS, LINK_INPUTS, ZONE_INPUTS
from scenes.maps.stored import MAX_WORDS
from scenes.maps.visible import VisibleLink, VisibleMap, VisibleZone
from scenes.models import Scene

ZONE_BODY = (*ZONE_INPUTS, *BOX_INPUTS)


class ZoneSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(required=False, help_text="For a GM. It stays when the zone is renamed.")
    name = serializers.CharField()
    hidden = serializers.BooleanField()
    x = serializers.IntegerField(help_text="This and the next three are in hundredths of the map's sides.")
    y = serializers.IntegerField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()


class ZoneLinkSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    zones = serializers.ListField(child=serializers.CharField(), help_text="The names of its two zones.")
    words = serializers.CharField()
    difficulty = serializers.IntegerField(allow_null=True)
    hidden = serializers.BooleanField()


class MapSerializer(serializers.Serializer[Any]):
    zones = ZoneSerializer(many=True)
    links = ZoneLinkSerializer(many=True)


def _zone_name() -> serializers.CharField:
    return serializers.CharField(max_length=MAX_WORDS, help_text="A zone's name.")


def _zone(zone: VisibleZone) -> dict[str, Any]:
    known = {"name": zone.name, "hidden": zone.hidden, **zone.box._asdict()}
    return {"id": zone.id} | known if zone.id else known


def _link(link: VisibleLink) -> dict[str, Any]:
    own = {key: getattr(link, key) for key in ("id", "words", "difficulty", "hidden")}
    return own | {"zones": [zone.name for zone in link.ends]}


def _as_it_stands(member: Member, scene_id: int, status: int = 200) -> Response:
    seen = VisibleMap(member, access.visible(member, Scene, scene_id))
    return Response({"zones": [*map(_zone, seen.zones)], "links": [*map(_link, seen.links)]}, status=status)


class MapDetail(APIView):
    @extend_schema(parameters=[PREVIEW], responses=MapSerializer)
    def get(self, request: Request, scene_id: int) -> Response:
        """The scene's zones and links. Players get none that is hidden, nor a link to a hidden zone."""
        return _as_it_stands(access.member_for_piece(request, Scene, scene_id), scene_id)


class Zones(APIView):
    @extend_schema(request=body_of("NewZone", ZONE_BODY), responses={201: MapSerializer})
    def post(self, request: Request, scene_id: int) -> Response:
        """The new zone is the last. With no position, it finds one by itself."""
        member = access.member_for_piece(request, Scene, scene_id)
        actions.add_zone(member, scene_id, request.data)
        return _as_it_stands(member, scene_id, 201)


class ZoneDetail(APIView):
    @extend_schema(request=body_of("ZoneChange", ZONE_BODY), responses=MapSerializer)
    def patch(self, request: Request, scene_id: int, zone_id: str) -> Response:
        """Rename, hide, reveal, move or resize a zone. What would pass the map's edge is cut off."""
        member = access.member_for_piece(request, Scene, scene_id)
        actions.change_zone(member, scene_id, zone_id, request.data)
        return _as_it_stands(member, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: int, zone_id: str) -> Response:
        """Its links and aspects go with it, and whoever stood there is in no zone."""
        actions.remove_zone(access.member_for_piece(request, Scene, scene_id), scene_id, zone_id)
        return Response(status=204)


class Links(APIView):
    @extend_schema(
        request=body_of("NewZoneLink", LINK_INPUTS, **{"from": _zone_name(), "to": _zone_name()}),
        responses={201: MapSerializer},
    )
    def post(self, request: Request, scene_id: int) -> Response:
        """Link two zones. A link has no direction, and forbids nothing."""
        member = access.member_for_piece(request, Scene, scene_id)
        actions.add_link(member, scene_id, request.data)
        return _as_it_stands(member, scene_id, 201)


class LinkDetail(APIView):
    @extend_schema(request=body_of("ZoneLinkChange", LINK_INPUTS), responses=MapSerializer)
    def patch(self, request: Request, scene_id: int, link_id: str) -> Response:
        member = access.member_for_piece(request, Scene, scene_id)
        actions.change_link(member, scene_id, link_id, request.data)
        return _as_it_stands(member, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: int, link_id: str) -> Response:
        actions.remove_link(access.member_for_piece(request, Scene, scene_id), scene_id, link_id)
        return Response(status=204)
