from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.api import validated
from campaigns.access import member_for
from campaigns.api.campaign import PREVIEW
from campaigns.api.conditions import Conditional
from campaigns.models import Member
from journal import access, actions, citations, markdown, paging
from journal.api import serializers as shapes
from journal.inputs import TEXT
from journal.models import Post
from journal.visible import visible_one, visible_posts
from scenes.access import member_for_piece, piece_for
from scenes.models import Scene


def _reply(member: Member, post: Post, status: int = 200) -> Response:
    return Response(shapes.PostSerializer(visible_one(member, post)).data, status=status)


class Posts(APIView):
    @extend_schema(
        parameters=[shapes.PostQuerySerializer, PREVIEW], responses=shapes.list_of(shapes.PostSerializer)
    )
    def get(self, request: Request, scene_id: int) -> Response:
        """The posts of one room that you may see, 50 at a time."""
        viewer, _scene = piece_for(request, Scene, scene_id)
        scene = access.readable(viewer, scene_id)
        query = shapes.PostQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        posts = Post.objects.visible_to(viewer).filter(scene=scene, room=asked["room"])
        if "before" in asked:
            window = paging.ending_before(posts, asked["before"])
            found, key, more = window.posts[::-1], "before", window.earlier
        else:
            window = paging.starting(posts, asked["after"] + 1)
            found, key, more = window.posts, "after", window.later
        results = shapes.PostSerializer(visible_posts(viewer, access.thread_of(scene), found), many=True).data
        following = replace_query_param(request.build_absolute_uri(), key, found[-1].number) if more else None
        return Response({"results": results, "next": following})

    @extend_schema(request=shapes.NewPostSerializer, responses={201: shapes.PostSerializer})
    def post(self, request: Request, scene_id: int) -> Response:
        """Write a post. Your draft is left as it is."""
        member = member_for_piece(request, Scene, scene_id)
        return _reply(
            member, actions.write_post(member, scene_id, **validated(shapes.NewPostSerializer, request)), 201
        )


class PostDetail(Conditional):
    model = Post

    def before_lock(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if text := validated(shapes.PostEditSerializer, request).get("text"):
            markdown.render(TEXT.clean(text))

    @extend_schema(parameters=[PREVIEW], responses=shapes.PostSerializer)
    def get(self, request: Request, post_id: int) -> Response:
        return _reply(*access.post_for(request, post_id))

    @extend_schema(request=shapes.PostEditSerializer, responses=shapes.PostSerializer)
    def patch(self, request: Request, post_id: int) -> Response:
        """Change its text. The earlier one is kept."""
        member, post = access.post_for(request, post_id)
        body = validated(shapes.PostEditSerializer, request)
        return _reply(member, actions.edit_post(member, post_id, **body) if "text" in body else post)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, post_id: int) -> Response:
        """Undoing the `post.removed` event brings it back."""
        actions.remove_post(access.post_for(request, post_id)[0], post_id)
        return Response(status=204)


class MovePost(APIView):
    @extend_schema(request=shapes.PostMoveSerializer, responses=shapes.PostSerializer)
    def post(self, request: Request, post_id: int) -> Response:
        member, _post = access.post_for(request, post_id)
        return _reply(
            member, actions.move_post(member, post_id, **validated(shapes.PostMoveSerializer, request))
        )


class RevealPost(APIView):
    @extend_schema(request=None, responses=shapes.PostSerializer)
    def post(self, request: Request, post_id: int) -> Response:
        """Show players what a character posted while it was hidden."""
        member, _post = access.post_for(request, post_id)
        return _reply(member, actions.reveal_post(member, post_id))


class Versions(APIView):
    @extend_schema(parameters=[PREVIEW], responses=shapes.list_of(shapes.VersionSerializer))
    def get(self, request: Request, post_id: int) -> Response:
        """Its earlier texts, the newest first."""
        versions = access.versions_for(*access.post_for(request, post_id))
        return Response({"results": shapes.VersionSerializer(versions, many=True).data, "next": None})


class Preview(APIView):
    stores_nothing = True

    @extend_schema(request=shapes.MarkdownSerializer, responses=shapes.HtmlSerializer)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Markdown as a post would show it. It stores nothing."""
        member_for(request, campaign_id)
        return Response({"html": markdown.render(validated(shapes.MarkdownSerializer, request)["text"])})


class Citations(APIView):
    @extend_schema(
        "campaigns_citations_list", parameters=[PREVIEW], responses=shapes.list_of(shapes.CitationSerializer)
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """The latest rolls that you could cite."""
        recent = citations.recent(member_for(request, campaign_id))
        return Response({"results": shapes.CitationSerializer(recent, many=True).data, "next": None})


class CitationDetail(APIView):
    @extend_schema(parameters=[PREVIEW], responses=shapes.CalculationSerializer)
    def get(self, request: Request, campaign_id: int, number: int) -> Response:
        return Response(
            shapes.CalculationSerializer(citations.citation(member_for(request, campaign_id), number)).data
        )
