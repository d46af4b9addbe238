from collections.abc import Iterable, Mapping
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign, Event, Member, Picture, Piece, new_key
from characters.models import Character, with_keys
from rules import storage
from rules.outcomes import Outcome
from rules.play import Actor, Move
from rules.play.order import TurnOrder
from rules.system import System
from scenes.actors import as_actor, onlooker
from scenes.maps.stored import SceneMap


class SceneState(models.TextChoices):
    PREPARED = "prepared", pgettext_lazy("scene", "Prepared")
    OPEN = "open", pgettext_lazy("scene", "Open")
    ENDED = "ended", pgettext_lazy("scene", "Ended")


class Scene(Piece):
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    # The keys of its zones, and then the rest of its map. Read them through `map` and `map_for`.
    zones = models.JSONField(default=list)
    zone_names = models.JSONField(default=dict)
    zone_boxes = models.JSONField(default=dict)
    hidden_zones = models.JSONField(default=dict)
    links = models.JSONField(default=dict)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=8, choices=SceneState, default=SceneState.PREPARED)
    # What the GM's pool has gained or lost, so that it still follows the player characters who come and go.
    gm_points = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state == SceneState.OPEN and not self.gone

    @property
    def is_secret(self) -> bool:
        return self.state == SceneState.PREPARED

    def public_view(self) -> object:
        if self.is_secret:
            return None
        return self.gone, self.state, self.name, self.description, self.map.public().columns(), self.gm_points

    @property
    def map(self) -> SceneMap:
        return SceneMap.of(self)

    def map_for(self, member: Member) -> SceneMap:
        return self.map if member.is_gm else self.map.public()

    def shows_zone(self, key: str) -> bool:
        """To players."""
        return key in self.zones and key not in self.hidden_zones

    def zone_name(self, key: str, member: Member) -> str:
        """Empty for a zone that is gone, or that is hidden from this member."""
        is_known = key in self.zones if member.is_gm else self.shows_zone(key)
        return self.zone_names.get(key, key) if is_known else ""

    def tell(self, member: Member, told: dict[str, Any]) -> dict[str, Any]:
        if "zone" in told:
            return told | {"zone": self.zone_name(told["zone"], member)}
        return told | {"reason_label": self.campaign.rules.term(told["reason"])} if "reason" in told else told

    def named(self, member: Member) -> dict[str, Any]:
        return {"scene": {"id": self.pk, "name": self.name}}


class InScene(models.Manager[Any]):
    """Whether these may be seen depends on what they point at, so that comes with them."""

    def get_queryset(self) -> models.QuerySet[Any]:
        related = [field.name for field in self.model._meta.fields if field.name in ("scene", "character")]
        return super().get_queryset().select_related(*related).order_by("pk")


