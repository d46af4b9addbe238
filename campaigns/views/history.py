from dataclasses import replace
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns import access, log
from campaigns.controls import done, number_in
from campaigns.log_pages import history_before
from campaigns.models import Member
from campaigns.undo import undo as undo_action


@require_GET
def history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return show_history(request, access.member_for(request, campaign_id))


@require_POST
def undo(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    undo_action(access.member_for(request, campaign_id), number)
    return done()


def show_history(request: HttpRequest, viewer: Member, subject: str = "", **context: object) -> HttpResponse:
    before = number_in(request.GET, "before") or viewer.campaign.last_event + 1
    page = history_before(viewer, before, subject)
    lines = _with_typing_joined(page.entries)[::-1]
    return render(
        request,
        "campaigns/history.html",
        {"viewer": viewer, "lines": lines, "earlier": page.earlier, **context},
    )


def offer_undo(request: HttpRequest, member: Member, sentence: str) -> HttpResponse:
    """In place of "are you sure?": what was just done, with a button that takes it back."""
    return render(request, "log/entry.html#undo-toast", {"campaign": member.campaign, "sentence": sentence})


def _with_typing_joined(entries: list[log.Entry]) -> list[log.Entry]:
    joined = []
    for _edit, run in groupby(
        entries, lambda entry: (entry.event.group, entry.event.public.get("typed") or id(entry))
    ):
        first, *rest = run
        if rest:
            change = rest[-1].data["changes"][0] | {"was": first.data["changes"][0]["was"]}
            first = replace(rest[-1], data=rest[-1].data | {"changes": [change]})
        joined.append(first)
    return joined
