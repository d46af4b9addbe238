from typing import cast

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns.access import viewer_for
from campaigns.models import Member
from journal.models import Illustration, Page, PageVersion
from journal.pages.history import with_outcomes
from rules.refusals import Forbidden, NotFound
from scenes.access import member_for_row


def visible(member: Member, page_id: int, *, or_deleted: bool = False) -> Page:
    """A deleted page is known only to those who can bring it back."""
    page = Page.objects.meant_for(member).select_related("author__user").filter(pk=page_id).first()
    if page is None or (page.deleted and not (or_deleted and may_edit(member, page))):
        raise NotFound
    page.campaign = member.campaign
    return page


def page_for(
    request: HttpRequest | Request, page_id: int, *, or_deleted: bool = False
) -> tuple[Member, Page]:
    member = member_for_row(request, Page, page_id)
    page, viewer = visible(member, page_id, or_deleted=or_deleted), viewer_for(request, member)
    return viewer, page if viewer is member else visible(viewer, page_id, or_deleted=or_deleted)


def may_edit(member: Member, page: Page) -> bool:
    """In every way: to share it and delete it too."""
    return member.is_gm or (member.plays and page.author_id == member.pk)


def require_editor(member: Member, page: Page) -> None:
    if not may_edit(member, page):
        raise Forbidden(_("Only its author and the GM can change a page."), code="not_yours")


def editable(member: Member, page_id: int, *, or_deleted: bool = False) -> Page:
    page = visible(member, page_id, or_deleted=or_deleted)
    require_editor(member, page)
    return page


def may_write(member: Member, page: Page) -> bool:
    return may_edit(member, page) or (member.plays and page.party_writes)


def require_writer(member: Member, page: Page) -> None:
    if not may_write(member, page):
        require_editor(member, page)


def writable(member: Member, page_id: int) -> Page:
    page = visible(member, page_id)
    require_writer(member, page)
    return page


def deleted_for(member: Member) -> QuerySet[Page]:
    deleted = Page.objects.meant_for(member).filter(deleted=True)
    if member.is_gm:
        return deleted
    return deleted.filter(author=member.pk) if member.plays else deleted.none()


def versions_for(member: Member, page: Page) -> QuerySet[PageVersion]:
    """The newest first. A mere reader has none: an edit may have taken out what they should not know."""
    versions = PageVersion.objects.visible_to(member).filter(page=page).select_related("editor__user")
    return versions.order_by("-pk") if may_write(member, page) else versions.none()


def version_of(member: Member, page: Page, version_id: int) -> PageVersion:
    if version := with_outcomes(versions_for(member, page)).filter(pk=version_id).first():
        return cast(PageVersion, version)
    raise NotFound


def holding(member: Member, words: str) -> Q:
    """Pages or versions with these words in a part that the member reads."""
    return Q(text__contains=words) | Q(gm_text__contains=words) if member.is_gm else Q(text__contains=words)


def illustration_of(member: Member, page: Page, key: str) -> Illustration:
    """One that is in a text that they may read. Its uploader needs it sooner, for the preview."""
    found = page.illustrations.filter(key=key).first()
    if found is None:
        raise NotFound
    shown = holding(member, str(found))
    if (
        (found.uploader_id == member.pk and not member.preview)
        or Page.objects.filter(shown, pk=page.pk).exists()
        or versions_for(member, page).filter(shown).exists()
    ):
        return found
    raise NotFound
