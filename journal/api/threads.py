from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.api import validated
from campaigns.access import membership
from campaigns.api.campaign import PREVIEW
from campaigns.api.conditions import Conditional
from campaigns.models import Member
from journal import access, actions
from journal.api import serializers as shapes
from journal.models import Draft, Thread
from journal.unread import unread_for
from journal.visible import cast_of
from scenes.access import member_for_piece, piece_for
from scenes.models import Scene


def _thread(viewer: Member, thread: Thread) -> Response:
    settings = {"locked": thread.locked, "limited": bool(thread.cast), "private": thread.private}
    return Response(shapes.ThreadSerializer(settings | {"characters": cast_of(viewer, thread)}).data)


def _draft(member: Member, draft: Draft) -> Response:
    listeners = member.campaign.members.filter(key__in=draft.whisper_to).values_list("pk", flat=True)
    fields = {key: getattr(draft, key) for key in ("text", "cites", "with_tracks")}
    return Response(fields | {"character": draft.character_id, "whisper_to": sorted(listeners)})


class ThreadDetail(APIView):
    @extend_schema(parameters=[PREVIEW], responses=shapes.ThreadSerializer)
    def get(self, request: Request, scene_id: int) -> Response:
        """Who may post in a scene, and read it."""
        viewer, scene = piece_for(request, Scene, scene_id)
        return _thread(viewer, access.thread_of(scene))

    @extend_schema(request=shapes.ThreadChangeSerializer, responses=shapes.ThreadSerializer)
    def patch(self, request: Request, scene_id: int) -> Response:
        member = member_for_piece(request, Scene, scene_id)
        return _thread(
            member,
            actions.change_thread(member, scene_id, **validated(shapes.ThreadChangeSerializer, request)),
        )


class DraftDetail(Conditional):
    model = Scene

    @extend_schema(responses=shapes.DraftSerializer)
    def get(self, request: Request, scene_id: int, room: str) -> Response:
        """Your own draft, which nobody else can read."""
        member, scene = piece_for(request, Scene, scene_id)
        return _draft(member, access.draft_of(member, scene, room))

    @extend_schema(request=shapes.DraftSerializer, responses=shapes.DraftSerializer)
    def put(self, request: Request, scene_id: int, room: str) -> Response:
        member = member_for_piece(request, Scene, scene_id)
        return _draft(
            member, actions.save_draft(member, scene_id, room, **validated(shapes.DraftSerializer, request))
        )


class MarkRead(APIView):
    @extend_schema(request=shapes.BookmarkSerializer, responses=shapes.BookmarkSerializer)
    def post(self, request: Request, scene_id: int) -> Response:
        """Mark posts as read."""
        member, body = (
            member_for_piece(request, Scene, scene_id),
            validated(shapes.BookmarkSerializer, request),
        )
        return Response({"room": body["room"], "up_to": actions.mark_read(member, scene_id, **body)})


class UnreadPosts(APIView):
    @extend_schema(responses=shapes.list_of(shapes.UnreadSerializer))
    def get(self, request: Request, campaign_id: int) -> Response:
        """The scenes that have posts which you have not read."""
        unread = unread_for([membership(user_of(request), campaign_id)])
        return Response({"results": shapes.UnreadSerializer(unread, many=True).data, "next": None})
