from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import actions
from campaigns.access import member_for
from core.middleware_marks import leaving_no_receipt


class Pause(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Ask the table to pause. Nobody is told who asked."""
        actions.raise_pause(member_for(request, campaign_id))
        return leaving_no_receipt(Response(status=204))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        """As a GM, end the pause."""
        actions.lift_pause(member_for(request, campaign_id))
        return Response(status=204)
