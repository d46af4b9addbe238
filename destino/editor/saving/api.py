"""Only for a GM, since a definition can hold secrets."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns import games
from campaigns.access import gm_for
from campaigns.actions import discard_draft, save_game, store_draft, take_back_draft
from campaigns.api.conditions import Conditional, tag_of
from campaigns.api.pictures import AnyAccept
from campaigns.models import Campaign, Definition
from destino.editor.impact import Impact
from destino.editor.saving import actions, files
from destino.editor.saving.proposal import Proposal
from destino.editor.saving.serializers import (
    GameDraftSerializer,
    GameFileSerializer,
    GameVersionSerializer,
    ImpactSerializer,
    NewGameDraftSerializer,
    SaveGameDraftSerializer,
    SettleGameDraftSerializer,
    VersionChangesSerializer,
)
from destino.editor.saving.versions import VersionChanges

# Generators of clients know plain text, and not TOML.
TEXT_TYPES = [files.CONTENT_TYPE, "text/plain"]
AS_TOML: Any = {(200, each): OpenApiTypes.STR for each in TEXT_TYPES}


def _as_accepted(request: Request, download: HttpResponse) -> HttpResponse:
    download["Content-Type"] = (
        f"{request.get_preferred_type(TEXT_TYPES) or files.CONTENT_TYPE}; charset=utf-8"
    )
    return download


class GameFile(Conditional):
    model = Campaign
    parser_classes = [MultiPartParser]
    content_negotiation_class = AnyAccept
    definition: Definition

    @extend_schema(responses=AS_TOML)
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        """The campaign's own game, or the overlay on its built-in one, as TOML. For a GM."""
        self.definition = games.current_definition(gm_for(request, campaign_id))
        return _as_accepted(request, files.download(self.definition.rules))

    @extend_schema(request=GameFileSerializer, responses=GameVersionSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Make this file the campaign's game. A broken one is refused whole, with its line or key."""
        member = gm_for(request, campaign_id)
        self.definition = save_game(member, files.read_upload(member, request.FILES.get("file")).text)
        return Response(GameVersionSerializer(self.definition).data)

    def tag_for(self, response: HttpResponseBase) -> str:
        return tag_of({"definition": self.definition.key})


class ReviewFile(APIView):
    parser_classes = [MultiPartParser]
    stores_nothing = True

    @extend_schema(request=GameFileSerializer, responses=ImpactSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """What uploading this file would do to the sheets and the rolls. It saves nothing."""
        member = gm_for(request, campaign_id)
        rules = files.read_upload(member, request.FILES.get("file"))
        return Response(ImpactSerializer(Impact(member, rules)).data)


class Versions(ListAPIView[Definition]):
    """Every version that the game has had, undone ones too."""

    serializer_class = GameVersionSerializer

    def get_queryset(self) -> QuerySet[Definition]:
        campaign = gm_for(self.request, self.kwargs["campaign_id"]).campaign
        return campaign.definitions.select_related("author__user").defer("text")


class VersionFile(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses=AS_TOML)
    def get(self, request: Request, campaign_id: int, number: int) -> HttpResponse:
        version = games.numbered_definition(gm_for(request, campaign_id), number)
        return _as_accepted(request, files.download(version.rules, number))


class ChangesOfVersion(APIView):
    @extend_schema(responses=VersionChangesSerializer)
    def get(self, request: Request, campaign_id: int, number: int) -> Response:
        """The parts that it added, changed or removed."""
        version = games.numbered_definition(gm_for(request, campaign_id), number)
        return Response(VersionChangesSerializer(VersionChanges(version)).data)


class Draft(APIView):
    @extend_schema(responses=GameDraftSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """Your own unsaved changes to the game, which are those of the editor, and what saving would do."""
        return Response(GameDraftSerializer(Proposal(gm_for(request, campaign_id))).data)

    @extend_schema(request=NewGameDraftSerializer, responses=GameDraftSerializer)
    def put(self, request: Request, campaign_id: int) -> Response:
        member, body = gm_for(request, campaign_id), validated(NewGameDraftSerializer, request)
        store_draft(
            member, body["text"], games.numbered_definition(member, body["base"]) if "base" in body else None
        )
        return Response(GameDraftSerializer(Proposal(member)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        discard_draft(gm_for(request, campaign_id))
        return Response(status=204)


class TakeBackDraft(APIView):
    @extend_schema(request=None, responses=GameDraftSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Take back the last change to your draft. The last ten can be."""
        member = gm_for(request, campaign_id)
        take_back_draft(member)
        return Response(GameDraftSerializer(Proposal(member)).data)


class SettleDraft(APIView):
    @extend_schema(request=SettleGameDraftSerializer, responses=GameDraftSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Take what has been saved since into your draft, saying whose to keep where you clash."""
        member = gm_for(request, campaign_id)
        actions.settle_draft(member, **validated(SettleGameDraftSerializer, request))
        return Response(GameDraftSerializer(Proposal(member)).data)


class SaveDraft(APIView):
    @extend_schema(request=SaveGameDraftSerializer, responses=GameVersionSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Make your draft the game, together with what has been saved since. While they clash: 409."""
        member = gm_for(request, campaign_id)
        saved = actions.save_draft(member, **validated(SaveGameDraftSerializer, request))
        return Response(GameVersionSerializer(saved).data)
