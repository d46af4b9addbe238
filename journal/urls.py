from django.urls import path

from journal.api import chat
from journal.views import posts

pages = [path("posts/<int:post_id>/", posts.post, name="post")]

routes = [path("campaigns/<int:campaign_id>/messages/", chat.Messages.as_view(), name="messages")]
