from collections.abc import Callable, Collection
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Func, Q, Value
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from psycopg.types.json import Jsonb

from campaigns.access import those_who_play
from campaigns.models import Campaign, Member, Picture, Piece, Role, new_key
from characters.layouts import sheet_of
from characters.tokens import Colour, Token, initials
from core.prepared import among, prepared, run
from rules.dice.limits import MAX_TYPED
from rules.sheet_numbers import SheetNumbers
from rules.sheets import Finding, Sheet, Sight
from rules.sheets.states import SHEET_TYPE
from rules.system import System


class Kind(models.TextChoices):
    PC = "pc", _("Player character")
    NPC = "npc", _("NPC")


class Approval(models.TextChoices):
    DRAFT = "draft", pgettext_lazy("sheet", "Draft")
    SUBMITTED = "submitted", pgettext_lazy("sheet", "Submitted")
    SENT_BACK = "sent_back", pgettext_lazy("sheet", "Sent back")
    APPROVED = "approved", pgettext_lazy("sheet", "Approved")


def in_hands_of(column: Callable[[str], Any], through: str = "") -> Q:
    """The same rule as `Character.is_played_by`, for the database. `column` gives one of the member's."""
    keys = Func(column("key"), template="ARRAY[%(expressions)s]", output_field=ArrayField(models.CharField()))
    named = Q((f"{through}owner", column("pk"))) | Q((f"{through}shared_with__contains", keys))
    is_player, is_gm = (Q(Exact(column("role"), Value(role.value))) for role in (Role.PLAYER, Role.GM))
    return named & (is_player | is_gm) | Q((f"{through}shared_with_all", True)) & is_player


