from django.urls import path

from destino.table import views

pages = [
    path("campaigns/<int:campaign_id>/", views.table, name="table"),
    path("campaigns/<int:campaign_id>/log/", views.earlier, name="earlier"),
    path("campaigns/<int:campaign_id>/send/", views.send, name="send"),
]
