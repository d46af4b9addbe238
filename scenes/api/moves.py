from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.api.filters import Filters
from campaigns.models import Member
from characters import access as character_access
from core.serializers import BoundedDictField
from rules.inputs import clean_leniently
from rules.odds import Odds
from rules.refusals import Refused
from scenes import access, actions
from scenes.actions.exchanges import mover, open_move, open_moves, open_option, why_wait
from scenes.api.rolls import AnyRollSerializer, OddsSerializer
from scenes.models import Exchange
from scenes.visible import VisibleExchange, exchange_for, find_exchange


class InputSerializer(serializers.Serializer[Any]):
    """One value that a move, an option or a rule takes."""

    key = serializers.CharField()
    kind = serializers.CharField(help_text="text, number, numbers, flag, choice, name, or a game's own.")
    label = serializers.CharField()  # type: ignore[assignment]
    hint = serializers.CharField()
    default = serializers.JSONField(allow_null=True)
    required = serializers.BooleanField()  # type: ignore[assignment]
    choices = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="Labels by value. A `name` takes others too."
    )
    low = serializers.IntegerField(required=False)
    high = serializers.IntegerField(required=False)
    limit = serializers.IntegerField(required=False)
    multiline = serializers.BooleanField(required=False)
    item = serializers.DictField(required=False, help_text="Of a list: the input that each item is.")
    inputs = serializers.ListField(child=serializers.DictField(), required=False, help_text="Of a record.")
    suggestions = serializers.ListField(child=serializers.CharField(), required=False)
    aloud = serializers.BooleanField(required=False, help_text="Read by all who see the exchange.")


class MoveSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    takes_turn = serializers.BooleanField()
    why_wait = serializers.CharField(
        help_text="Why it would be refused as out of turn. Empty if it would not."
    )
    inputs = InputSerializer(many=True)


class MoveListSerializer(serializers.Serializer[Any]):
    results = MoveSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class InputsSerializer(serializers.Serializer[Any]):
    inputs = BoundedDictField(default=dict, help_text="As the move or the option describes them.")


class NewMoveSerializer(AnyRollSerializer, InputsSerializer):
    pass


class AnswerSerializer(InputsSerializer):
    step = serializers.IntegerField(
        help_text="The exchange's step when you read it. If it has moved on: 409."
    )
    prompt = serializers.CharField()
    option = serializers.CharField()


class ShortcutSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    inputs = serializers.DictField()


class OptionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    inputs = InputSerializer(many=True)
    shortcuts = ShortcutSerializer(many=True, help_text="Likely ways to fill in the inputs.")
    affordable = serializers.BooleanField(help_text="False while there are too few points for it.")


class ShareSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    result = serializers.IntegerField(help_text="Which result of the batch they hold, from 0.")
    bare = serializers.IntegerField()
    modifiers = serializers.CharField()
    total = serializers.IntegerField()
    against = serializers.CharField()
    outcome = serializers.CharField()


class PromptSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    required = serializers.BooleanField(help_text="Whether the table waits for it.")  # type: ignore[assignment]
    waiting_for = serializers.CharField()
    character = serializers.IntegerField(allow_null=True, help_text="Whom it is put to, if you see them.")
    yours = serializers.BooleanField(help_text="False where a GM would be answering for a player.")
    question = serializers.CharField()
    detail = serializers.CharField()
    options = OptionSerializer(many=True, help_text="Empty unless you may answer.")
    shares = ShareSerializer(many=True, help_text="A batch of rolls, which the option `assign` shares anew.")


class ExchangeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    move = serializers.CharField()
    step = serializers.IntegerField()
    event = serializers.IntegerField(help_text="Its latest event, by which it can be undone.")
    waiting = serializers.BooleanField()
    undone = serializers.BooleanField()
    title = serializers.CharField()
    note = serializers.CharField()
    quote = serializers.CharField()
    rolls = serializers.ListField(child=serializers.DictField())
    verdict = serializers.CharField()
    lines = serializers.ListField(child=serializers.CharField())
    facts = serializers.DictField(help_text="Such as `margin` and `stress`.")
    prompts = PromptSerializer(many=True)


class ExchangeFilters(Filters):
    waiting = serializers.BooleanField(required=False, help_text="For an answer.")
    move = serializers.CharField(required=False)


# One for all replies: building its nested fields costs more than filling them.
_EXCHANGE = ExchangeSerializer()


