"""The views that write and share a page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns import pictures
from campaigns.access import member_for, members_of, require_player
from campaigns.controls import Control, done, editing, input_named
from campaigns.models import Member
from campaigns.views.history import offer_undo
from core.middleware_marks import body_limit
from journal import actions
from journal.actions.pages import drafted
from journal.composer import ticked
from journal.models import Audience, Page
from journal.pages import access
from journal.pages.inputs import CONTENT, GM_TEXT, TEXT, TITLE
from journal.pages.pictures import pasted
from journal.pages.reading import VisiblePage
from journal.pages.targets import Directory

form_page = require_http_methods(["GET", "POST"])


@form_page
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_for(request, campaign_id))
    if request.method == "POST":
        made = actions.create_page(member, request.POST.get("title", ""), **_chosen(request))
        return HttpResponseClientRedirect(reverse("edit-page", args=[made.pk]))
    blank = Page(author_id=member.pk, audience=Audience.GMS if member.is_gm else Audience.PRIVATE)
    title = Control(TITLE, request.GET.get("title", ""), "page-title")
    return render(request, "pages/create.html", _sharing(member, blank) | {"title": title})


@form_page
def edit(request: HttpRequest, page_id: int) -> HttpResponse:
    member, page = access.page_for(request, page_id)
    if request.method == "GET" and not access.may_write(member, page):
        # An editor that is open fetches itself again, and would take a refusal as a reason to leave.
        status = 200 if "HX-Request" in request.headers else 403
        return render(request, "pages/closed.html", {"viewer": member, "page": page}, status=status)
    access.require_writer(member, page)
    if request.method == "POST":
        control = input_named(CONTENT, request.POST.get("path", ""))
        with editing(request.POST, control, [control.key]) as typed:
            actions.edit_page(member, page_id, typed.patch, typed.seen)
        return done()
    copy = VisiblePage.of(member, page)
    controls = {
        key: Control(input_named(CONTENT, key), value, f"page-{key}", request.path, [key])
        for key, value in copy.content.items()
    }
    context = {"viewer": member, "page": page, "copy": copy, "controls": controls}
    return render(request, "pages/edit.html", context)


@require_POST
def preview(request: HttpRequest, page_id: int) -> HttpResponse:
    member, page = _writer(request, page_id)
    part, directory = input_named([TEXT, GM_TEXT], request.POST.get("path", "")).key, Directory(member)
    stored = drafted(directory, page, {part: request.POST.get("value", "")})[part]
    html = VisiblePage(directory, page, page, list(pasted(member, page, [stored]))).render(
        stored, top_heading=3
    )
    return render(request, "journal/preview.html", {"html": html})


@require_GET
def targets(request: HttpRequest, campaign_id: int) -> HttpResponse:
    suggestions = Directory(member_for(request, campaign_id)).suggest(request.GET.get("q", ""))
    return render(request, "pages/edit.html#suggestions", {"suggestions": suggestions})


@body_limit(pictures.MAX_BODY)
@require_POST
def add_picture(request: HttpRequest, page_id: int) -> HttpResponse:
    """Answers with what the editor puts in the text."""
    member, _page = _writer(request, page_id)
    added = actions.add_picture(member, page_id, pictures.read_picture(request.FILES.get("file")))
    return HttpResponse(added.markdown, content_type="text/plain")


@form_page
def share(request: HttpRequest, page_id: int) -> HttpResponse:
    member, page = access.page_for(request, page_id)
    access.require_editor(member, page)
    if request.method == "GET":
        return render(
            request, "pages/share.html", _sharing(member, page) | {"copy": VisiblePage.of(member, page)}
        )
    actions.share_page(member, page_id, **_chosen(request))
    return done()


@require_POST
def show(request: HttpRequest, page_id: int) -> HttpResponse:
    member, page = access.page_for(request, page_id)
    actions.show_page(member, page_id)
    return offer_undo(request, member, _("Everyone can read it now.")) if page.is_secret else done()


@require_POST
def delete(request: HttpRequest, page_id: int) -> HttpResponse:
    member, _page = access.page_for(request, page_id)
    actions.delete_page(member, page_id)
    return HttpResponseClientRedirect(reverse("journal", args=[member.campaign_id]))


@require_POST
def restore(request: HttpRequest, page_id: int) -> HttpResponse:
    actions.restore_page(access.page_for(request, page_id, or_deleted=True)[0], page_id)
    return done()


@require_POST
def restore_version(request: HttpRequest, page_id: int, version_id: int) -> HttpResponse:
    page = actions.restore_version(access.page_for(request, page_id)[0], page_id, version_id)
    return HttpResponseClientRedirect(page.get_absolute_url())


def _writer(request: HttpRequest, page_id: int) -> tuple[Member, Page]:
    member, page = access.page_for(request, page_id)
    access.require_writer(member, page)
    return member, page


def _sharing(member: Member, page: Page) -> dict[str, object]:
    """For pages/share.html."""
    audiences = [each for each in Audience if page.author_id == member.pk or each != Audience.PRIVATE]
    return {
        "viewer": member,
        "page": page,
        "audiences": [Audience.PRIVATE, Audience.ALL] if page.feature and not member.is_gm else audiences,
        "members": [
            each
            for each in members_of(member.campaign)
            if not each.is_gm and (page.feature or each.pk != page.author_id)
        ],
    }


def _chosen(request: HttpRequest) -> dict[str, Any]:
    """The form keeps its ticks when another audience is chosen."""
    audience = request.POST.get("audience", "")
    return {
        "audience": audience,
        "readers": ticked(request.POST, "reader") if audience == Audience.MEMBERS else [],
        "party_writes": audience == Audience.ALL and "party_writes" in request.POST,
    }
