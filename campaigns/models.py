import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import links
from accounts.models import User
from rules.defined import DefinedGame
from rules.system import System
from rules.systems import GAMES, rules_from


def new_key() -> str:
    """An id that is local to a campaign. Events use these, so that they outlive a move to another server."""
    return secrets.token_hex(6)


def new_code() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Writing:
    group: int | None = None
    undoing: bool = False
    shows: bool = False  # an undo has changed what everyone sees, even if its events were secret
    events: list["Event"] = field(default_factory=list)
    # Set by an action that changes nothing else, and whose one event is about nothing else.
    in_hand: Sequence[models.Model] | None = None


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Mood(models.TextChoices):
    """Each is drawn in static/css/moods.css."""

    PARCHMENT = "parchment", _("Parchment")
    NOIR = "noir", _("Noir")
    STARSHIP = "starship", _("Starship")
    FOREST = "forest", _("Forest")


class Campaign(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "Name"), max_length=100)
    description = models.TextField(blank=True)
    system = models.CharField(_("Game"), max_length=40)
    # Of the `Definition` that it plays, or empty for a built-in game with no overlay.
    definition_key = models.CharField(max_length=12, blank=True, default="")
    chosen_options = models.JSONField(default=dict)
    open_sheets = models.BooleanField(default=True)
    mood = models.CharField(_("Mood"), max_length=10, choices=Mood, default=Mood.PARCHMENT)
    cover = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")
    former_cover = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")  # for undo
    archived = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)  # for safety, by someone who stays unnamed
    trio_open = models.BooleanField(default=False)  # players are asked for their parts of the phase trio
    last_event = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    # A GM's draft, on the copy that the editor's sample is drawn with. That copy is never saved.
    draft_rules: System | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> System:
        return self.draft_rules or self.rules_under(self.definition_key)

    def rules_under(self, definition_key: str) -> System:
        """Its game as one of its definitions has it."""
        return _defined(self.pk, definition_key, self.system) if definition_key else GAMES[self.system]

    @cached_property
    def definition_keys(self) -> list[str]:
        """Of all that its sheets may have been written under, the latest first."""
        return list(self.definitions.filter(unplayed=False).order_by("-number").values_list("key", flat=True))

    @property
    def options(self) -> dict[str, Any]:
        """Shared, so never to be changed in place."""
        return _options(self.rules, json.dumps(self.chosen_options))


@lru_cache(maxsize=200)
def _defined(campaign_id: int, key: str, system: str) -> DefinedGame:
    """Never stale: a definition does not change, and a random key is not used again after a rollback."""
    return rules_from(Definition.objects.get(campaign=campaign_id, key=key).text, system)


@lru_cache(maxsize=1000)
def _options(system: System, chosen: str) -> dict[str, Any]:
    """Every sheet asks, and working them out sorts the skill list."""
    return system.options(json.loads(chosen))


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(left_at=None)


class Member(models.Model):
    """A user in one campaign. It outlives its user's leaving, since events and sheets point at it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    key = models.CharField(max_length=12, default=new_key)
    role = models.CharField(max_length=10, choices=Role)
    joined_as = models.CharField(max_length=60)
    left_at = models.DateTimeField(null=True)
    # Set by removal or demotion: an invitation that they knew before then must not undo it.
    barred_at = models.DateTimeField(null=True)
    # What the GM has released to them, until they dismiss it: the number of an event for each topic.
    unread_outcomes = models.JSONField(default=dict)

    objects = MemberQuerySet.as_manager()

    # Whose view a GM is previewing: the value of `?as=`, on a member who is never saved.
    preview = ""
    # The action that this member is in the middle of: see campaigns.writing.
    writing: Writing | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
            models.UniqueConstraint(fields=["campaign", "key"], name="member_key_unique_in_campaign"),
            models.CheckConstraint(condition=Q(role__in=Role.values), name="member_role_is_known"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.user or self.joined_as)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR


class Definition(models.Model):
    """One version of a campaign's game. Its text never changes or goes: old exchanges are read by it.

    The first of a built-in game is an empty overlay. It has no key, and is stored once a GM changes it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="definitions", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    number = models.PositiveIntegerField()
    text = models.TextField()  # TOML
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)
    unplayed = models.BooleanField(default=False)  # replaced before there was a sheet, so its keys are free

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="definition_key_unique"),
            models.UniqueConstraint(fields=["campaign", "number"], name="definitions_are_numbered"),
        ]

    def __str__(self) -> str:
        return f"definition {self.number}"

    @property
    def rules(self) -> DefinedGame:
        return rules_from(self.text, self.campaign.system)


