from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.controls import blank_controls
from campaigns.models import Member
from rules.inputs import Input
from rules.play import Moment
from rules.refusals import Words
from scenes.chores import Wanted, preview
from scenes.models import Scene
from scenes.visible import waiting_for


def show_chores(
    request: HttpRequest,
    member: Member,
    title: Words,
    moment: Moment,
    scene: Scene | None = None,
    *,
    ticked: bool = True,
    url: str = "",
    asked: Sequence[Input] = (),
    **more: object,
) -> HttpResponse:
    chores = preview(member, moment, scene)
    names = [each.who for each in chores]
    chores.sort(key=lambda each: names.index(each.who))  # so that each has one group
    unanswered = [
        each
        for each in waiting_for(member)
        if scene and each.exchange.scene_id == scene.pk and each.questions
    ]
    context = {"title": title, "chores": chores, "ticked": ticked, "unanswered": unanswered, "url": url}
    return render(request, "scenes/chores.html", context | more | {"controls": blank_controls(asked, "ask")})


def ticked_chores(request: HttpRequest) -> Wanted:
    """A chore that came up after the preview was drawn is not ticked, so nothing happens unseen."""
    return lambda chore: chore.key in request.POST.getlist("chore")
