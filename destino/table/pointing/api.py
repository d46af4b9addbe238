from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.controls import number_in
from characters.access import character_for
from destino.table.pointing.aspects import AspectMenu
from destino.table.pointing.characters import CharacterMenu

BY = OpenApiParameter("by", int, description="Which of `movers` makes the moves. Otherwise, the first does.")


class MoverSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class MoveOfferSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    move = serializers.CharField(source="move.key")
    is_attack = serializers.BooleanField()
    character = serializers.IntegerField(
        source="actor.id", allow_null=True, help_text="Who makes it. Null for a GM as nobody."
    )
    inputs = serializers.DictField(source="given", help_text="Those that are filled in. It may need more.")
    why_wait = serializers.CharField(
        help_text="Why it would be refused as out of turn. Empty if it would not."
    )


class AnswerOfferSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(help_text="What it gives, and what it costs.")
    exchange = serializers.IntegerField(source="exchange.pk")
    step = serializers.IntegerField(source="exchange.step")
    prompt = serializers.CharField(source="prompt.key")
    option = serializers.CharField(source="option.key")
    inputs = serializers.DictField(source="given")


class OpenRollSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    is_free = serializers.BooleanField(help_text="Whether invoking would spend a free use.")
    answers = AnswerOfferSerializer(many=True)


class MenuSerializer(serializers.Serializer[Any]):
    movers = MoverSerializer(many=True, help_text="Your characters who are at hand, the likeliest first.")
    moves = MoveOfferSerializer(many=True)


class CharacterMenuSerializer(MenuSerializer):
    may_hide = serializers.BooleanField(help_text="Or reveal.")
    may_join = serializers.IntegerField(
        source="joinable.pk", allow_null=True, help_text="The conflict that you can add them to."
    )
    may_leave = serializers.IntegerField(
        source="place.scene_id", allow_null=True, help_text="The scene that you can take them out of."
    )


class AspectMenuSerializer(MenuSerializer):
    text = serializers.CharField()
    rolls = OpenRollSerializer(many=True, help_text="The open rolls on which you can invoke it.")
    may_change = serializers.IntegerField(
        source="placed.pk", allow_null=True, help_text="The id by which you can change or remove it."
    )


class AspectChoices(APIView):
    @extend_schema(parameters=[BY, PREVIEW], responses=AspectMenuSerializer)
    def get(self, request: Request, campaign_id: int, ref: str) -> Response:
        """What you can do now with an aspect, placed or on a sheet. `ref` is what moves call it."""
        menu = AspectMenu(member_for(request, campaign_id), ref, number_in(request.GET, "by"))
        return Response(AspectMenuSerializer(menu).data)


class CharacterChoices(APIView):
    @extend_schema(parameters=[BY, PREVIEW], responses=CharacterMenuSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        """The moves that you can aim at a character now, the attack first."""
        menu = CharacterMenu(*character_for(request, character_id), number_in(request.GET, "by"))
        return Response(CharacterMenuSerializer(menu).data)
