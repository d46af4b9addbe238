from django.urls import path

from destino.editor.saving.urls import GAME
from destino.editor.views import changes, sample
from destino.editor.views.pages import editor
from destino.editor.views.tryout import tryout

pages = [
    path(GAME, editor, name="game-editor"),
    path(GAME + "part/", changes.part, name="game-part"),
    path(GAME + "arrange/", changes.arrange, name="game-arrange"),
    path(GAME + "hide/", changes.hide, name="game-hide"),
    path(GAME + "take-back/", changes.take_back, name="game-take-back"),
    path(GAME + "discard/", changes.discard, name="game-discard"),
    path(GAME + "text/", changes.text, name="game-text"),
    path(GAME + "preview/", sample.preview, name="game-preview"),
    path(GAME + "try/", tryout, name="game-try"),
    path(GAME + "clear-sample/", sample.clear, name="game-clear-sample"),
    path(GAME + "sample/<path:path>", sample.control, name="game-sample"),
]
