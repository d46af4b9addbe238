"""The `rules` app has no views of its own, since it knows nothing of requests."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from rules.systems import GAMES, calculate
from scenes import dice


class SystemSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    options = serializers.ListField(child=serializers.DictField())
    conflict = serializers.ListField(child=serializers.DictField(), help_text="The settings of a conflict.")
    aspect = serializers.ListField(child=serializers.DictField(), help_text="More inputs of a placed aspect.")
    rules = serializers.DictField(help_text="The inputs of each rule of the calculator.")


class SystemListSerializer(serializers.Serializer[Any]):
    results = SystemSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class Systems(APIView):
    @extend_schema(responses=SystemListSerializer)
    def get(self, request: Request) -> Response:
        """The games that a campaign can start as: built in, then the starters and the blank `custom`."""
        systems = [
            {
                "key": system.key,
                "name": system.name,
                "summary": system.summary,
                "options": [each.describe() for each in system.option_inputs({})],
                "conflict": [each.describe() for each in system.conflict_inputs(system.options({}))],
                "aspect": [each.describe() for each in system.aspect_inputs(system.options({}))],
                "rules": {rule.key: [each.describe() for each in rule.inputs] for rule in system.rules},
            }
            for system in GAMES.values()
        ]
        return Response(SystemListSerializer({"results": systems, "next": None}).data)


class Calculator(APIView):
    stores_nothing = True

    @extend_schema(request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, system: str, rule: str) -> Response:
        """Resolve one rule and store nothing. Dice that are left out are rolled by the server."""
        return Response(calculate(system, rule, request.data, dice.source))
