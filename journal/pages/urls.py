from django.urls import path

from campaigns.pictures import MAX_BODY
from core.middleware_marks import body_limit
from journal.pages import api, editing, views
from scenes.urls import CAMPAIGN

PAGE = "pages/<int:page_id>/"
VERSION = PAGE + "versions/<int:version_id>/"
PICTURE = PAGE + "pictures/<slug:key>/"

pages = [
    path(CAMPAIGN + "journal/", views.journal, name="journal"),
    path(CAMPAIGN + "journal/new/", editing.create, name="create-page"),
    path(CAMPAIGN + "journal/targets/", editing.targets, name="link-targets"),
    path(PAGE, views.page, name="page"),
    path(PAGE + "handout/", views.handout, name="handout"),
    path(PAGE + "versions/", views.versions, name="page-versions"),
    path(VERSION, views.version, name="page-version"),
    path(PICTURE, views.picture, name="page-picture"),
    path(PAGE + "edit/", editing.edit, name="edit-page"),
    path(PAGE + "preview/", editing.preview, name="preview-page"),
    path(PAGE + "pictures/", editing.add_picture, name="illustrate"),
    path(PAGE + "share/", editing.share, name="share-page"),
    path(PAGE + "show/", editing.show, name="show-page"),
    path(PAGE + "delete/", editing.delete, name="delete-page"),
    path(PAGE + "restore/", editing.restore, name="restore-page"),
    path(VERSION + "restore/", editing.restore_version, name="restore-version"),
]

routes = [
    path(CAMPAIGN + "pages/", api.Pages.as_view(), name="pages"),
    path(CAMPAIGN + "link-targets/", api.Targets.as_view(), name="link-targets"),
    path(PAGE, api.PageDetail.as_view(), name="page"),
    path(PAGE + "restore/", api.RestorePage.as_view(), name="restore-page"),
    path(PAGE + "show/", api.ShowPage.as_view(), name="show-page"),
    path(PAGE + "versions/", api.Versions.as_view(), name="page-versions"),
    path(VERSION, api.VersionDetail.as_view(), name="page-version"),
    path(VERSION + "restore/", api.RestoreVersion.as_view(), name="restore-version"),
    path(PAGE + "pictures/", body_limit(MAX_BODY)(api.Pictures.as_view()), name="illustrate"),
    path(PICTURE, api.PictureDetail.as_view(), name="page-picture"),
]
