from typing import Any

from asgiref.sync import async_to_sync
from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.contrib.auth.decorators import login_required
from django.core.asgi import get_asgi_application
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_POST

from benchmarks.baseline.models import Character, Event


@require_POST
@login_required
def adjust(request: HttpRequest, pk: int) -> HttpResponse:
    by = int(request.POST["by"])
    with transaction.atomic():
        character = get_object_or_404(Character.objects.select_for_update(), pk=pk, owner=request.user)
        character.fate_points += by
        character.save(update_fields=["fate_points"])
        Event.objects.create(character=character, data={"by": by})
    html = render_to_string("points.html", {"character": character})
    async_to_sync(get_channel_layer().group_send)(f"table{character.table}", {"type": "show", "html": html})
    return HttpResponse(status=204)


class Screen(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        table = self.scope["url_route"]["kwargs"]["table"]
        if not await Character.objects.filter(table=table, owner=self.scope["user"].pk).aexists():
            await self.close()
            return
        self.groups.append(f"table{table}")
        await self.channel_layer.group_add(f"table{table}", self.channel_name)
        await self.accept()

    async def show(self, message: dict[str, Any]) -> None:
        await self.send(text_data=message["html"])


urlpatterns = [path("characters/<int:pk>/points/", adjust)]
sockets = URLRouter([path("tables/<int:table>/", Screen.as_asgi())])
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": AuthMiddlewareStack(sockets)})
