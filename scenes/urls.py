from django.urls import path

from scenes import api, views

pages = [path("characters/<int:character_id>/moves/<slug:key>/", views.move, name="move")]

routes = [
    path("campaigns/<int:campaign_id>/rolls/", api.Rolls.as_view(), name="rolls"),
    path("characters/<int:character_id>/moves/", api.Moves.as_view(), name="moves"),
    path("characters/<int:character_id>/moves/<slug:key>/", api.MakeMove.as_view(), name="move"),
]
