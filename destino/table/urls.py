from django.urls import path

from destino.table import api, views
from destino.table.pointing import api as pointing_api
from destino.table.pointing import views as pointing
from destino.table.upkeep import api as upkeep_api
from destino.table.upkeep import views as upkeep
from journal.inbox.api import Inbox
from scenes.urls import CAMPAIGN, CHARACTER, CONFLICT, SCENE

pages = [
    path("campaigns/<int:campaign_id>/", views.table, name="table"),
    path("campaigns/<int:campaign_id>/log/", views.earlier, name="earlier"),
    path("campaigns/<int:campaign_id>/send/", views.send, name="send"),
    path(CAMPAIGN + "aspects/<str:ref>/choices/", pointing.aspect, name="aspect-choices"),
    path(CHARACTER + "choices/", pointing.character, name="character-choices"),
    path(CAMPAIGN + "outcomes/<int:number>/dismiss/", views.dismiss_outcome, name="dismiss-outcome"),
    path(CAMPAIGN + "session/start/", upkeep.start_session, name="start-session"),
    path(CAMPAIGN + "session/refresh/", upkeep.refresh, name="refresh"),
    path(CAMPAIGN + "session/end/", upkeep.end_session, name="end-session"),
    path(CONFLICT + "rounds/<int:round_number>/end/", upkeep.end_round, name="end-round"),
    path(CONFLICT + "end/", upkeep.end_conflict, name="end-conflict"),
    path(SCENE + "end/", upkeep.end_scene, name="end-scene"),
]

routes = [
    path("inbox/", Inbox.as_view(), name="inbox"),
    path(
        CAMPAIGN + "aspects/<str:ref>/choices/", pointing_api.AspectChoices.as_view(), name="aspect-choices"
    ),
    path(CHARACTER + "choices/", pointing_api.CharacterChoices.as_view(), name="character-choices"),
    path(CAMPAIGN + "outcomes/", api.Outcomes.as_view(), name="outcomes"),
    path(CAMPAIGN + "outcomes/<int:number>/dismiss/", api.DismissOutcome.as_view(), name="dismiss-outcome"),
    path(CAMPAIGN + "session/", upkeep_api.Session.as_view(), name="session"),
    path(CAMPAIGN + "session/start/", upkeep_api.StartSession.as_view(), name="start-session"),
    path(CAMPAIGN + "session/refresh/", upkeep_api.Refresh.as_view(), name="refresh"),
    path(CAMPAIGN + "session/end/", upkeep_api.EndSession.as_view(), name="end-session"),
    path(CONFLICT + "end-round/", upkeep_api.EndRound.as_view(), name="end-round"),
    path(CONFLICT + "end/", upkeep_api.EndConflict.as_view(), name="end-conflict"),
    path(SCENE + "open/", upkeep_api.OpenScene.as_view(), name="open-scene"),
    path(SCENE + "end/", upkeep_api.EndScene.as_view(), name="end-scene"),
]
