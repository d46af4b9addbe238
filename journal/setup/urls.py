from django.urls import path

from journal.pages.urls import PAGE
from journal.setup import api, views
from scenes.urls import CAMPAIGN

ISSUE = "issues/<int:issue_id>/"
PHASES = "characters/<int:character_id>/phases/"
PHASE = PHASES + "<int:number>/"

pages = [
    path(CAMPAIGN + "setup/", views.setup, name="setup"),
    path(CAMPAIGN + "issues/", views.raise_issue, name="raise-issue"),
    path(ISSUE, views.change_issue, name="change-issue"),
    path(ISSUE + "state/", views.turn_issue, name="turn-issue"),
    path(CAMPAIGN + "faces-and-places/", views.add_feature, name="add-feature"),
    path(PAGE + "feature/", views.change_feature, name="change-feature"),
    path(PAGE + "secret/", views.keep_secret, name="keep-feature-secret"),
    path(PAGE + "into-play/", views.bring_into_play, name="bring-into-play"),
    path(CAMPAIGN + "trio/", views.run_trio, name="run-trio"),
    path(PHASES + "skip/", views.leave_out, name="leave-out-of-trio"),
    path(PHASE, views.write_phase, name="write-phase"),
    path(PHASE + "arrange/", views.arrange_phase, name="arrange-phase"),
]

routes = [
    path(CAMPAIGN + "setup/", api.Setup.as_view(), name="setup"),
    path(CAMPAIGN + "issues/", api.Issues.as_view(), name="issues"),
    path(ISSUE, api.IssueDetail.as_view(), name="issue"),
    path(CAMPAIGN + "faces-and-places/", api.Features.as_view(), name="features"),
    path(PAGE + "into-play/", api.BringIntoPlay.as_view(), name="bring-into-play"),
    path(CAMPAIGN + "trio/", api.RunTrio.as_view(), name="trio"),
    path(PHASE, api.PhaseDetail.as_view(), name="phase"),
]
