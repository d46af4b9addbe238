from django.urls import path

from journal.chronicle import api, views
from scenes.urls import CAMPAIGN

SESSION = "sessions/<int:session_id>/"

pages = [
    path(CAMPAIGN + "home/", views.overview, name="overview"),
    path(SESSION, views.chronicle, name="chronicle"),
    path(SESSION + "markdown/", views.file, name="chronicle-file"),
    path(SESSION + "recap/", views.write_recap, name="write-recap"),
]

routes = [
    path(CAMPAIGN + "sessions/", api.Sessions.as_view(), name="sessions"),
    path(SESSION, api.SessionDetail.as_view(), name="chronicle"),
    path(SESSION + "markdown/", api.ChronicleFile.as_view(), name="chronicle-file"),
]
