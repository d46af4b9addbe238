from collections.abc import Mapping, Sequence
from typing import Any

from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _
from psycopg.errors import ProgramLimitExceeded

from campaigns.access import members_of, require_gm, require_player
from campaigns.kinds import Kind
from campaigns.models import Event, Member, Picture
from campaigns.writing import action, record
from journal import events
from journal.models import Audience, Illustration, Page
from journal.pages import access, links, pictures
from journal.pages.inputs import AUDIENCE, CONTENT
from journal.pages.overtaking import PARTS, reconciled
from journal.pages.targets import Directory
from rules.inputs import clean_changes, within
from rules.refusals import Forbidden, Invalid, Refused

MAX_PICTURES = 100


@action
def create_page(
    member: Member,
    /,
    title: str,
    *,
    audience: str = Audience.PRIVATE,
    readers: Sequence[int] = (),
    party_writes: bool = False,
    feature: str = "",
    **content: Any,
) -> Page:
    """`content` may hold `text`, `gm_text`, `tags` and `aspect`."""
    require_player(member)
    page = Page(
        campaign=member.campaign, author=member, feature=feature, **_sharing(member, audience, readers)
    )
    set_party_writes(page, party_writes)
    values = drafted(Directory(member), page, {"title": title, **content})
    pasted = _pasted(member, page, values)
    for field, value in values.items():
        setattr(page, field, value)
    page.save()
    _copy_pictures(member, page, pasted)
    links.adopt(page)
    _tell(member, events.PAGE_CREATED, page)
    return page


@action
def edit_page(
    member: Member, page_id: int, changes: Mapping[str, Any], seen: Mapping[str, Any] | None = None
) -> Page:
    """`seen` holds the values that the editor started from. Unless all can be reconciled, none is saved."""
    page, directory = access.writable(member, page_id), Directory(member)
    values = drafted(directory, page, changes)
    for field, started_from in (seen or {}).items():
        if field in values:
            with within(field):
                values[field] = reconciled(directory, page, field, started_from, values[field])
    _copy_pictures(member, page, _pasted(member, page, values))
    rewrite(member, page, values)
    return page


@action
def restore_version(member: Member, page_id: int, version_id: int) -> Page:
    """What it replaces becomes a version in its turn. A player leaves the GM's part as it is."""
    page, directory = access.writable(member, page_id), Directory(member)
    version = access.version_of(member, page, version_id)
    parts = PARTS if member.is_gm else ["text"]
    texts = {part: links.bound_again(directory, getattr(version, part)) for part in parts}
    rewrite(member, page, {"title": version.title, "tags": version.tags, "aspect": version.aspect, **texts})
    return page


@action
def share_page(
    member: Member, page_id: int, audience: str, readers: Sequence[int] = (), party_writes: bool | None = None
) -> Page:
    """A page that is no longer for everyone is closed to the party's writing."""
    page = access.editable(member, page_id) if audience == Audience.ALL else open_page(member, page_id, False)
    before, sharing = page.sharing, _sharing(member, audience, readers)
    if audience == Audience.PRIVATE and page.author_id != member.pk:
        raise Forbidden(_("Only its author can make a page private."), code="not_yours", field="audience")
    if page.feature and audience in (Audience.GMS, Audience.MEMBERS):
        with within("audience"):
            require_gm(member)
    if sharing != before:
        page.audience, page.readers = sharing["audience"], sharing["readers"]
        page.save(update_fields=sharing)
        links.adopt(page)
        _tell(member, events.PAGE_SHARED, page, before=before)
    return page if party_writes is None else open_page(member, page_id, party_writes)


@action
def open_page(member: Member, page_id: int, party_writes: bool) -> Page:
    """Let every player write in it, or only its author and the GMs again."""
    page = access.editable(member, page_id)
    if party_writes != page.party_writes:
        set_party_writes(page, party_writes)
        page.save(update_fields=["party_writes"])
        _tell(member, events.PAGE_OPENED if party_writes else events.PAGE_CLOSED, page)
    return page


@action
def show_page(member: Member, page_id: int) -> Page:
    """Put it on every screen. From then on it is for everyone."""
    access.visible(member, page_id)
    page = share_page(require_gm(member), page_id, Audience.ALL)
    _tell(member, events.PAGE_SHOWN, page)
    return page


