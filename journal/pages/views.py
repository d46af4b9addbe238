"""Reading the journal."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns import pictures
from campaigns.access import member_for
from journal.pages import access
from journal.pages.history import with_outcomes
from journal.pages.listing import PageList
from journal.pages.reading import VisiblePage
from journal.pages.targets import Directory
from journal.pages.undoing import undoable

VERSIONS_A_PAGE = 50


@require_GET
def journal(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    context = {
        "viewer": viewer,
        "page_list": PageList(viewer, request.GET.get("tag", "")),
        "deleted": access.deleted_for(viewer).only("title").order_by("-pk"),
    }
    return render(request, "pages/journal.html", context)


@require_GET
def page(request: HttpRequest, page_id: int) -> HttpResponse:
    viewer, found = access.page_for(request, page_id)
    return render(
        request, "pages/page.html", {"viewer": viewer, "page": found, "copy": VisiblePage.of(viewer, found)}
    )


@require_GET
def handout(request: HttpRequest, page_id: int) -> HttpResponse:
    viewer, found = access.page_for(request, page_id)
    context = {"viewer": viewer, "page": found, "copy": VisiblePage.of(viewer, found)}
    return render(request, "pages/handout.html", context)


@require_GET
def versions(request: HttpRequest, page_id: int) -> HttpResponse:
    viewer, found = access.page_for(request, page_id)
    access.require_writer(viewer, found)
    earlier = with_outcomes(access.versions_for(viewer, found))
    shown = Paginator(earlier, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    directory = Directory(viewer)
    copies = [VisiblePage(directory, found, version) for version in shown]
    context = {"viewer": viewer, "page": found, "versions": shown, "copies": copies}
    return render(request, "pages/versions.html", context | {"undoable": undoable(viewer, shown)})


@require_GET
def version(request: HttpRequest, page_id: int, version_id: int) -> HttpResponse:
    viewer, found = access.page_for(request, page_id)
    copy = VisiblePage.of(viewer, found, access.version_of(viewer, found, version_id))
    return render(request, "pages/version.html", {"viewer": viewer, "page": found, "copy": copy})


@require_GET
def picture(request: HttpRequest, page_id: int, key: str) -> HttpResponse:
    illustration = access.illustration_of(*access.page_for(request, page_id), key)
    return pictures.serve_picture(illustration.picture_id, request.GET.get("size"))
