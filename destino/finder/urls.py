from django.urls import path

from destino.finder import api, views
from scenes.urls import CAMPAIGN

pages = [path(CAMPAIGN + "find/", views.find, name="find")]
routes = [path(CAMPAIGN + "find/", api.Find.as_view(), name="find")]
