from django.urls import path

from journal import api

routes = [path("campaigns/<int:campaign_id>/messages/", api.Messages.as_view(), name="messages")]