class CharacterQuerySet(models.QuerySet["Character"]):
    def played_by(self, member: Member) -> Self:
        return (
            self.filter(in_hands_of(lambda name: Value(getattr(member, name))))
            if member.plays
            else self.none()
        )

    def run_by(self, member: Member) -> Self:
        return self if member.is_gm else self.played_by(member)

    def visible_to(self, member: Member) -> Self:
        """The same rule as `Character.sight`, for the database."""
        return self if member.is_gm else self.filter(hidden=False) | self.run_by(member)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.CharField(max_length=12, default=new_key)
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=3, choices=Kind)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    shared_with = ArrayField(models.CharField(max_length=12), default=list)  # members' keys
    shared_with_all = models.BooleanField(default=False)  # every player, whenever they join
    hidden = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    values = models.JSONField(default=dict)
    custom_fields = models.JSONField(default=list)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="characters")
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.SLATE)
    approval = models.CharField(max_length=10, choices=Approval, default=Approval.DRAFT)
    approval_note = models.TextField(blank=True)
    waived = models.JSONField(default=list)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="character_key_unique_in_campaign"),
            models.CheckConstraint(condition=Q(kind__in=Kind.values), name="character_kind_is_known"),
            models.CheckConstraint(condition=~Q(name=""), name="character_has_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def is_npc(self) -> bool:
        return self.kind == Kind.NPC

    @property
    def is_secret(self) -> bool:
        return self.hidden

    @property
    def is_shared(self) -> bool:
        """Whether others than its owner may run it, whatever its type of sheet."""
        return self.shared_with_all or bool(self.shared_with)

    @property
    def has_shared_type(self) -> bool:
        """A ship or a crew, whoever runs it. The usual type never is one, so most sheets need no reading."""
        return SHEET_TYPE in self.values and self.sheet.is_shared

    @property
    def is_pc(self) -> bool:
        """One person of the party."""
        return not (self.is_npc or self.has_shared_type)

    def is_played_by(self, member: Member) -> bool:
        """As its owner or as one whom it is shared with. A GM runs all the others too."""
        is_named = self.owner_id == member.pk or member.key in self.shared_with
        return member.plays and (is_named or (self.shared_with_all and not member.is_gm))

    def is_second_for(self, member: Member) -> bool:
        """Wherever a player's characters are listed, a shared one comes after their own."""
        return self.is_shared and (self.owner_id != member.pk or self.has_shared_type)

    @property
    def sharing(self) -> dict[str, Any]:
        return {"members": self.shared_with, "all": self.shared_with_all}

    @property
    def sharers(self) -> list[Member]:
        """Those of `shared_with` who play today."""
        playing = those_who_play(self.campaign) if self.shared_with else []
        return [each for each in playing if each.key in self.shared_with]

    @property
    def players(self) -> list[Member]:
        """Those who run it today, less the GMs. Its owner comes first."""
        owner = self.owner if self.owner_id else None
        first = [owner] if owner and owner.role == Role.PLAYER and not owner.left_at else []
        others = those_who_play(self.campaign) if self.is_shared else []
        return first + [
            each for each in others if not each.is_gm and each != owner and self.is_played_by(each)
        ]

    @property
    def has_player(self) -> bool:
        return bool(self.players)

    @property
    def player_names(self) -> str:
        return ", ".join(each.name for each in self.players)

    @property
    def name_with_players(self) -> str:
        """Whom the table waits for."""
        return f"{self.name} ({names})" if self.is_shared and (names := self.player_names) else self.name

    @property
    def initials(self) -> str:
        return initials(self.name, among_numbered=self.is_npc)

    @property
    def tint(self) -> str:
        """The CSS class that sets `--tint` to the character's colour."""
        return f"tint-{self.colour}"

    @property
    def token_view(self) -> Token:
        """For the key of whatever caches its token. A deleted character's portrait is served to nobody."""
        portrait_id = None if self.deleted else self.portrait_id
        return Token(self.pk, self.initials, self.tint, self.kind, self.hidden, portrait_id)

    @cached_property
    def sheet(self) -> Sheet:
        return self.sheet_under(self.campaign.rules)

    def sheet_under(self, rules: System) -> Sheet:
        return sheet_of(self.campaign, rules, self.values, npc=self.is_npc, custom=self.custom_fields)

    def save_values(self) -> None:
        run(
            'UPDATE characters_character SET "values" = %s WHERE id = %s RETURNING id',
            [Jsonb(self.values), self.pk],
        )

    def forget_sheet(self) -> None:
        self.__dict__.pop("sheet", None)

    def sight(self, member: Member) -> Sight:
        if member.is_gm:
            return Sight.GM
        if self.is_played_by(member):
            return Sight.OWNER
        if self.hidden:
            return Sight.NONE
        return Sight.SHEET if member.campaign.open_sheets and not self.is_npc else Sight.FACE

    def numbers(self, member: Member) -> SheetNumbers:
        """What the member can name in typed dice."""
        return SheetNumbers(lambda: self.sheet, self.sight(member))

    def findings(self) -> list[Finding]:
        """Creation limits bind neither an NPC nor an approved character, who may since have grown."""
        if self.is_npc or self.approval == Approval.APPROVED:
            return []
        return self.campaign.rules.review(self.sheet)

    def waivers(self) -> list[dict[str, Any]]:
        """An older sheet stores only a finding's code, which excuses that finding as it stands."""
        codes = [each for each in self.waived if isinstance(each, str)]
        found = self.campaign.rules.review(self.sheet) if codes else []
        whole = [each for each in self.waived if not isinstance(each, str)]
        return whole + [finding.waiver() for finding in found if finding.code in codes]

    def waivers_of(self, code: str) -> list[dict[str, Any]]:
        return [each for each in self.waivers() if each["code"] == code]


class SavedRoll(Piece):
    """Typed dice with a name: a member's own, or on a character's sheet."""

    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="saved_rolls")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="saved_rolls")
    name = models.CharField(max_length=60)
    expression = models.CharField(max_length=MAX_TYPED)
    hidden = models.BooleanField(default=False)  # it is rolled for the GM alone

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.CheckConstraint(
                condition=Q(member=None) ^ Q(character=None), name="saved_roll_has_one_home"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return True

    def is_known_to(self, member: Member) -> bool:
        if self.character:
            return self.character.sight(member) >= Sight.OWNER
        return member.is_gm or self.member_id == member.pk

    def public_view(self) -> object:
        return None

    def named(self, member: Member) -> dict[str, Any]:
        character = self.character and {"id": self.character.pk, "name": self.character.name}
        return {"saved_roll": {"id": self.pk, "name": self.name}, "character": character}


def with_keys(campaign: Campaign, keys: Collection[str]) -> list[Character]:
    found = _with_keys(campaign.pk, list(keys)) if keys else []
    for each in found:
        each.campaign = campaign
    return found


@prepared
def _with_keys(campaign_id: int, keys: list[str]) -> models.QuerySet[Character]:
    found = Character.objects.filter(campaign=campaign_id, key__in=among(keys, "text"))
    return found.select_related("owner__user")
