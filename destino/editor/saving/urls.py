from django.urls import path

from destino.editor.saving import api, views

GAME = "campaigns/<int:campaign_id>/game/"

pages = [
    path(GAME + "review/", views.review, name="game-review"),
    path(GAME + "review/settle/", views.settle, name="game-settle"),
    path(GAME + "review/discard/", views.discard, name="game-review-discard"),
    path(GAME + "file/", views.download, name="game-file"),
    path(GAME + "files/", views.files, name="game-files"),
    path(GAME + "files/draft/", views.download_draft, name="game-draft-file"),
    path(GAME + "files/copy/", views.copy, name="game-copy"),
    path(GAME + "files/<int:number>/", views.version, name="game-version"),
    path(GAME + "files/<int:number>/changes/", views.version_changes, name="game-version-changes"),
]

routes = [
    path(GAME + "file/", api.GameFile.as_view(), name="game-file"),
    path(GAME + "file/review/", api.ReviewFile.as_view(), name="game-file-review"),
    path(GAME + "versions/", api.Versions.as_view(), name="game-versions"),
    path(GAME + "versions/<int:number>/file/", api.VersionFile.as_view(), name="game-version-file"),
    path(
        GAME + "versions/<int:number>/changes/", api.ChangesOfVersion.as_view(), name="game-version-changes"
    ),
    path(GAME + "draft/", api.Draft.as_view(), name="game-draft"),
    path(GAME + "draft/take-back/", api.TakeBackDraft.as_view(), name="game-draft-take-back"),
    path(GAME + "draft/settle/", api.SettleDraft.as_view(), name="game-draft-settle"),
    path(GAME + "draft/save/", api.SaveDraft.as_view(), name="game-draft-save"),
]
