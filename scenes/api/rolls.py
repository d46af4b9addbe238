from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.feed import NamedSerializer
from campaigns.log import entry_for
from characters.access import playable_for
from rules.dice import parse
from rules.dice.limits import MAX_TYPED
from rules.odds import can_enumerate, odds_of
from rules.refusals import Invalid
from scenes import actions
from scenes.actions.rolls import NOTE


class AnyRollSerializer(serializers.Serializer[Any]):
    hidden = serializers.BooleanField(default=False, help_text="For you and the GM alone.")
    note = serializers.CharField(max_length=NOTE.limit, allow_blank=True, default="")


class NewRollSerializer(AnyRollSerializer):
    expression = serializers.CharField(max_length=MAX_TYPED, trim_whitespace=False)
    character = serializers.IntegerField(allow_null=True, default=None)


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
    dice_total = serializers.IntegerField()
    throws = serializers.ListField(child=serializers.DictField(), help_text="Each group of dice.")
    set_aside = serializers.ListField(child=serializers.ListField(child=serializers.DictField()))
    entered = serializers.BooleanField(help_text="Whether they were real dice.")
    secret = serializers.BooleanField()
    note = serializers.CharField()
    move = serializers.CharField()
    trait = serializers.CharField()
    trait_label = serializers.CharField()
    total_name = serializers.CharField()
    total = serializers.IntegerField(allow_null=True, help_text="Null for a pool that counts successes.")
    totals = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Of a repeated roll. `total` is their sum.",
    )
    typed = serializers.CharField(required=False, help_text="As it was written, if it has @names.")
    layout = serializers.ListField(
        required=False, help_text="Of brackets or products: signs, numbers and the index of each throw."
    )


class TypedOddsSerializer(serializers.Serializer[Any]):
    expression = serializers.CharField(max_length=MAX_TYPED)
    character = serializers.IntegerField(allow_null=True, default=None, help_text="Whose @names it reads.")
    target = serializers.IntegerField(allow_null=True, default=None, help_text="The total to reach.")


class ChanceSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    chance = serializers.FloatField()


class OddsSerializer(serializers.Serializer[Any]):
    chance = serializers.FloatField(
        allow_null=True, help_text="Null where you may not know what it must beat."
    )
    target = serializers.IntegerField(allow_null=True)
    totals = ChanceSerializer(many=True)
    outcomes = serializers.DictField(
        child=serializers.FloatField(),
        help_text="The chance of each that can happen, where the game names them.",
    )
    why_none = serializers.CharField(allow_blank=True, help_text="Why there are no odds, if there are none.")


class Rolls(APIView):
    @extend_schema(request=NewRollSerializer, responses={201: RollSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Roll typed dice, such as `4dF+2`."""
        member = member_for(request, campaign_id)
        roll = actions.roll(member, **validated(NewRollSerializer, request))
        return Response(entry_for(member, roll.event).data | {"event": roll.event.number}, status=201)


class TypedOdds(APIView):
    stores_nothing = True

    @extend_schema(request=TypedOddsSerializer, responses=OddsSerializer)
    def post(self, request: Request) -> Response:
        """The exact odds of typed dice, of one roll if it repeats. It stores nothing."""
        body = validated(TypedOddsSerializer, request)
        numbers = None
        if body["character"] is not None:
            member, character = playable_for(request, body["character"])
            numbers = character.numbers(member)
        expression = parse(body["expression"], numbers)
        if not can_enumerate(expression):
            raise Invalid(
                _("That is too many dice for exact odds."), code="too_many_dice", field="expression"
            )
        return Response(odds_of(expression, target=body["target"]).as_json())