class GameDraft(models.Model):
    """A GM's changes to the game, which nobody else sees until they are saved."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    base = models.ForeignKey(Definition, models.CASCADE, related_name="+")  # what they are changes to
    text = models.TextField()
    earlier = models.JSONField(default=list)  # the `base_id` and `text` before each of its last few changes

    def __str__(self) -> str:
        return f"draft of {self.member_id}"

    @property
    def rules(self) -> DefinedGame:
        return rules_from(self.text, self.member.campaign.system)

    @property
    def has_changes(self) -> bool:
        return self.text != self.base.text

    @property
    def is_behind(self) -> bool:
        """The game has been saved, or a save undone, since this was begun."""
        return self.base.key != self.member.campaign.definition_key


class InviteQuerySet(models.QuerySet["Invite"]):
    def open(self) -> Self:
        return self.filter(revoked=False, expires_at__gt=timezone.now())


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    maker = models.ForeignKey(Member, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=32, unique=True, default=new_code)
    role = models.CharField(max_length=10, choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    objects = InviteQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.role} invitation"

    @property
    def url(self) -> str:
        return links.absolute("join", self.code)


class Event(models.Model):
    """One line of a campaign's log. Its kind decides who reads which part: see campaigns.log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=40)
    actor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    subject = models.CharField(max_length=12, blank=True)  # the key of what it is about
    public = models.JSONField(default=dict)
    secret = models.JSONField(default=dict)
    group = models.PositiveBigIntegerField()  # the first event of its action or exchange; undone together
    undone = models.BooleanField(default=False)
    undoing = models.BooleanField(default=False)  # it reverses another

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "group"], name="events_by_group"),
            models.Index(fields=["campaign", "subject", "number"], name="events_by_subject"),
        ]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="events_are_numbered")]

    def __str__(self) -> str:
        return f"{self.number} {self.kind}"


class Piece(models.Model):
    """Something on the table whose every change can be undone: see campaigns.revisions."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    key = models.CharField(max_length=12, default=new_key)
    # Made gone and then brought in, so that making and deleting are changes like any other.
    gone = models.BooleanField(default=True)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="%(class)s_key_unique")]

    @property
    def is_secret(self) -> bool:
        return False

    def public_view(self) -> object:
        """What players can tell of it. A change that leaves this as it was is not told to them."""
        raise NotImplementedError

    def named(self, member: Member) -> dict[str, Any]:
        """How an event about it says which."""
        raise NotImplementedError

    def tell(self, member: Member, told: dict[str, Any]) -> dict[str, Any]:
        """How much of an event's own news reaches someone who sees the piece."""
        return told

    def rivals(self) -> Iterable["Piece"]:
        """Those that cannot be going on at the same time as this one."""
        return ()


class GameSession(Piece):
    number = models.PositiveIntegerField()
    ended = models.BooleanField(default=False)
    recap = models.TextField(blank=True)  # the GM's, in Markdown

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.UniqueConstraint(
                "campaign", condition=Q(gone=False, ended=False), name="one_session_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.campaign.rules.session_words.numbered % self.number

    def public_view(self) -> object:
        return self.gone, self.ended, self.recap

    def named(self, member: Member) -> dict[str, Any]:
        return {"session": {"id": self.pk, "number": self.number, "name": str(self)}}

    def rivals(self) -> Iterable[Piece]:
        return GameSession.objects.filter(campaign=self.campaign_id, gone=False, ended=False)


class Presence(models.Model):
    """A member has a page open on one server process, which keeps saying so."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="presences")
    process = models.UUIDField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["process", "member"], name="one_presence_per_process")]

    def __str__(self) -> str:
        return f"{self.member_id} at {self.process}"


class Picture(models.Model):
    """Kept in Postgres, so that it commits with its action and every server sees it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    large = models.BinaryField()
    small = models.BinaryField()

    def __str__(self) -> str:
        return f"picture {self.pk}"
