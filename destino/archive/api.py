from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from campaigns.api.campaign import CampaignSerializer
from campaigns.api.pictures import AnyAccept
from destino.archive.download import download
from destino.archive.importing import Import


class ExportCampaign(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: int) -> FileResponse:
        """The whole campaign, less other people's private pages, whispers and drafts. For a GM."""
        return download(request, campaign_id)


class ImportCampaign(APIView):
    parser_classes = [MultiPartParser]
    is_account_wide = True

    @extend_schema(
        request=inline_serializer("Archive", {"file": serializers.FileField()}),
        responses={201: CampaignSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a new campaign from an archive of up to 500 MB, and become its GM."""
        member = Import(user_of(request), request.FILES.get("file")).run()
        return Response(CampaignSerializer(member).data, status=201)
