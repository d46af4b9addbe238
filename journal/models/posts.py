from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign, Member, Piece, new_key
from characters.models import Character
from journal.search.matching import Lexemes
from scenes.models import Scene, SceneState


class Room(models.TextChoices):
    STORY = "story", pgettext_lazy("thread", "Story")
    OOC = "ooc", _("Out of character")


def keys() -> "ArrayField[list[str], list[str]]":
    return ArrayField(models.CharField(max_length=12), default=list)


def _characters_of(member: Member) -> models.QuerySet[Character]:
    """Those that a player runs. Not `run_by`, which gives a GM all of them."""
    return Character.objects.filter(campaign=member.campaign_id).played_by(member)


class ThreadQuerySet(models.QuerySet["Thread"]):
    def closed_to(self, member: Member) -> Self:
        if member.is_gm:
            return self.none()
        private = self.filter(campaign=member.campaign_id, private=True)
        own = _characters_of(member).values_list("key")
        return private.exclude(cast__overlap=own) if member.plays else private


class Thread(Piece):
    """What the GM has settled about a scene's posts. A scene has no such row until then."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="thread")
    locked = models.BooleanField(default=False)
    cast = keys()  # the only characters that players may post as; empty for any
    private = models.BooleanField(default=False)  # only their players and the GMs read it

    objects = ThreadQuerySet.as_manager()

    def __str__(self) -> str:
        return self.scene.name

    @property
    def is_secret(self) -> bool:
        return self.scene.is_secret

    def public_view(self) -> object:
        known = Character.objects.filter(campaign=self.campaign_id, key__in=self.cast, hidden=False)
        return self.locked, self.private, bool(self.cast), set(known.values_list("key", flat=True))

    def named(self, member: Member) -> dict[str, Any]:
        return self.scene.named(member)


class PostQuerySet(models.QuerySet["Post"]):
    def heard_by(self, member: Member) -> Self:
        """All but the whispers of others, which nothing ever opens."""
        heard = Q(whisper_to=[])
        if not member.preview:  # or a GM could read any whisper through a preview
            heard |= Q(whisper_to__contains=[member.key]) | Q(author=member.pk)
        return self.filter(heard, campaign=member.campaign_id)

    def meant_for(self, member: Member) -> Self:
        """Removed or not. This is the one rule for pages, counts and events."""
        posts = self.heard_by(member).filter(scene__gone=False)
        if member.is_gm:
            return posts
        in_the_open = Q(character=None) | Q(character__hidden=False, veiled=False)
        return (
            posts.filter(in_the_open | Q(character__in=_characters_of(member)))
            .exclude(scene__state=SceneState.PREPARED)
            .exclude(scene__in=Thread.objects.closed_to(member).values("scene"))
        )

    def visible_to(self, member: Member) -> Self:
        return self.meant_for(member).filter(removed=False)


def addressed_to(member: Member) -> Q:
    """Posts that are whispered to the member, or mention them or a character of theirs."""
    theirs = _characters_of(member)
    if member.is_gm:
        theirs |= Character.objects.filter(campaign=member.campaign_id, owner=None)
    characters = theirs.values_list("key")
    by_name = Q(whisper_to__contains=[member.key]) | Q(mentions__contains=[member.key])
    return by_name | Q(mentions__overlap=characters) if member.plays else by_name


class Post(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="posts", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    number = models.PositiveBigIntegerField()  # of the event that wrote it, and so its place in any thread
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="posts", db_index=False)
    room = models.CharField(max_length=5, choices=Room)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    narrated = models.BooleanField(default=False)
    text = models.TextField()
    html = models.TextField()  # pages trust it, so it is only ever set from journal.markdown
    whisper_to = keys()  # members
    mentions = keys()  # members and characters
    cites = ArrayField(models.PositiveBigIntegerField(), default=list)  # events: see journal.citations
    tracks = models.JSONField(default=dict)  # see journal.tracks
    veiled = models.BooleanField(default=False)  # its character was hidden when it was written
    removed = models.BooleanField(default=False)
    written_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["scene", "room", "number"], name="posts_in_order"),
            GinIndex(Lexemes("text"), name="post_words"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="post_key_unique"),
            models.CheckConstraint(condition=Q(room__in=Room.values), name="post_room_is_known"),
        ]

    def __str__(self) -> str:
        return f"post {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])

    @property
    def is_secret(self) -> bool:
        return self.veiled or self.scene.is_secret or bool(self.character and self.character.hidden)


class Version(models.Model):
    """A post's text until an edit replaced it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="versions")
    text = models.TextField()
    editor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    replaced_at = models.DateTimeField()
    secret = models.BooleanField()  # the post was, so players never read this text

    def __str__(self) -> str:
        return f"post {self.post_id} until {self.replaced_at}"


class Personal(models.Model):
    """One member's own row for one room. It is written outside the lock and the log."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    room = models.CharField(max_length=5, choices=Room)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["member", "scene", "room"], name="one_%(class)s_a_room")
        ]

    def __str__(self) -> str:
        return f"{self.member_id} in {self.scene_id} {self.room}"


class Bookmark(Personal):
    number = models.PositiveBigIntegerField(default=0)  # of the last post that was read
    # Earlier posts that are unread all the same: passed over, out of sight at the time, or news again since.
    skipped = ArrayField(models.PositiveBigIntegerField(), default=list)

    def has_read(self, number: int) -> bool:
        return number <= self.number and number not in self.skipped

    @property
    def unread(self) -> Q:
        """The same rule as `has_read`, for the database."""
        beyond = Q(number__gt=self.number) | Q(number__in=self.skipped)
        return Q(beyond, scene=self.scene_id, room=self.room)


class Draft(Personal):
    text = models.TextField(blank=True)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    whisper_to = keys()
    cites = ArrayField(models.PositiveBigIntegerField(), default=list)
    with_tracks = models.BooleanField(default=False)
    veiled = models.BooleanField(default=False)  # written while its speaker was hidden