class Place(Piece):
    """A character is in a scene. Player characters who are in none count as being in the oldest open one."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="places")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    zone = models.CharField(max_length=60, blank=True)  # its key
    enters = models.BooleanField(default=False)  # a hidden NPC that opening the scene reveals

    objects = InScene()

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.UniqueConstraint(fields=["scene", "character"], name="one_place_in_a_scene"),
        ]

    def __str__(self) -> str:
        return self.character.name

    @property
    def is_secret(self) -> bool:
        return self.scene.is_secret or self.character.hidden

    def public_view(self) -> object:
        return None if self.is_secret else (self.gone, self.zone if self.scene.shows_zone(self.zone) else "")

    def tell(self, member: Member, told: dict[str, Any]) -> dict[str, Any]:
        return self.scene.tell(member, told)

    def named(self, member: Member) -> dict[str, Any]:
        return self.scene.named(member) | {"who": {"id": self.character_id, "name": self.character.name}}


class Issue(models.TextChoices):
    CURRENT = "current", _("Current issue")
    IMPENDING = "impending", _("Impending issue")
    RESOLVED = "resolved", _("Resolved issue")


class Aspect(Piece):
    """An aspect placed in play: on a character, else on a scene or its zone, else on the table at large."""

    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="aspects")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    zone = models.CharField(max_length=60, blank=True)  # its key
    text = models.CharField(max_length=200, blank=True)
    hidden = models.BooleanField(default=False)
    free_uses = models.JSONField(default=list)  # a character's key for each
    lasts = models.CharField(max_length=10, blank=True)
    left = models.PositiveSmallIntegerField(default=1)
    lingers = models.BooleanField(default=False)  # kept on the table after its scene ended
    copy_of = models.CharField(max_length=80, blank=True)
    details = models.JSONField(default=dict)  # what its game adds: a bonus, say
    issue = models.CharField(max_length=9, choices=Issue, blank=True, default="")  # if it is one

    objects = InScene()

    def __str__(self) -> str:
        return self.text or self.campaign.rules.term(self.details["kind"])

    @property
    def is_secret(self) -> bool:
        homes = self.scene, self.character
        return self.hidden or self.is_in_secret_zone or any(each and each.is_secret for each in homes)

    @property
    def is_in_secret_zone(self) -> bool:
        return bool(self.zone) and not (self.scene and self.scene.shows_zone(self.zone))

    def public_view(self) -> object:
        if self.is_secret:
            return None
        seen = {each.key for each in with_keys(self.campaign, self.free_uses) if not each.hidden}
        free_uses = [key for key in self.free_uses if key in seen]
        lasting = self.lasts, self.left, self.lingers, self.issue
        return self.gone, self.text, self.zone, free_uses, lasting, self.details

    def zone_name(self, member: Member) -> str:
        return self.scene.zone_name(self.zone, member) if self.scene else ""

    def named(self, member: Member) -> dict[str, Any]:
        return {"aspect": {"id": self.pk, "text": str(self)}}


class Conflict(Piece):
    """Fighters are named by key. Whose turn it is follows from these columns, by `turn_order`."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="conflicts")
    settings = models.JSONField(default=dict)
    round = models.PositiveIntegerField(default=1)
    order = models.JSONField(default=list)
    acted = models.JSONField(default=dict)  # the round in which each last did
    out = models.JSONField(default=dict)  # and why
    passed_by = models.CharField(max_length=12, blank=True)  # who has acted and not yet picked who is next
    ended = models.BooleanField(default=False)

    objects = InScene()

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.UniqueConstraint(
                "scene", condition=Q(gone=False, ended=False), name="one_conflict_a_scene"
            ),
        ]

    def __str__(self) -> str:
        return self.scene.name

    @property
    def is_secret(self) -> bool:
        return self.scene.is_secret

    def turn_order(self, actors: Mapping[str, Actor]) -> TurnOrder:
        return TurnOrder(
            turns=self.campaign.rules.turns,
            actors=actors,
            order=self.order,
            options=self.campaign.options,
            settings=self.settings,
            round=self.round,
            acted=self.acted,
            put_out=self.out,
            passed_by=self.passed_by,
            ended=self.ended,
        )

    def public_view(self) -> object:
        fighters, anyone = with_keys(self.campaign, self.order), onlooker(self.campaign)
        order = self.turn_order({each.key: as_actor(each, anyone, anyone) for each in fighters})
        return self.gone, self.ended, self.round, self.settings, order.public_view()

    def named(self, member: Member) -> dict[str, Any]:
        return self.scene.named(member) | {"conflict": {"id": self.pk}}

    def rivals(self) -> Iterable[Piece]:
        return self.scene.conflicts.filter(gone=False, ended=False)


class Exchange(models.Model):
    """One move being played out. Its state is the rules', and can wait for days."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="exchanges")
    key = models.CharField(max_length=12, default=new_key)
    move = models.CharField(max_length=40)
    # Of the definition that it was made under, and by which it goes on. Empty in a built-in game.
    definition_key = models.CharField(max_length=12, blank=True, default="")
    starter = models.ForeignKey(Member, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    hidden = models.BooleanField(default=False)
    state = models.JSONField()
    step = models.PositiveIntegerField(default=0)  # an answer names the step that it answers
    waiting = models.BooleanField(default=False)
    rolled = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    group = models.PositiveBigIntegerField()
    last_event = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="exchange_key_unique")]
        indexes = [
            models.Index("campaign", condition=Q(waiting=True), name="exchanges_waiting"),
            models.Index(fields=["campaign", "last_event"], name="exchanges_by_last_step"),
        ]

    def __str__(self) -> str:
        return f"{self.move} {self.key}"

    @property
    def rules(self) -> System:
        return self.campaign.rules_under(self.definition_key)

    @property
    def move_class(self) -> type[Move]:
        return self.rules.move(self.move)

    def load(self, state: object = None) -> Move:
        return storage.load(state or self.state, self.move_class)


class Roll(models.Model):
    """Dice as they fell, for good. Its event says who rolled, as whom, and for whose eyes."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="roll")
    move = models.CharField(max_length=40, blank=True)  # empty for a typed expression
    note = models.CharField(max_length=200, blank=True)
    result = models.JSONField()

    def __str__(self) -> str:
        return str(self.result["expression"])

    @property
    def outcome(self) -> Outcome:
        return storage.load(self.result, Outcome)