def as_json(visible_exchange: VisibleExchange) -> dict[str, Any]:
    exchange = visible_exchange.exchange
    prompts = [
        {
            "key": asked.prompt.key,
            "required": bool(asked.prompt.question),
            "waiting_for": asked.name,
            "character": _id_if_seen(visible_exchange, asked.prompt.who),
            "yours": asked.is_own,
            "question": asked.prompt.question if asked.may_answer else "",
            "detail": asked.prompt.detail if asked.may_answer else "",
            "shares": asked.prompt.shares if asked.may_answer else [],
            "options": [
                {
                    "key": option.key,
                    "label": option.label,
                    "inputs": [each.describe() for each in option.inputs],
                    "shortcuts": [{"label": each.label, "inputs": each.given} for each in option.shortcuts],
                    "affordable": option.affordable,
                }
                for option in (asked.prompt.options if asked.may_answer else ())
            ],
        }
        for asked in visible_exchange.prompts
    ]
    state = {
        "step": exchange.step,
        "event": exchange.last_event,
        "waiting": exchange.waiting,
        "undone": exchange.undone,
    }
    told = visible_exchange.summary() | state | {"id": exchange.pk, "prompts": prompts}
    return _EXCHANGE.to_representation(told)


def _id_if_seen(visible_exchange: VisibleExchange, key: str) -> int | None:
    actor = visible_exchange.table.actors.get(key)
    return actor.id if actor and actor.sight else None


def _membership(request: Request, campaign_id: int | None, character_id: int | None) -> Member:
    if character_id is None:
        return member_for(request, campaign_id or 0)
    return character_access.member_for_character(request, character_id)


def _odds(odds: Odds | None) -> Response:
    if odds is None:
        raise Refused(_("No dice are rolled for that."), code="no_odds")
    return Response(odds.as_json())


class Moves(APIView):
    @extend_schema(responses=MoveListSerializer)
    def get(
        self, request: Request, campaign_id: int | None = None, character_id: int | None = None
    ) -> Response:
        """What a character, or a GM as nobody, can do now, and the inputs of each."""
        member = _membership(request, campaign_id, character_id)
        table, actor = mover(member, character_id)
        moves = [
            {
                "key": move.key,
                "label": move.label,
                "takes_turn": move.takes_turn,
                "why_wait": why_wait(member, actor, move),
                "inputs": [each.describe() for each in move.inputs(table, actor)],
            }
            for move in open_moves(member, table, actor)
        ]
        return Response(MoveListSerializer({"results": moves, "next": None}).data)


class MakeMove(APIView):
    @extend_schema(request=NewMoveSerializer, responses={201: ExchangeSerializer})
    def post(
        self, request: Request, key: str, campaign_id: int | None = None, character_id: int | None = None
    ) -> Response:
        """Start an exchange."""
        member = _membership(request, campaign_id, character_id)
        body = validated(NewMoveSerializer, request)
        exchange = actions.make_move(member, character_id, key, body.pop("inputs"), **body)
        return Response(as_json(find_exchange(member, exchange.pk)), status=201)


class MoveOdds(APIView):
    stores_nothing = True

    @extend_schema(request=InputsSerializer, responses=OddsSerializer)
    def post(self, request: Request, character_id: int, key: str) -> Response:
        """The odds of a move before it is made, from what you may know. It stores nothing."""
        member = character_access.member_for_character(request, character_id)
        table, actor = mover(member, character_id)
        move = open_move(member, table, actor, key)
        given = clean_leniently(move.inputs(table, actor), validated(InputsSerializer, request)["inputs"])
        return _odds(move.odds(table, actor, given))


class Exchanges(GenericAPIView[Exchange]):
    @extend_schema(
        parameters=[ExchangeFilters, PREVIEW],
        responses=ExchangeSerializer(many=True),
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """Like the feed, a page leaves out what you may not see, so go on until `next` is null."""
        member = member_for(request, campaign_id)
        exchanges = ExchangeFilters.narrow(request, access.exchanges_of(member.campaign))
        visible_exchanges = (
            VisibleExchange(member, each) for each in self.paginate_queryset(exchanges) or []
        )
        return self.get_paginated_response([as_json(each) for each in visible_exchanges if each.is_seen])


class ExchangeDetail(APIView):
    @extend_schema(parameters=[PREVIEW], responses=ExchangeSerializer)
    def get(self, request: Request, exchange_id: int) -> Response:
        return Response(as_json(exchange_for(request, exchange_id)))


class Answer(APIView):
    @extend_schema(request=AnswerSerializer, responses=ExchangeSerializer)
    def post(self, request: Request, exchange_id: int) -> Response:
        """A stale, repeated or out-of-turn answer gets 409 and changes nothing."""
        member = exchange_for(request, exchange_id).member
        body = validated(AnswerSerializer, request)
        actions.answer(member, exchange_id, given=body.pop("inputs"), **body)
        return Response(as_json(find_exchange(member, exchange_id)))


class AnswerOdds(APIView):
    stores_nothing = True

    @extend_schema(request=AnswerSerializer, responses=OddsSerializer)
    def post(self, request: Request, exchange_id: int) -> Response:
        """The odds of an answer that would roll dice. It stores nothing."""
        visible_exchange = exchange_for(request, exchange_id)
        body = validated(AnswerSerializer, request)
        option = open_option(visible_exchange, body["step"], body["prompt"], body["option"])
        return _odds(option.odds(clean_leniently(option.inputs, body["inputs"])) if option.odds else None)
