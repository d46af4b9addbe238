from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.feed import NamedSerializer
from campaigns.log import entry_for
from characters import actions
from characters.access import playable_for
from characters.models import SavedRoll
from characters.saved_rolls import EXPRESSION, NAME, saved_rolls_for
from scenes.access import member_for_saved_roll
from scenes.actions import roll_saved
from scenes.api.rolls import RollSerializer


class ChangedRollSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME.limit)
    expression = serializers.CharField(max_length=EXPRESSION.limit)
    hidden = serializers.BooleanField(required=False, help_text="It is rolled for you and the GM alone.")


class NewSavedRollSerializer(ChangedRollSerializer):
    character = serializers.IntegerField(
        allow_null=True, default=None, help_text="On whose sheet it is kept. With none, it is your own."
    )


class SavedRollSerializer(ChangedRollSerializer):
    id = serializers.IntegerField()
    character = NamedSerializer(allow_null=True)


class RollingSerializer(serializers.Serializer[Any]):
    character = serializers.IntegerField(
        allow_null=True,
        default=None,
        help_text="Who rolls one of your own. A sheet's is always its character's.",
    )
    hidden = serializers.BooleanField(
        default=False, help_text="For you and the GM alone, however it was saved."
    )


class SheetNumberSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="What follows the @.")
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.IntegerField()
    is_die = serializers.BooleanField(help_text="The value is a die's sides.")


class SheetNumberListSerializer(serializers.Serializer[Any]):
    results = SheetNumberSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class SavedRolls(ListAPIView[SavedRoll]):
    """Your own saved rolls, and those on the sheets that you run."""

    serializer_class = SavedRollSerializer

    def get_queryset(self) -> QuerySet[SavedRoll]:
        return saved_rolls_for(member_for(self.request, self.kwargs["campaign_id"]))

    @extend_schema(request=NewSavedRollSerializer, responses={201: SavedRollSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Save a roll under a name."""
        member, given = member_for(request, campaign_id), validated(NewSavedRollSerializer, request)
        character_id = given.pop("character")
        return Response(SavedRollSerializer(actions.save_roll(member, given, character_id)).data, status=201)


class SavedRollDetail(APIView):
    @extend_schema(request=ChangedRollSerializer, responses=SavedRollSerializer)
    def patch(self, request: Request, roll_id: int) -> Response:
        member = member_for_saved_roll(request, roll_id)
        roll = actions.change_saved_roll(member, roll_id, validated(ChangedRollSerializer, request))
        return Response(SavedRollSerializer(roll).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, roll_id: int) -> Response:
        actions.delete_saved_roll(member_for_saved_roll(request, roll_id), roll_id)
        return Response(status=204)


class RollSaved(APIView):
    @extend_schema(request=RollingSerializer, responses={201: RollSerializer})
    def post(self, request: Request, roll_id: int) -> Response:
        """Roll it, with the sheet's numbers as they are now."""
        member = member_for_saved_roll(request, roll_id)
        roll = roll_saved(member, roll_id, **validated(RollingSerializer, request))
        return Response(entry_for(member, roll.event).data | {"event": roll.event.number}, status=201)


class SheetNumbers(APIView):
    @extend_schema(responses=SheetNumberListSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        """What you can name with @ in typed dice that this character rolls."""
        member, character = playable_for(request, character_id)
        results = [
            {"name": name, "label": each.label, "value": each.number, "is_die": each.is_die}
            for name, each in character.numbers(member).offered().items()
        ]
        return Response({"results": results, "next": None})
