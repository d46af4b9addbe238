from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from journal import access


@require_GET
def post(request: HttpRequest, post_id: int) -> HttpResponse:
    return redirect(access.post_for(request, post_id)[1].scene)
