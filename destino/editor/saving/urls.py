from django.urls import path

from destino.editor.saving import views

GAME = "campaigns/<int:campaign_id>/game/"

pages = [
    path(GAME + "review/", views.review, name="game-review"),
    path(GAME + "file/", views.download, name="game-file"),
    path(GAME + "files/", views.files, name="game-files"),
]
