from django.urls import path

from core.middleware_marks import body_limit
from destino.archive import api, views
from destino.archive.format import MAX_BODY

pages = [
    path("campaigns/import/", views.import_campaign, name="import-campaign"),
    path("campaigns/<int:campaign_id>/export/", views.export, name="export-campaign"),
    path("campaigns/<int:campaign_id>/hand-out/", views.hand_out, name="hand-out"),
]

routes = [
    path("campaigns/import/", body_limit(MAX_BODY)(api.ImportCampaign.as_view()), name="import-campaign"),
    path("campaigns/<int:campaign_id>/export/", api.ExportCampaign.as_view(), name="export-campaign"),
]
