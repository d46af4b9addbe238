from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from campaigns.controls import number_in
from characters.access import character_for
from destino.table.pointing.aspects import AspectMenu
from destino.table.pointing.characters import CharacterMenu


@require_GET
def aspect(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    menu = AspectMenu(member_for(request, campaign_id), ref, number_in(request.GET, "by"))
    return render(request, "pointing/aspect.html", {"menu": menu})


@require_GET
def character(request: HttpRequest, character_id: int) -> HttpResponse:
    menu = CharacterMenu(*character_for(request, character_id), number_in(request.GET, "by"))
    return render(request, "pointing/character.html", {"menu": menu})
