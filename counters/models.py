from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from campaigns.models import Member, Piece
from characters.models import Character
from rules.counters.filling import Box, Level
from rules.counters.shapes import KINDS
from scenes.models import InScene, Scene


class Visibility(models.TextChoices):
    HIDDEN = "hidden", pgettext_lazy("counter", "Hidden")
    PROGRESS = "progress", pgettext_lazy("counter", "Progress only")
    OPEN = "open", pgettext_lazy("counter", "Open")


class Counter(Piece):
    """Levels and marks are keyed rather than listed, so that undoing one change leaves the others alone."""

    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=KINDS)
    mode = models.CharField(max_length=12)
    written = models.BooleanField(default=False)  # conditions in words, rather than ticks
    round = models.BooleanField(default=False)
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.OPEN)
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")

    labels = models.JSONField(default=dict)  # side: its name
    order = models.JSONField(default=dict)  # side: its levels' keys, from the bottom up
    levels = models.JSONField(default=dict)  # key: the values of LEVEL_INPUTS
    marks = models.JSONField(default=dict)  # "level.box": its text, its severity, its entry's event number
    fired = models.JSONField(default=dict)  # level: true
    revealed = models.JSONField(default=dict)  # level: true, or false where the GM keeps it to themselves
    closed = models.BooleanField(default=False)
    winner = models.CharField(max_length=8, blank=True)
    archived = models.BooleanField(default=False)

    objects = InScene()

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.CheckConstraint(condition=Q(scene=None) | Q(character=None), name="counter_has_one_home"),
        ]

    def __str__(self) -> str:
        return f"{self.name} · {self.character}" if self.character else self.name

    def get_absolute_url(self) -> str:
        return reverse("counter", args=[self.pk])

    @property
    def home(self) -> str:
        """The key of its scene or character, which unlike an id can be logged and undone."""
        home = self.scene or self.character
        return home.key if home else ""

    @home.setter
    def home(self, key: str) -> None:
        self.scene = Scene.objects.filter(campaign=self.campaign_id, key=key).first()
        self.character = Character.objects.filter(campaign=self.campaign_id, key=key).first()

    def track(self, side: str) -> list[Level]:
        return [
            Level(
                level["boxes"],
                level["severity"],
                frozenset(box for box in range(level["boxes"]) if f"{key}.{box}" in self.marks),
            )
            for key, level in ((key, self.levels[key]) for key in self.order[side])
        ]

    def address(self, side: str, box: Box) -> str:
        return f"{self.order[side][box[0]]}.{box[1]}"

    def boxes(self, side: str) -> dict[str, Box]:
        """By address, from the bottom up."""
        keys = enumerate(self.order[side])
        boxes = ((height, box) for height, key in keys for box in range(self.levels[key]["boxes"]))
        return {self.address(side, box): box for box in boxes}

    @property
    def addresses(self) -> set[str]:
        return {address for side in self.order for address in self.boxes(side)}

    @property
    def is_clock(self) -> bool:
        """A plain one: a dial that moves by single segments, with no use for severities."""
        return self.round and not self.written and len(self.levels) == 1

    def has_trigger(self, key: str) -> bool:
        return bool(self.levels[key]["title"] or self.levels[key]["text"])

    def is_revealed(self, key: str) -> bool:
        return key in self.levels and key in self.fired and self.revealed.get(key, False)

    @property
    def is_secret(self) -> bool:
        if self.character and (self.character.hidden or self.character.deleted):
            return True
        return self.visibility == Visibility.HIDDEN or bool(self.scene and self.scene.is_secret)

    def shows_detail_to(self, member: Member) -> bool:
        return member.is_gm or self.visibility == Visibility.OPEN

    def public_view(self) -> object:
        if self.is_secret:
            return None
        is_open = self.visibility == Visibility.OPEN
        shown = ("boxes", "label", "severity") if is_open else ("boxes",)
        levels = {
            key: [level[name] for name in (*shown, *(("title", "text") if self.is_revealed(key) else ()))]
            for key, level in self.levels.items()
        }
        marks = (self.marks, self.mode, self.written) if is_open else set(self.marks)
        state = (self.gone, self.closed, self.winner, self.archived, self.visibility, self.round)
        return self.name, self.home, self.labels, self.order, levels, marks, state

    def named(self, member: Member) -> dict[str, Any]:
        return {"counter": {"id": self.pk, "name": str(self)}}

    def tell(self, member: Member, told: dict[str, Any]) -> dict[str, Any]:
        if member.is_gm:
            return told
        # Words are told only if the counter is open, and was when they were written.
        is_readable = self.shows_detail_to(member) and not told.get("veiled")
        return {key: value for key, value in told.items() if key != "detail" or is_readable}


class Preset(Piece):
    """A counter's shape that a GM has saved, triggers and all."""

    name = models.CharField(max_length=100)
    shape = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return True

    def public_view(self) -> object:
        return None

    def named(self, member: Member) -> dict[str, Any]:
        return {"preset": {"id": self.pk, "name": self.name}}