@action
def delete_page(member: Member, page_id: int) -> None:
    page = access.editable(member, page_id)
    page.deleted = True
    page.save(update_fields=["deleted"])
    _tell(member, events.PAGE_DELETED, page)


@action
def restore_page(member: Member, page_id: int) -> Page:
    page = access.editable(member, page_id, or_deleted=True)
    if page.deleted:
        page.deleted = False
        page.save(update_fields=["deleted"])
        links.adopt(page)
        _tell(member, events.PAGE_RESTORED, page)
    return page


@action
def add_picture(member: Member, page_id: int, picture: Picture) -> Illustration:
    """Nobody else sees it until a saved text names it, so there is nothing to log."""
    page = access.writable(member, page_id)
    _check_room_for_picture(member, page, "file")
    picture.campaign = member.campaign
    picture.save()
    return page.illustrations.create(picture=picture, uploader=member)


def drafted(directory: Directory, page: Page, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Changes as they would be stored."""
    values = clean_changes(CONTENT, changes)
    if "gm_text" in values:
        with within("gm_text"):
            require_gm(directory.member)
    for part in values.keys() & PARTS:
        values[part] = links.bind(directory, values[part], getattr(page, part))
    return values


def set_party_writes(page: Page, party_writes: bool) -> None:
    if party_writes and page.audience != Audience.ALL:
        raise Invalid(_("The party can write only in a page that is for everyone."), field="party_writes")
    page.party_writes = party_writes


def _pasted(member: Member, page: Page, values: Mapping[str, Any]) -> list[Illustration]:
    return list(pictures.pasted(member, page, [values[part] for part in PARTS if part in values]))


def _copy_pictures(member: Member, page: Page, pasted: Sequence[Illustration]) -> None:
    for each in pasted:
        _check_room_for_picture(member, page)
        page.illustrations.create(key=each.key, picture_id=each.picture_id, uploader=member)


def _check_room_for_picture(member: Member, page: Page, field: str = "") -> None:
    # Each uploader's own, or the limit would count the pictures in the GM's part for a player.
    if page.illustrations.filter(uploader=member).count() >= MAX_PICTURES:
        sentence = _("You can add %d pictures to one page at most.") % MAX_PICTURES
        raise Refused(sentence, code="too_many_pictures", field=field)


def rewrite(member: Member, page: Page, values: Mapping[str, Any]) -> None:
    """Save values as they are stored, and keep what they replace. For use inside an action."""
    changed = {field: value for field, value in values.items() if value != getattr(page, field)}
    if not changed:
        return
    now, gm_only = timezone.now(), changed.keys() == {"gm_text"}
    earlier = {each.key: getattr(page, each.key) for each in CONTENT}
    for field, value in changed.items():
        setattr(page, field, value)
    page.edited_at = page.edited_at if gm_only else now
    _save(page)
    if "title" in changed:
        links.adopt(page)
    page.versions.create(
        **earlier,
        **page.sharing,
        party_writes=page.party_writes,
        editor=member,
        replaced_at=now,
        gm_only=gm_only,
        event_number=_tell(member, events.PAGE_EDITED, page, gm_only=gm_only).number,
    )


def _save(page: Page) -> None:
    try:
        page.save()
    except OperationalError as error:
        if not isinstance(error.__cause__, ProgramLimitExceeded):
            raise
        # Only beside a part from an archive, which may be far longer than can be typed.
        raise Refused(
            _("This page has too many different words. Shorten it first."), code="too_many"
        ) from error


def _sharing(member: Member, audience: str, readers: Sequence[int]) -> dict[str, Any]:
    with within("audience"):
        audience = AUDIENCE.clean(audience)
    chosen = [each.key for each in members_of(member.campaign) if each.pk in readers] if readers else []
    if len(chosen) != len(set(readers)):
        raise Invalid(_("A page can be shown only to members of this campaign."), field="readers")
    if audience == Audience.MEMBERS and not chosen:
        raise Invalid(_("Choose the members who may read it."), field="readers")
    if audience != Audience.MEMBERS and chosen:
        raise Invalid(_("Only a page for chosen members has a list of readers."), field="readers")
    return {"audience": audience, "readers": chosen}


def _tell(member: Member, kind: Kind, page: Page, **secret: Any) -> Event:
    return record(member, kind, page.key, {}, {"sharing": page.sharing, **secret})
