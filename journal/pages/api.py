from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns import pictures
from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.api.conditions import Conditional
from campaigns.api.filters import flag_in
from campaigns.api.pictures import AnyAccept, PictureSerializer
from campaigns.models import Member
from characters.api.cast import DELETED
from journal import actions
from journal.api.serializers import list_of
from journal.models import Audience, Page, PageContent, PageVersion
from journal.pages import access, links
from journal.pages import serializers as shapes
from journal.pages.inputs import CONTENT
from journal.pages.overtaking import PARTS
from journal.pages.reading import VisiblePage, parse_ahead
from journal.pages.targets import Directory
from rules.inputs import as_mapping, clean_changes, within


def _reply(member: Member, page: Page, status: int = 200) -> Response:
    return Response(shapes.PageSerializer(VisiblePage.of(member, page)).data, status=status)


def _parse_first(member: Member, written: PageContent, typed: Mapping[str, Any]) -> None:
    """The reply to a write is made before its transaction ends, and so while the campaign is locked."""
    directory, parts = Directory(member), PARTS if member.is_gm else ["text"]
    parse_ahead(
        {
            part: links.bind(directory, typed[part]) if part in typed else getattr(written, part)
            for part in parts
        }
    )


def _content(request: Request, *others: str) -> dict[str, Any]:
    others += ("audience", "readers", "party_writes")
    return clean_changes(
        CONTENT, {key: value for key, value in as_mapping(request.data).items() if key not in others}
    )


class Pages(GenericAPIView[Page]):
    @extend_schema(
        parameters=[shapes.PageFilters, DELETED, PREVIEW], responses=shapes.ListedPageSerializer(many=True)
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        member = member_for(request, campaign_id)
        listing = access.deleted_for if flag_in(request, "deleted") else Page.objects.visible_to
        found = self.paginate_queryset(
            shapes.PageFilters.narrow(request, listing(member))
            .select_related("author__user")
            .defer("text", "gm_text")
        )
        return self.get_paginated_response(shapes.ListedPageSerializer(found, many=True).data)

    @extend_schema(request=shapes.NEW_PAGE, responses={201: shapes.PageSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        """It is private unless you give an `audience`."""
        member = member_for(request, campaign_id)
        content, sharing = _content(request), validated(shapes.SharingSerializer, request)
        _parse_first(member, Page(), content)
        return _reply(
            member, actions.create_page(member, content.pop("title", ""), **content, **sharing), 201
        )


class PageDetail(Conditional):
    model = Page

    def before_lock(self, request: Request, *args: Any, **kwargs: Any) -> None:
        _parse_first(*access.page_for(request, kwargs["page_id"]), _content(request, "seen"))

    @extend_schema(parameters=[PREVIEW], responses=shapes.PageSerializer)
    def get(self, request: Request, page_id: int) -> Response:
        return _reply(*access.page_for(request, page_id))

    @extend_schema(request=shapes.PAGE_CHANGE, responses=shapes.PageSerializer)
    @transaction.atomic
    def patch(self, request: Request, page_id: int) -> Response:
        """All of it is saved, or none. What it replaces is kept as a version."""
        member, page = access.page_for(request, page_id)
        access.require_writer(member, page)
        content, sharing = _content(request, "seen"), validated(shapes.SharingSerializer, request)
        with within("seen"):
            seen = clean_changes(CONTENT, as_mapping(request.data).get("seen", {}))
        _parse_first(member, page, content)
        page = actions.edit_page(member, page_id, content, seen)
        if sharing.keys() == {"party_writes"}:
            page = actions.open_page(member, page_id, **sharing)
        elif sharing:
            page = actions.share_page(member, page_id, **{"audience": Audience.MEMBERS, **sharing})
        return _reply(member, page)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, page_id: int) -> Response:
        """It can be brought back with `restore/`."""
        actions.delete_page(access.page_for(request, page_id)[0], page_id)
        return Response(status=204)


class RestorePage(APIView):
    @extend_schema(request=None, responses=shapes.PageSerializer)
    def post(self, request: Request, page_id: int) -> Response:
        member, page = access.page_for(request, page_id, or_deleted=True)
        _parse_first(member, page, {})
        return _reply(member, actions.restore_page(member, page_id))


class ShowPage(APIView):
    @extend_schema(request=None, responses=shapes.PageSerializer)
    def post(self, request: Request, page_id: int) -> Response:
        """Put it on every screen. From then on it is for everyone."""
        member, page = access.page_for(request, page_id)
        _parse_first(member, page, {})
        return _reply(member, actions.show_page(member, page_id))


class Versions(GenericAPIView[PageVersion]):
    @extend_schema("pages_versions_list", responses=shapes.ListedVersionSerializer(many=True))
    def get(self, request: Request, page_id: int) -> Response:
        """For those who can write in it. The oldest first."""
        member, page = access.page_for(request, page_id)
        access.require_writer(member, page)
        found = self.paginate_queryset(access.versions_for(member, page).defer("text", "gm_text"))
        return self.get_paginated_response(shapes.ListedVersionSerializer(found, many=True).data)


class VersionDetail(APIView):
    @extend_schema(responses=shapes.PageVersionSerializer)
    def get(self, request: Request, page_id: int, version_id: int) -> Response:
        member, page = access.page_for(request, page_id)
        copy = VisiblePage.of(member, page, access.version_of(member, page, version_id))
        return Response(shapes.PageVersionSerializer(copy).data)


class RestoreVersion(APIView):
    @extend_schema(request=None, responses=shapes.PageSerializer)
    def post(self, request: Request, page_id: int, version_id: int) -> Response:
        member, page = access.page_for(request, page_id)
        if version := access.versions_for(member, page).filter(pk=version_id).first():
            _parse_first(member, version, {})
        return _reply(member, actions.restore_version(member, page_id, version_id))


class Pictures(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=PictureSerializer, responses={201: shapes.IllustrationSerializer})
    def post(self, request: Request, page_id: int) -> Response:
        """Up to 10 MB and 40 megapixels. Nobody else sees it until the page's text names it."""
        member, page = access.page_for(request, page_id)
        access.require_writer(member, page)
        added = actions.add_picture(member, page_id, pictures.read_picture(request.FILES.get("file")))
        return Response(shapes.IllustrationSerializer(added).data, status=201)


class PictureDetail(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, page_id: int, key: str) -> HttpResponse:
        illustration = access.illustration_of(*access.page_for(request, page_id), key)
        return pictures.serve_picture(illustration.picture_id, None)


class Targets(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("q"), PREVIEW], responses=list_of(shapes.SuggestionSerializer)
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """What a link that starts so could lead to."""
        found = Directory(member_for(request, campaign_id)).suggest(request.query_params.get("q", ""))
        return Response({"results": shapes.SuggestionSerializer(found, many=True).data, "next": None})
