from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models
from django.db.models import Q
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign, Member, Picture, new_key
from journal.models.posts import keys
from journal.search.matching import OPEN_PAGE_WORDS, PAGE_WORDS, Lexemes


class Audience(models.TextChoices):
    PRIVATE = "private", pgettext_lazy("page", "Private")
    GMS = "gms", pgettext_lazy("page", "For the GMs")
    MEMBERS = "members", pgettext_lazy("page", "For chosen members")
    ALL = "all", pgettext_lazy("page", "For everyone")


class Feature(models.TextChoices):
    FACE = "face", pgettext_lazy("of a setting", "Face")
    PLACE = "place", pgettext_lazy("of a setting", "Place")


def _addressed_to(member: Member, page: str = "") -> Q:
    """The one rule for pages and their versions. `page` starts the path to the page's own columns."""
    # A face or a place is the whole table's, so the GM can hide it from the player who added it.
    own = Q(**{f"{page}author": member.pk}) & (Q(**{f"{page}feature": ""}) | Q(audience=Audience.PRIVATE))
    shared = ~Q(audience=Audience.PRIVATE)
    if not member.is_gm:
        shared &= own | Q(audience=Audience.ALL) | Q(readers__contains=[member.key])
    # Or a GM could read any private page through a preview.
    return shared if member.preview else shared | own


class PageContent(models.Model):
    """What a page says, and to whom. For the links and pictures in its texts, see journal.pages.links."""

    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    aspect = models.CharField(max_length=200, blank=True, default="")  # of a face or a place
    tags = ArrayField(models.CharField(max_length=40), default=list)
    audience = models.CharField(max_length=7, choices=Audience, default=Audience.PRIVATE)
    readers = keys()  # the chosen members; empty for any other audience
    party_writes = models.BooleanField(default=False)  # only while it is for everyone

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(condition=Q(audience__in=Audience.values), name="%(class)s_audience_known")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def sharing(self) -> dict[str, Any]:
        return {"audience": self.audience, "readers": self.readers}


class PageQuerySet(models.QuerySet["Page"]):
    def meant_for(self, member: Member) -> Self:
        """Deleted or not."""
        return self.filter(_addressed_to(member), campaign=member.campaign_id)

    def visible_to(self, member: Member) -> Self:
        """Their `gm_text` is still for GMs alone."""
        return self.meant_for(member).filter(deleted=False)


class _WithoutLexemes(models.Manager["Page"]):
    def get_queryset(self) -> models.QuerySet["Page"]:
        """Only Postgres reads them."""
        return super().get_queryset().defer("lexemes", "open_lexemes", "title_lexemes")


PageManager = _WithoutLexemes.from_queryset(PageQuerySet)


def _lexemes_of(text: Combinable | str) -> Any:
    return models.GeneratedField(expression=Lexemes(text), output_field=SearchVectorField(), db_persist=True)


class Page(PageContent):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    feature = models.CharField(max_length=5, choices=Feature, blank=True, default="")
    became = models.CharField(max_length=12, blank=True, default="")  # the key of the NPC or scene made of it
    deleted = models.BooleanField(default=False)
    edited_at = models.DateTimeField(default=timezone.now)  # a change to the GM's part leaves it alone
    # Stored, since Postgres skips an index for a word that most pages have, and would then stem each of them.
    lexemes = _lexemes_of(PAGE_WORDS)
    open_lexemes = _lexemes_of(OPEN_PAGE_WORDS)  # without the GM's part
    title_lexemes = _lexemes_of("title")

    objects = PageManager()

    class Meta(PageContent.Meta):
        indexes = [
            GinIndex(fields=["lexemes"], name="page_lexemes"),
            GinIndex(fields=["open_lexemes"], name="page_open_lexemes"),
        ]
        constraints = [
            *PageContent.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "key"], name="page_key_unique"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.pk])

    @property
    def is_secret(self) -> bool:
        return self.audience != Audience.ALL

    @property
    def is_hidden_from_players(self) -> bool:
        """Of a face or a place that a GM reads."""
        return self.audience in (Audience.PRIVATE, Audience.GMS)

    @property
    def unlisted_reader(self) -> Member | None:
        """The player who reads it as its author, though its audience does not say so."""
        is_narrowed = self.audience in (Audience.GMS, Audience.MEMBERS)
        return self.author if is_narrowed and not self.feature and not self.author.is_gm else None

    def would_reach(self, member: Member, audience: str, readers: list[str]) -> bool:
        """The same rule as `meant_for`, for the page as it is or was once shared."""
        is_own = self.author_id == member.pk
        if audience == Audience.PRIVATE:
            return is_own and not member.preview
        return (
            (is_own and not self.feature) or member.is_gm or audience == Audience.ALL or member.key in readers
        )


class PageVersionQuerySet(models.QuerySet["PageVersion"]):
    def visible_to(self, member: Member) -> Self:
        """Of a page that they see."""
        versions = self.filter(_addressed_to(member, "page__"))
        if member.is_gm:
            return versions
        # An edit from before it was opened may have taken out what the party should not know.
        return versions.filter(Q(page__author=member.pk) | Q(party_writes=True), gm_only=False)


class PageVersion(PageContent):
    """A page until an edit replaced it. It is for those who could read the page then."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    editor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    replaced_at = models.DateTimeField()
    gm_only = models.BooleanField()  # that edit changed the GM's part and nothing else
    event_number = models.PositiveBigIntegerField(null=True)  # of that edit; older ones did not note it

    objects = PageVersionQuerySet.as_manager()


class Illustration(models.Model):
    """A picture that a page's texts can name by its key."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="illustrations", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "key"], name="illustration_key_unique")]

    def __str__(self) -> str:
        return f"picture:{self.key}"

    @property
    def markdown(self) -> str:
        return f"![]({self})"
