"""A stored text as one member reads it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import unescape
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.access import members_of
from campaigns.models import Member
from journal import markdown
from journal.access import anyone
from journal.markdown import Inset
from journal.models import Audience, Illustration, Page, PageContent, PageVersion
from journal.pages import access
from journal.pages.history import Change, changes_of
from journal.pages.links import STORED, Link, links_in, source
from journal.pages.overtaking import PARTS
from journal.pages.pictures import PICTURE, keys_in
from journal.pages.targets import Directory, Target

INSETS = re.compile(f"{STORED.pattern}|{PICTURE.pattern}")
TOP_HEADINGS = {"text": 2, "gm_text": 3}
SUMMARY = 240  # characters


def parse_ahead(stored: Mapping[str, str]) -> None:
    """Leaves these parts of a page in Markdown's cache, which is the same for all readers."""
    for part, text in stored.items():
        markdown.render_with(text, INSETS, lambda _match: _just(""), top_heading=TOP_HEADINGS[part])


def without_insets(directory: Directory, stored: str) -> str:
    """Still Markdown, but with links as their words, and pictures as their descriptions."""
    return INSETS.sub(partial(_words, directory), stored)


def plain_words(directory: Directory, stored: str, part: str = "text") -> str:
    """The same with no Markdown."""
    html = markdown.render_with(
        stored, INSETS, lambda match: _just(_words(directory, match)), top_heading=TOP_HEADINGS[part]
    )
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def backlinks(directory: Directory, key: str) -> list[Page]:
    """The pages whose links lead this member to the page, character or scene with that key."""
    member = directory.member
    pages = Page.objects.visible_to(member).filter(access.holding(member, key)).exclude(key=key)
    return [
        page
        for page in pages.order_by("title", "pk")
        if any(target.key == key for target in VisiblePage(directory, page, page).targets)
    ]


