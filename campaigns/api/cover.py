from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import access, actions, pictures
from campaigns.api.campaign import CampaignSerializer
from campaigns.api.pictures import AnyAccept, PictureSerializer


class Cover(APIView):
    parser_classes = [MultiPartParser]
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        return pictures.serve_picture(access.member_for(request, campaign_id).campaign.cover_id, None)

    @extend_schema(request=PictureSerializer, responses=CampaignSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Up to 10 MB and 40 megapixels. Every member sees it, and so does whoever has an invitation."""
        member = access.gm_for(request, campaign_id)
        actions.set_cover(member, pictures.read_picture(request.FILES.get("file")))
        return Response(CampaignSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        actions.set_cover(access.member_for(request, campaign_id), None)
        return Response(status=204)
