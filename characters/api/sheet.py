from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.api.feed import FeedQuerySerializer, FeedSerializer, feed_page
from characters import access, actions
from characters.api import serializers
from characters.api.cast import as_it_stands
from characters.api.serializers import CharacterSerializer, ExtraFieldSerializer
from characters.visible import VisibleCharacter


class AdjustPool(APIView):
    @extend_schema(request=serializers.AdjustSerializer, responses=serializers.PoolSerializer)
    def post(self, request: Request, character_id: int, key: str) -> Response:
        """409 where the pool cannot go that far."""
        member = access.member_for_character(request, character_id)
        body = validated(serializers.AdjustSerializer, request)
        return Response({"current": actions.adjust_pool(member, character_id, key, **body)})


class MarkBox(APIView):
    @extend_schema(request=serializers.MarkSerializer, responses=serializers.BoxesSerializer)
    def post(self, request: Request, character_id: int, key: str) -> Response:
        member = access.member_for_character(request, character_id)
        body = validated(serializers.MarkSerializer, request)
        return Response({"boxes": actions.mark_box(member, character_id, key, **body)})


class MarkWound(APIView):
    @extend_schema(request=serializers.WoundSerializer, responses=serializers.WoundsSerializer)
    def post(self, request: Request, character_id: int, key: str) -> Response:
        """Add one wound, or heal one. 409 where that would change nothing."""
        member = access.member_for_character(request, character_id)
        body = validated(serializers.WoundSerializer, request)
        return Response({"wounds": actions.mark_wound(member, character_id, key, **body)})


class AddRow(APIView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, character_id: int, key: str) -> Response:
        """Add a row to a list, such as `aspects`. The body holds its cells."""
        member = access.member_for_character(request, character_id)
        return Response(actions.add_row(member, character_id, key, request.data), status=201)


class Fields(APIView):
    @extend_schema(responses=serializers.LayoutSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        """The kind, label and limits of each field that you may see.

        `why` says how a derived number, a maximum or a length came about, and `worths` what each trait or
        row counts for in a roll, where the game works that out.
        """
        who = VisibleCharacter(*access.character_for(request, character_id))
        fields = [widget.described for widget in who.widgets.values()]
        return Response({"results": fields, "next": None})

    @extend_schema(request=ExtraFieldSerializer, responses={201: ExtraFieldSerializer})
    def post(self, request: Request, character_id: int) -> Response:
        """Add a pool, a track or a text to this one sheet."""
        member = access.member_for_character(request, character_id)
        return Response(
            actions.add_field(member, character_id, validated(ExtraFieldSerializer, request)), 201
        )


class FieldDetail(APIView):
    @extend_schema(request=ExtraFieldSerializer, responses=ExtraFieldSerializer)
    def patch(self, request: Request, character_id: int, key: str) -> Response:
        member = access.member_for_character(request, character_id)
        return Response(
            actions.change_field(member, character_id, key, validated(ExtraFieldSerializer, request))
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: int, key: str) -> Response:
        actions.remove_field(access.member_for_character(request, character_id), character_id, key)
        return Response(status=204)


class Submit(APIView):
    @extend_schema(request=None, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        actions.submit(access.member_for_character(request, character_id), character_id)
        return as_it_stands(request, character_id)


class Approve(APIView):
    @extend_schema(request=None, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        actions.approve(access.member_for_character(request, character_id), character_id)
        return as_it_stands(request, character_id)


class SendBack(APIView):
    @extend_schema(request=serializers.NoteSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        member = access.member_for_character(request, character_id)
        actions.send_back(member, character_id, **validated(serializers.NoteSerializer, request))
        return as_it_stands(request, character_id)


class Waive(APIView):
    @extend_schema(request=serializers.WaiverSerializer, responses=CharacterSerializer)
    def post(self, request: Request, character_id: int) -> Response:
        member = access.member_for_character(request, character_id)
        actions.waive(member, character_id, **validated(serializers.WaiverSerializer, request))
        return as_it_stands(request, character_id)


class History(APIView):
    @extend_schema(parameters=[FeedQuerySerializer], responses=FeedSerializer)
    def get(self, request: Request, character_id: int) -> Response:
        """The campaign's feed, narrowed to this character."""
        member, character = access.character_for(request, character_id)
        return feed_page(request, member, character.key)