@dataclass(frozen=True)
class VisiblePage:
    """One member's copy of a page. `written` is the page itself, a version of it, or an unsaved edit."""

    directory: Directory
    page: Page
    written: PageContent
    pasted: Sequence[Illustration] = ()  # what an unsaved edit would bring from other pages

    @classmethod
    def of(cls, member: Member, page: Page, written: PageContent | None = None) -> "VisiblePage":
        return cls(Directory(member), page, written or page)

    @property
    def member(self) -> Member:
        return self.directory.member

    @property
    def may_edit(self) -> bool:
        return access.may_edit(self.member, self.page)

    @property
    def may_write(self) -> bool:
        return access.may_write(self.member, self.page)

    @property
    def changes(self) -> list[Change]:
        """What the edit that replaced this version did."""
        return changes_of(self.directory, self.written) if isinstance(self.written, PageVersion) else []

    @cached_property
    def last_editor(self) -> Member:
        """Whose work `edited_at` is the time of."""
        edits = self.page.versions.filter(gm_only=False).select_related("editor__user").defer(*PARTS)
        latest = edits.order_by("pk").last()
        return latest.editor if latest else self.page.author

    @property
    def text(self) -> str:
        return source(self.directory, self.written.text, editing=self.may_write)

    @property
    def gm_text(self) -> str:
        return source(self.directory, self._gm_part)

    @property
    def content(self) -> dict[str, Any]:
        """What its editor starts from."""
        content = {"title": self.written.title, "tags": self.written.tags, "text": self.text}
        if self.page.feature or self.written.aspect:
            content["aspect"] = self.written.aspect
        return content | {"gm_text": self.gm_text} if self.member.is_gm else content

    @cached_property
    def readers(self) -> list[Member]:
        """One chosen member is not told who else knows."""
        if not (self.may_edit and self.page.readers):
            return []
        return list(members_of(self.member.campaign).filter(key__in=self.page.readers))

    @cached_property
    def html(self) -> SafeString:
        return self.render(self.written.text, TOP_HEADINGS["text"])

    @cached_property
    def gm_html(self) -> SafeString:
        return self.render(self._gm_part, TOP_HEADINGS["gm_text"])

    @property
    def handout(self) -> SafeString:
        return self.render(self.written.text, top_heading=3)

    @cached_property
    def summary(self) -> str:
        return Truncator(plain_words(self.directory, self.written.text)).chars(SUMMARY)

    @property
    def became(self) -> Target | None:
        """The NPC or scene that was made of a face or a place."""
        return self.directory.first_of([self.page.became])

    @property
    def targets(self) -> list[Target]:
        links = [*links_in(self.written.text), *links_in(self._gm_part)]
        return list(dict.fromkeys(filter(None, (self.directory.first_of(link.keys) for link in links))))

    @cached_property
    def backlinks(self) -> list[Page]:
        return backlinks(self.directory, self.page.key)

    @cached_property
    def named_secrets(self) -> list[str]:
        """For a warning to its editors: secrets whose names its readers get all the same, as plain words."""
        if not self.may_write or self.page.audience in (Audience.PRIVATE, Audience.GMS):
            return []
        # Only a GM may learn what else the chosen members can read.
        if self.page.audience == Audience.MEMBERS and self.member.is_gm:
            return self._named_unknown_to([*self.readers, *filter(None, [self.page.unlisted_reader])])
        return self.secrets_if_shown

    @cached_property
    def secrets_if_shown(self) -> list[str]:
        """The same, were the page for everyone: a warning is of use only before the names are out."""
        return self._named_unknown_to([anyone(self.member.campaign)])

    def _named_unknown_to(self, readers: Sequence[Member]) -> list[str]:
        theirs, names = [Directory(each) for each in readers], []
        for link in links_in(self.written.text):
            target = self.directory.first_of(link.keys)
            is_secret = target and target.secret and self.page.key not in link.keys
            if is_secret and not link.label and not all(each.first_of(link.keys) for each in theirs):
                names.append(link.name)
        return list(dict.fromkeys(names))

    @property
    def lacks_pictures(self) -> bool:
        """For a warning to its editors."""
        return self.may_write and any(
            key not in self._pictures for key in keys_in([self.written.text, self._gm_part])
        )

    def render(self, stored: str, top_heading: int) -> SafeString:
        return markdown.render_with(stored, INSETS, self._inset, top_heading=top_heading)

    @property
    def _gm_part(self) -> str:
        return self.written.gm_text if self.member.is_gm else ""

    @cached_property
    def _pictures(self) -> dict[str, int]:
        """By key, the page that serves each."""
        return {each.key: each.page_id for each in [*self.pasted, *self.page.illustrations.all()]}

    @cached_property
    def _create_url(self) -> str:
        return reverse("create-page", args=[self.page.campaign_id])

    @property
    def _preview_query(self) -> str:
        return f"?{urlencode({'as': self.member.preview})}" if self.member.preview else ""

    def _inset(self, match: re.Match[str]) -> Inset:
        return (
            self._picture(match["picture"], match["alt"])
            if match["picture"]
            else self._link(Link.read(match))
        )

    def _picture(self, key: str, alt: str) -> Inset:
        if key not in self._pictures:
            return _just(alt)
        url = reverse("page-picture", args=[self._pictures[key], key]) + self._preview_query
        return Inset(format_html('<img src="{}" alt="{}">', url, alt), alt)

    def _link(self, link: Link) -> Inset:
        target = self.directory.first_of(link.keys)
        words = link.words(target)
        if target:
            look = "link veiled" if target.secret else "link"
            return Inset(
                format_html('<a class="{}" href="{}">{}</a>', look, target.url + self._preview_query, words),
                words,
            )
        if not self.may_write or self.member.preview or self.member.campaign.archived:
            return _just(words)
        url = f"{self._create_url}?{urlencode({'title': link.sought})}"
        offer = '<a class="link wanted" href="{}" title="{}">{}</a>'
        return Inset(format_html(offer, url, _("No page has this title yet. Make it."), words), words)


def _words(directory: Directory, inset: re.Match[str]) -> str:
    if inset["picture"]:
        return inset["alt"]
    link = Link.read(inset)
    return link.words(directory.first_of(link.keys))


def _just(words: str) -> Inset:
    return Inset(escape(words), words)
