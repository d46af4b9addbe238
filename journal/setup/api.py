from dataclasses import replace
from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import gm_for, member_for
from campaigns.api.bodies import body_of
from campaigns.api.campaign import PREVIEW, SEEN
from campaigns.api.feed import NamedSerializer
from characters.access import playable_for
from journal.actions import features, trio
from journal.pages.access import page_for
from journal.pages.inputs import GM_TEXT
from journal.pages.reading import VisiblePage
from journal.pages.serializers import TargetSerializer
from journal.setup.visible import VisibleSetup
from rules.inputs import Number, as_mapping, clean_changes, within
from scenes.access import member_for_issue
from scenes.actions import issues

HOST = Number("host", "", hint="Whose adventure it is in. Only a GM sets it.", low=1, high=2**63 - 1)


class IssueSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="It is an aspect too, with the same id.")
    ref = serializers.CharField(source="key", help_text="What moves and prompts call it.")
    text = serializers.CharField()
    state = serializers.CharField(source="issue", help_text="current, impending or resolved.")
    hidden = serializers.BooleanField()


class FeatureSerializer(serializers.Serializer[VisiblePage]):
    id = serializers.IntegerField(source="page.pk", help_text="Change it as the page with this id.")
    title = serializers.CharField(source="page.title")
    text = serializers.CharField()
    aspect = serializers.CharField(source="page.aspect")
    secret = serializers.BooleanField(source="page.is_secret")
    became = TargetSerializer(allow_null=True, help_text="The NPC or scene that was made from it.")


class PhaseSerializer(serializers.Serializer[Any]):
    character = NamedSerializer()
    number = serializers.IntegerField(source="phase.number")
    state = serializers.CharField(help_text="waiting, due, written or skipped.")
    host = NamedSerializer(allow_null=True, help_text="Whose adventure it is in.")
    story = serializers.CharField(source="phase.story")
    aspect = serializers.CharField(help_text="Empty if the sheet is closed to you.")
    on_sheet = serializers.BooleanField()
    may_write = serializers.BooleanField()


class TrioSerializer(serializers.Serializer[VisibleSetup]):
    open = serializers.BooleanField(source="member.campaign.trio_open")
    phases = PhaseSerializer(many=True)


class TrioChangeSerializer(serializers.Serializer[Any]):
    open = serializers.BooleanField()


class SetupSerializer(serializers.Serializer[VisibleSetup]):
    issues = IssueSerializer(many=True)
    faces = FeatureSerializer(many=True)
    places = FeatureSerializer(many=True)
    trio = TrioSerializer(source="*")


def _seen_field() -> serializers.DictField:
    return serializers.DictField(required=False, help_text=SEEN)


class Setup(APIView):
    @extend_schema(parameters=[PREVIEW], responses=SetupSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """A Fate campaign's issues, faces, places and phase trio."""
        return Response(SetupSerializer(VisibleSetup(member_for(request, campaign_id))).data)


class Issues(APIView):
    @extend_schema(request=body_of("NewIssue", issues.ISSUE_INPUTS), responses={201: IssueSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        issue = issues.raise_issue(member_for(request, campaign_id), request.data)
        return Response(IssueSerializer(issue).data, status=201)


class IssueDetail(APIView):
    @extend_schema(
        request=body_of("IssueChange", issues.ISSUE_INPUTS, seen=_seen_field()), responses=IssueSerializer
    )
    def patch(self, request: Request, issue_id: int) -> Response:
        """Only a GM changes its `state`."""
        member, body = member_for_issue(request, issue_id), dict(as_mapping(request.data))
        with within("seen"):
            seen = clean_changes(issues.ISSUE_INPUTS, body.pop("seen", {}))
        return Response(IssueSerializer(issues.change_issue(member, issue_id, body, seen)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, issue_id: int) -> Response:
        issues.remove_issue(member_for_issue(request, issue_id), issue_id)
        return Response(status=204)


class Features(APIView):
    @extend_schema(
        request=body_of("NewFeature", [features.FEATURE, *features.WORDS, GM_TEXT, features.SECRET]),
        responses={201: FeatureSerializer},
    )
    def post(self, request: Request, campaign_id: int) -> Response:
        """A face or a place. It is a page of the journal, which the party writes unless it is `secret`."""
        member = member_for(request, campaign_id)
        page = features.add_feature(member, request.data)
        return Response(FeatureSerializer(VisiblePage.of(member, page)).data, status=201)


class BringIntoPlay(APIView):
    @extend_schema(request=None, responses={201: TargetSerializer})
    def post(self, request: Request, page_id: int) -> Response:
        """Make an NPC of a face, or a prepared scene of a place."""
        made = features.bring_into_play(page_for(request, page_id)[0], page_id)
        return Response(TargetSerializer(made).data, status=201)


class RunTrio(APIView):
    @extend_schema(request=TrioChangeSerializer, responses=TrioSerializer)
    def put(self, request: Request, campaign_id: int) -> Response:
        """Open the phase trio, or close it."""
        member = gm_for(request, campaign_id)
        trio.run_trio(member, validated(TrioChangeSerializer, request)["open"])
        return Response(TrioSerializer(VisibleSetup(member)).data)


class PhaseDetail(APIView):
    @extend_schema(
        request=body_of(
            "PhaseChange",
            [trio.STORY, trio.ASPECT, HOST, trio.SKIPPED],
            replaces=serializers.CharField(help_text="On a full sheet, the id of the aspect to give up."),
            seen=_seen_field(),
        ),
        responses=PhaseSerializer,
    )
    @transaction.atomic
    def patch(self, request: Request, character_id: int, number: int) -> Response:
        """Write it. A GM can also give it another `host`, or have it `skipped`."""
        member, _character = playable_for(request, character_id)
        body = dict(as_mapping(request.data))
        with within("seen"):
            words = [replace(each, required=False) for each in (trio.STORY, trio.ASPECT)]
            seen = clean_changes([*words, HOST], body.pop("seen", {}))
        arranged = clean_changes(
            [HOST, trio.SKIPPED], {k: body.pop(k) for k in ("host", "skipped") if k in body}
        )
        if "host" in arranged:
            arranged["host"] = str(arranged["host"] or "")
        if arranged:
            trio.arrange_phase(member, character_id, number, arranged)
        if body:
            trio.write_phase(member, character_id, number, body, seen)
        return Response(PhaseSerializer(trio.phase_of(member, character_id, number)).data)
