import hashlib
import secrets
from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import validate_time_zone


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed. Compared as the unique constraint does:
        # `iexact` goes by capitals, which "i" and "ı" share.
        return self.alias(lowered=Lower("username")).get(lowered=Lower(models.Value(username)))


class User(AbstractBaseUser):
    class Theme(models.TextChoices):
        AUTO = "auto", _("Follow my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    username = models.CharField(
        _("Username"),
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"^[\w.@+-]+\Z", _("Use letters, digits and . @ + - _ with no spaces."))],
        error_messages={"unique": _("That username is taken.")},
    )
    display_name = models.CharField(_("Your name at the table"), max_length=60, blank=True)
    language = models.CharField(_("Language"), max_length=10, choices=settings.LANGUAGES, blank=True)
    time_zone = models.CharField(
        _("Time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    theme = models.CharField(_("Theme"), max_length=5, choices=Theme, default=Theme.AUTO)
    is_owner = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    # The one that this request came with, which may limit it.
    token: "Token | None" = None

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    def __str__(self) -> str:
        return self.display_name or self.username


class Token(models.Model):
    """A program's key to one account."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("What is it for?"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)
    read_only = models.BooleanField(_("It can only read"), default=False)
    # No foreign key, which would point up the list of apps. No later campaign gets a deleted one's id.
    campaign = models.PositiveBigIntegerField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_limited(self) -> bool:
        return bool(self.read_only or self.campaign or self.expires_at)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @staticmethod
    def digest_of(secret: str) -> str:
        # The secret is 256 random bits, so a slow hash would add nothing.
        return hashlib.sha256(secret.encode()).hexdigest()


class Allowance(models.Model):
    """How much of a minute's API requests an account has used. The table is unlogged: a crash may lose it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    used = models.PositiveIntegerField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.used)


class Receipt(models.Model):
    """The answer to a POST, kept so that a retry gets it again and does nothing."""

    LIFETIME = timedelta(hours=24)

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(null=True)  # empty where the answer held a secret
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return self.key


class Topic(models.TextChoices):
    """The kinds of thing that can wait for someone, the most pressing first."""

    PROMPT = "prompt", _("Decisions that are mine to make")
    TURN = "turn", _("My turn in a conflict")
    TRIGGER = "trigger", _("Triggers that have fired, when I am the GM")
    SHEET = "sheet", _("Sheets to approve, and mine when sent back")
    MENTION = "mention", _("Posts that mention me, and whispers")
    POSTS = "posts", _("All new posts")


def usual_topics() -> list[str]:
    return [topic for topic in Topic.values if topic != Topic.POSTS]


def new_code() -> str:
    return secrets.token_hex(8)


class Mailbox(models.Model):
    """Where an account is written to, and its place in the outbox."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    address = models.CharField(max_length=254, blank=True)
    # Changes with the address, which voids the links that the old one was sent.
    code = models.CharField(max_length=16, unique=True, default=new_code)
    confirmed = models.BooleanField(default=False)
    asked_at = ArrayField(models.DateTimeField(), default=list)  # for a link that confirms, lately
    topics = ArrayField(models.CharField(max_length=10, choices=Topic), default=usual_topics)
    language = models.CharField(max_length=10, blank=True)  # their browser's, for a profile that follows it

    surveyed = models.PositiveBigIntegerField(null=True)  # the events in their campaigns, at the last look
    due_at = models.DateTimeField(null=True, db_index=True)  # of the news; until confirmed, of the link
    held_until = models.DateTimeField(null=True)  # by a process that is sending, or after a failure
    failures = models.PositiveSmallIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.address


class Notice(models.Model):
    """One thing that waits for a mailbox's owner, and whether they have been written to about it."""

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="notices", db_index=False)
    key = models.TextField()
    waiting_since = models.DateTimeField(null=True)  # empty while there is nothing new to tell
    mailed_at = models.DateTimeField(null=True)
    version = models.PositiveBigIntegerField(default=0)  # the one that was mailed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mailbox", "key"], name="one_notice_per_thing")]

    def __str__(self) -> str:
        return self.key
