from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns import pictures
from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.api.conditions import Conditional
from campaigns.api.filters import flag_in
from campaigns.api.pictures import AnyAccept, PictureSerializer
from characters import access, actions
from characters.api import serializers
from characters.api.serializers import CharacterFilters, CharacterSerializer, described
from characters.models import Character
from rules.inputs import within

DELETED = OpenApiParameter("deleted", bool, description="List those that can be brought back instead.")


def as_it_stands(request: Request, character_id: int) -> Response:
    return Response(described(*access.character_for(request, character_id)))


class Characters(GenericAPIView[Character]):
    @extend_schema(parameters=[CharacterFilters, DELETED, PREVIEW], responses=CharacterSerializer(many=True))
    def get(self, request: Request, campaign_id: int) -> Response:
        member = member_for(request, campaign_id)
        listing = access.deleted_for if flag_in(request, "deleted") else access.characters_for
        page = self.paginate_queryset(CharacterFilters.narrow(request, listing(member))) or []
        return self.get_paginated_response([described(member, character) for character in page])

    @extend_schema(request=serializers.NewCharacterSerializer, responses={201: CharacterSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """A sheet with full pools, blank but for `sheet`. A player's is their own; only a GM makes NPCs."""
        member = member_for(request, campaign_id)
        character = actions.create_character(member, **validated(serializers.NewCharacterSerializer, request))
        return Response(described(member, character), status=201)


class CharacterDetail(Conditional):
    model = Character

    @extend_schema(parameters=[PREVIEW], responses=CharacterSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        return as_it_stands(request, character_id)

    @extend_schema(request=serializers.CharacterChangeSerializer, responses=CharacterSerializer)
    @transaction.atomic
    def patch(self, request: Request, character_id: int) -> Response:
        """All of it is saved, or none."""
        member, _character = access.playable_for(request, character_id)
        body = validated(serializers.CharacterChangeSerializer, request)
        seen = body.get("seen", {})
        # Hide first and reveal last, so that the changes between stay secret either way.
        if body.get("hidden"):
            actions.set_hidden(member, character_id, True)
        if "name" in body:
            actions.rename(member, character_id, body["name"], seen.get("name"))
        if "sheet" in body:
            with within("sheet"):
                actions.edit_sheet(member, character_id, body["sheet"], seen)
        if "owner" in body:
            actions.hand_over(member, character_id, body["owner"])
        if "shared_with" in body or "shared_with_all" in body:
            actions.share(member, character_id, body.get("shared_with"), body.get("shared_with_all", False))
        if "colour" in body:
            actions.set_colour(member, character_id, body["colour"])
        if "retired" in body:
            actions.set_retired(member, character_id, body["retired"])
        if body.get("hidden") is False:
            actions.set_hidden(member, character_id, False)
        return as_it_stands(request, character_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: int) -> Response:
        """It can be brought back with `restore/`."""
        actions.delete_character(access.member_for_character(request, character_id), character_id)
        return Response(status=204)


class Restore(APIView):
    @extend_schema(request=None, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        member = access.member_for_character(request, character_id)
        return Response(described(member, actions.restore(member, character_id)))


class Clone(GenericAPIView[Character]):
    @extend_schema(request=serializers.CopiesSerializer, responses={201: CharacterSerializer(many=True)})
    def post(self, request: Request, character_id: int) -> Response:
        member = access.member_for_character(request, character_id)
        copies = actions.clone(member, character_id, **validated(serializers.CopiesSerializer, request))
        return Response({"results": [described(member, copy) for copy in copies], "next": None}, status=201)


class Portrait(APIView):
    parser_classes = [MultiPartParser]
    content_negotiation_class = AnyAccept

    @extend_schema(
        parameters=[OpenApiParameter("size", enum=["large", "small"])],
        responses={(200, "image/webp"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, character_id: int) -> HttpResponse:
        _member, character = access.character_for(request, character_id)
        return pictures.serve_picture(character.portrait_id, request.query_params.get("size"))

    @extend_schema(request=PictureSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        """Up to 10 MB and 40 megapixels."""
        member, _character = access.playable_for(request, character_id)
        actions.set_portrait(member, character_id, pictures.read_picture(request.FILES.get("file")))
        return as_it_stands(request, character_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: int) -> Response:
        actions.set_portrait(access.member_for_character(request, character_id), character_id, None)
        return Response(status=204)
