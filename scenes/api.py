from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.feed import NamedSerializer
from campaigns.log import entry_for
from campaigns.models import Member
from characters.access import playable_for, seat_near
from rules.dice.notation import MAX_LENGTH
from scenes import actions
from scenes.models import Roll


class AnyRollSerializer(serializers.Serializer[Any]):
    hidden = serializers.BooleanField(default=False, help_text="For you and the GM alone.")
    note = serializers.CharField(max_length=actions.NOTE.limit, allow_blank=True, default="")


class NewRollSerializer(AnyRollSerializer):
    expression = serializers.CharField(max_length=MAX_LENGTH, trim_whitespace=False)
    character = serializers.IntegerField(allow_null=True, default=None)


class NewMoveSerializer(AnyRollSerializer):
    inputs = serializers.DictField(default=dict, help_text="As the list of moves describes them.")


class ModifierSerializer(serializers.Serializer[Any]):
    term = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.IntegerField()


class RollSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    event = serializers.IntegerField(help_text="Its number in the feed.")
    character = NamedSerializer(allow_null=True)
    hidden = serializers.BooleanField()
    expression = serializers.CharField()
    dice = serializers.ListField(child=serializers.IntegerField())
    modifiers = ModifierSerializer(many=True)
    total = serializers.IntegerField()
    total_name = serializers.CharField()
    margin = serializers.IntegerField(allow_null=True)
    verdict = serializers.CharField()


class MoveSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    inputs = serializers.ListField(child=serializers.DictField())


class MoveListSerializer(serializers.Serializer[Any]):
    results = MoveSerializer(many=True)
    next = serializers.URLField(allow_null=True)


def rolled(member: Member, roll: Roll) -> Response:
    return Response(entry_for(member, roll.event).data | {"event": roll.event.number}, status=201)


class Rolls(APIView):
    @extend_schema(request=NewRollSerializer, responses={201: RollSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Roll typed dice, such as `4dF+2`."""
        member = member_for(request, campaign_id)
        return rolled(member, actions.roll(member, **validated(NewRollSerializer, request)))


class Moves(APIView):
    @extend_schema(responses=MoveListSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        """What this character can roll, and the inputs of each."""
        member, character = playable_for(request, character_id)
        moves = [
            {
                "key": move.key,
                "label": move.label,
                "inputs": [i.describe() for i in move.inputs(character.sheet)],
            }
            for move in member.campaign.rules.moves
        ]
        return Response(MoveListSerializer({"results": moves, "next": None}).data)


class MakeMove(APIView):
    @extend_schema(
        operation_id="characters_moves_make", request=NewMoveSerializer, responses={201: RollSerializer}
    )
    def post(self, request: Request, character_id: int, key: str) -> Response:
        member = seat_near(request, character_id)
        body = validated(NewMoveSerializer, request)
        return rolled(member, actions.make_move(member, character_id, key, body.pop("inputs"), **body))
