from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

import accounts.urls
import campaigns.urls
import characters.urls
import counters.urls
import journal.urls
import scenes.urls
from destino.api import docs, rules
from destino.archive import urls as archive_urls
from destino.editor import urls as editor_urls
from destino.editor.saving import urls as saving_urls
from destino.finder import urls as finder_urls
from destino.table import urls as table_urls
from destino.web.manifest import manifest
from destino.web.routing import ByFirstWord
from destino.web.views import health
from journal.chronicle import urls as chronicle_urls
from journal.pages import urls as page_urls
from journal.search import urls as search_urls
from journal.setup import urls as setup_urls

routes: list[URLPattern | URLResolver] = [
    *accounts.urls.routes,
    *campaigns.urls.routes,
    *characters.urls.routes,
    *scenes.urls.routes,
    *counters.urls.routes,
    *journal.urls.routes,
    *archive_urls.routes,
    *table_urls.routes,
    *chronicle_urls.routes,
    *page_urls.routes,
    *search_urls.routes,
    *setup_urls.routes,
    *finder_urls.routes,
    *saving_urls.routes,
    path("systems/", rules.Systems.as_view(), name="systems"),
    path("rules/<slug:system>/<slug:rule>/", rules.Calculator.as_view(), name="calculator"),
    path("schema/", docs.Schema.as_view(), name="schema"),
    path("schema/game/", docs.GameSchema.as_view(), name="game-schema"),
]

pages: list[URLPattern | URLResolver] = [
    *accounts.urls.pages,
    *campaigns.urls.pages,
    *characters.urls.pages,
    *scenes.urls.pages,
    *counters.urls.pages,
    *journal.urls.pages,
    *archive_urls.pages,
    *table_urls.pages,
    *chronicle_urls.pages,
    *page_urls.pages,
    *search_urls.pages,
    *setup_urls.pages,
    *finder_urls.pages,
    *editor_urls.pages,
    *saving_urls.pages,
    path("language/", login_not_required(require_POST(set_language)), name="language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("healthz", health, name="health"),
    path("api/docs/", docs.page, name="api-docs"),
    path("api/docs/<str:name>", docs.asset, name="api-docs-asset"),
]

urlpatterns = [path("api/v1/", include(([ByFirstWord(routes)], "api"))), ByFirstWord(pages)]

handler400 = "destino.web.errors.bad_request"
handler404 = "destino.web.errors.not_found"
handler500 = "destino.web.faults.server_error"
