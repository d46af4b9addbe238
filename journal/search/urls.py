from django.urls import path

from journal.search import api, views
from scenes.urls import CAMPAIGN

pages = [path(CAMPAIGN + "search/", views.search, name="search")]
routes = [path(CAMPAIGN + "search/", api.Search.as_view(), name="search")]
