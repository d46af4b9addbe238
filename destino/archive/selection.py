"""What of a campaign one of its GMs may take away: all but other people's private things."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from campaigns.models import Campaign, Event, GameDraft, Member
from destino.archive.tables import Table
from journal.models import Audience, Bookmark, Draft, Illustration, Page, PageVersion, Post, Version
from journal.pages.access import illustration_of
from journal.pages.links import STORED, Link
from rules.refusals import NotFound
from scenes.models import Roll

EMAIL_ADDRESS = re.compile(r"([^\s@])@[^\s@]+\.[^\s@]+")


class Selection:
    def __init__(self, maker: Member) -> None:
        self.maker, self.campaign = maker, maker.campaign
        self.pages = Page.objects.meant_for(maker)
        # Not `meant_for`, which drops the posts of a deleted scene: undo can bring those back.
        heard = Q(whisper_to=[]) | Q(whisper_to__contains=[maker.key]) | Q(author=maker)
        self.posts = self.campaign.posts.filter(heard)

    def rows(self, table: Table) -> QuerySet[Any]:
        own = self._narrowed.get(table.model)
        rows = table.model._base_manager.filter(campaign=self.campaign) if own is None else own
        return rows.order_by("number" if table.model is Event else "pk")

    def edit(self, table: Table, row: dict[str, Any]) -> None:
        """Takes out of a row what would tell of something that stays behind."""
        if table.model is Member:
            row["joined_as"] = self._names[row["key"]]
        elif table.model in (Page, PageVersion):
            row.update({part: STORED.sub(self._link, row[part]) for part in ("text", "gm_text")})

    @cached_property
    def _narrowed(self) -> dict[type[models.Model], QuerySet[Any]]:
        campaign, maker = self.campaign, self.maker
        return {
            Campaign: Campaign.objects.filter(pk=campaign.pk),
            Post: self.posts,
            Version: Version.objects.filter(post__in=self.posts),
            Bookmark: Bookmark.objects.filter(member=maker),
            Draft: Draft.objects.filter(member=maker),
            GameDraft: GameDraft.objects.filter(member=maker),
            Page: self.pages,
            PageVersion: PageVersion.objects.visible_to(maker).filter(page__in=self.pages),
            Illustration: Illustration.objects.filter(pk__in=list(self._illustrations())),
            Event: campaign.events.exclude(self._private_events()),
            Roll: Roll.objects.filter(event__campaign=campaign),
        }

    def _private_events(self) -> Q:
        whispers = self.campaign.posts.exclude(whisper_to=[]).exclude(author=self.maker)
        unheard = whispers.exclude(whisper_to__contains=[self.maker.key])
        others = self.campaign.pages.exclude(author=self.maker)
        while_private = Q(secret__contains={"sharing": {"audience": Audience.PRIVATE}})
        return (
            Q(kind__startswith="post.", subject__in=unheard.values("key"))
            | Q(kind__startswith="page.") & ~Q(subject__in=self.pages.values("key"))
            | Q(while_private, kind__startswith="page.", subject__in=others.values("key"))
        )

    def _illustrations(self) -> Iterable[int]:
        found = Illustration.objects.filter(page__in=self.pages).values_list("page", "key")
        for page, key in found:
            try:
                yield illustration_of(self.maker, Page(pk=page), key).pk
            except NotFound:
                continue

    @cached_property
    def _names(self) -> dict[str, str]:
        """The maker's seat will go by its importer's name. A username can be an e-mail address."""
        members = self.campaign.members.select_related("user")
        names = {each.key: each.joined_as if each == self.maker else each.name for each in members}
        return {key: EMAIL_ADDRESS.sub(r"\1", name) for key, name in names.items()}

    @cached_property
    def _private_pages(self) -> set[str]:
        return set(self.campaign.pages.exclude(pk__in=self.pages).values_list("key", flat=True))

    def _link(self, stored: re.Match[str]) -> str:
        """A link to a secret must look like a link to nothing."""
        link = Link.read(stored)
        return str(replace(link, keys=tuple(key for key in link.keys if key not in self._private_pages)))
