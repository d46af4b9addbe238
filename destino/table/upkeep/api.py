"""Each passing of time as a route: GET lists its chores, and POST does all but those to `keep`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import gm_for, member_for
from campaigns.models import GameSession, Member
from core.serializers import BoundedListField
from destino.table.upkeep import actions
from rules.play import Moment
from scenes import access
from scenes.actions import open_scene
from scenes.api import conflicts, scenes
from scenes.chores import Wanted, preview
from scenes.in_play import InPlay
from scenes.models import Conflict, Scene

MAX_CHORES = 2000  # as many as a campaign has characters


class ChoreSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    who = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    ticked = serializers.BooleanField(help_text="If not, it is done only when named in `also`.")


class ChoreListSerializer(serializers.Serializer[Any]):
    results = ChoreSerializer(many=True)
    next = serializers.URLField(allow_null=True)


def _chore_keys(help_text: str, **more: Any) -> BoundedListField:
    return BoundedListField(child=serializers.CharField(), max_length=MAX_CHORES, help_text=help_text, **more)


class KeepSerializer(serializers.Serializer[Any]):
    keep = _chore_keys("Chores to leave undone.", default=list)
    also = _chore_keys("Unticked ones to do.", default=list)


class RoundSerializer(KeepSerializer):
    round = serializers.IntegerField(help_text="The round that you mean to end. If it has moved on: 409.")


class EndSceneSerializer(KeepSerializer):
    next_scene = serializers.IntegerField(
        min_value=1,
        max_value=2**31,
        allow_null=True,
        default=None,
        help_text="A prepared scene to open in the same action. This one's player characters go along.",
    )


class OnlySerializer(serializers.Serializer[Any]):
    only = _chore_keys("The chores to do.")


class SessionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(
        help_text="Of the one being played, or else the last; 0 before the first."
    )
    running = serializers.BooleanField()


def _chores(member: Member, moment: Moment, scene: Scene | None = None) -> Response:
    return Response(ChoreListSerializer({"results": preview(member, moment, scene), "next": None}).data)


def _all_but(body: dict[str, Any]) -> Wanted:
    return lambda chore: chore.key not in body["keep"] if chore.ticked else chore.key in body["also"]


def _session(session: GameSession | None) -> Response:
    return Response(
        {"number": session.number if session else 0, "running": bool(session and not session.ended)}
    )


class Session(APIView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        return _session(InPlay.of(member_for(request, campaign_id).campaign).session)


class StartSession(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """What starting a session would refresh."""
        return _chores(member_for(request, campaign_id), Moment.SESSION)

    @extend_schema(request=KeepSerializer, responses=SessionSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        return _session(
            actions.start_session(gm_for(request, campaign_id), _all_but(validated(KeepSerializer, request)))
        )


class Refresh(APIView):
    @extend_schema(request=OnlySerializer, responses={204: None})
    def post(self, request: Request, campaign_id: int) -> Response:
        """Some of a session's chores by themselves, for a latecomer."""
        member, body = gm_for(request, campaign_id), validated(OnlySerializer, request)
        actions.refresh(member, lambda chore: chore.key in body["only"])
        return Response(status=204)


class EndSession(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, campaign_id: int) -> Response:
        """What can be cleared as the session ends."""
        return _chores(member_for(request, campaign_id), Moment.INTERVAL)

    @extend_schema(request=KeepSerializer, responses=SessionSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        member = gm_for(request, campaign_id)
        return _session(actions.end_session(member, _all_but(validated(KeepSerializer, request))))


class EndRound(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, conflict_id: int) -> Response:
        """What ending the round would count down or expire."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        return _chores(member, Moment.ROUND, access.running(member, conflict_id).scene)

    @extend_schema(request=RoundSerializer, responses=conflicts.ConflictSerializer)
    def post(self, request: Request, conflict_id: int) -> Response:
        member = access.member_for_piece(request, Conflict, conflict_id)
        body = validated(RoundSerializer, request)
        actions.end_round(member, conflict_id, body["round"], _all_but(body))
        return conflicts.as_it_stands(member, conflict_id)


class EndConflict(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, conflict_id: int) -> Response:
        """What ending the conflict would clear or expire."""
        member = access.member_for_piece(request, Conflict, conflict_id)
        return _chores(member, Moment.CONFLICT, access.running(member, conflict_id).scene)

    @extend_schema(request=KeepSerializer, responses=conflicts.ConflictSerializer)
    def post(self, request: Request, conflict_id: int) -> Response:
        member = access.member_for_piece(request, Conflict, conflict_id)
        actions.end_conflict(member, conflict_id, _all_but(validated(KeepSerializer, request)))
        return conflicts.as_it_stands(member, conflict_id)


class OpenScene(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, scene_id: int) -> Response:
        """What opening the scene would refill."""
        member, scene = access.piece_for(request, Scene, scene_id)
        return _chores(member, Moment.OPENING, scene)

    @extend_schema(request=KeepSerializer, responses=scenes.SceneSerializer)
    def post(self, request: Request, scene_id: int) -> Response:
        member = access.member_for_piece(request, Scene, scene_id)
        open_scene(member, scene_id, _all_but(validated(KeepSerializer, request)))
        return scenes.as_it_stands(member, scene_id)


class EndScene(APIView):
    @extend_schema(responses=ChoreListSerializer)
    def get(self, request: Request, scene_id: int) -> Response:
        """What ending the scene would clear or expire."""
        member = access.member_for_piece(request, Scene, scene_id)
        return _chores(member, Moment.SCENE, access.open_scene(member, scene_id))

    @extend_schema(request=EndSceneSerializer, responses=scenes.SceneSerializer)
    def post(self, request: Request, scene_id: int) -> Response:
        member = access.member_for_piece(request, Scene, scene_id)
        body = validated(EndSceneSerializer, request)
        actions.end_scene(member, scene_id, _all_but(body), body["next_scene"])
        return scenes.as_it_stands(member, scene_id)
