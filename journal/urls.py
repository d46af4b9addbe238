from django.urls import path, register_converter
from django.urls.converters import StringConverter

from journal.api import chat
from journal.api import posts as post_api
from journal.api import threads as thread_api
from journal.models import Room
from journal.views import posts, threads
from scenes.urls import CAMPAIGN, SCENE


class RoomConverter(StringConverter):
    regex = "|".join(Room.values)


register_converter(RoomConverter, "room")

ROOM = SCENE + "<room:room>/"
POST = "posts/<int:post_id>/"
CITATION = CAMPAIGN + "citations/<int:number>/"

pages = [
    path(ROOM, threads.thread, name="thread"),
    path(ROOM + "write/", threads.write, name="write-post"),
    path(ROOM + "draft/", threads.draft, name="draft"),
    path(ROOM + "read/", threads.read, name="mark-read"),
    path(SCENE + "lock/", threads.lock, name="lock-thread"),
    path(SCENE + "limit/", threads.limit, name="limit-thread"),
    path(POST, posts.post, name="post"),
    path(POST + "edit/", posts.edit, name="edit-post"),
    path(POST + "versions/", posts.versions, name="post-versions"),
    path(POST + "move/", posts.move, name="move-post"),
    path(POST + "reveal/", posts.reveal, name="reveal-post"),
    path(POST + "remove/", posts.remove, name="remove-post"),
    path(CAMPAIGN + "preview/", posts.preview, name="preview"),
    path(CITATION, posts.citation, name="citation"),
]

routes = [
    path(CAMPAIGN + "messages/", chat.Messages.as_view(), name="messages"),
    path(CAMPAIGN + "unread/", thread_api.UnreadPosts.as_view(), name="unread"),
    path(SCENE + "thread/", thread_api.ThreadDetail.as_view(), name="thread"),
    path(SCENE + "drafts/<room:room>/", thread_api.DraftDetail.as_view(), name="draft"),
    path(SCENE + "read/", thread_api.MarkRead.as_view(), name="mark-read"),
    path(SCENE + "posts/", post_api.Posts.as_view(), name="posts"),
    path(POST, post_api.PostDetail.as_view(), name="post"),
    path(POST + "versions/", post_api.Versions.as_view(), name="post-versions"),
    path(POST + "move/", post_api.MovePost.as_view(), name="move-post"),
    path(POST + "reveal/", post_api.RevealPost.as_view(), name="reveal-post"),
    path(CAMPAIGN + "preview/", post_api.Preview.as_view(), name="preview"),
    path(CAMPAIGN + "citations/", post_api.Citations.as_view(), name="citations"),
    path(CITATION, post_api.CitationDetail.as_view(), name="citation"),
]
