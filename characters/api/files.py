from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for, require_player
from campaigns.api.campaign import PREVIEW
from characters import access
from characters.api.serializers import CharacterSerializer, described
from characters.importers import native, read_files
from characters.importers.actions import import_characters
from characters.importers.plans import Corrections


class CharacterFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class ImportedCharactersSerializer(serializers.Serializer[Any]):
    characters = CharacterSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())


class Export(APIView):
    @extend_schema(parameters=[PREVIEW], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, character_id: int) -> HttpResponse:
        """A character file, with as much as the caller may see."""
        return native.download(*access.character_for(request, character_id))


class Import(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=CharacterFileSerializer, responses={201: ImportedCharactersSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Up to 20 MB. What does not fit the sheet is kept in its notes, and the warnings say so."""
        member = require_player(member_for(request, campaign_id))
        newcomers = read_files(request.FILES.getlist("file"))
        characters, warnings = import_characters(member, [(each, Corrections()) for each in newcomers])
        return Response(
            {"characters": [described(member, each) for each in characters], "warnings": warnings}, status=201
        )
