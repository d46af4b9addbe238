from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param
from rest_framework.views import APIView

from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.controls import number_in
from journal.search import finding


class HitSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text=", ".join(finding.KINDS))
    id = serializers.IntegerField()
    title = serializers.CharField()
    excerpt = serializers.CharField()
    url = serializers.CharField(help_text="The path of its page.")
    secret = serializers.BooleanField()


class HitListSerializer(serializers.Serializer[Any]):
    results = HitSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class Search(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("q", str, description="All of these words must be there."),
            OpenApiParameter("before", int, description="Only posts older than this one, as in `next`."),
            OpenApiParameter("after", int, description="Only pages that follow this one, as in `next`."),
            PREVIEW,
        ],
        responses=HitListSerializer,
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """Pages, characters, aspects, scenes, counters and posts that you may see."""
        member, asked = member_for(request, campaign_id), request.query_params
        results = finding.search(
            member, asked.get("q", ""), number_in(asked, "before"), number_in(asked, "after")
        )
        hits = [
            vars(hit) | {"excerpt": "".join(piece for piece, _marked in hit.excerpt(results.query))}
            for hit in results.hits
        ]
        return Response(HitListSerializer({"results": hits, "next": _next(request, results)}).data)


def _next(request: Request, results: finding.Results) -> str | None:
    url = request.build_absolute_uri()
    for name, last in ("before", results.before), ("after", results.after):
        url = replace_query_param(url, name, last) if last else remove_query_param(url, name)
    return url if results.before or results.after else None
