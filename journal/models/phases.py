from typing import Any

from django.db import models

from campaigns.models import Member, Piece
from characters.models import Character
from scenes.models import InScene

ADVENTURE = 1
NUMBERS = (ADVENTURE, 2, 3)


class Phase(Piece):
    """A character's part of the phase trio. Until something is written or dealt, it needs no row."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    host = models.CharField(max_length=12, blank=True)  # the key of the character whose adventure it is in
    story = models.TextField(blank=True)
    aspect = models.CharField(max_length=200, blank=True)
    row = models.CharField(max_length=64, blank=True)  # the id of that aspect's row on the sheet
    skipped = models.BooleanField(default=False)

    objects = InScene()

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            models.UniqueConstraint(fields=["character", "number"], name="one_of_each_phase"),
        ]

    def __str__(self) -> str:
        return self.character.name

    @property
    def is_secret(self) -> bool:
        return self.character.hidden

    @property
    def is_settled(self) -> bool:
        return self.skipped or bool(self.story)

    def public_view(self) -> object:
        return None if self.is_secret else (self.host, self.story, self.aspect, self.row, self.skipped)

    def named(self, member: Member) -> dict[str, Any]:
        return {"phase": {"number": self.number}, "who": {"id": self.character_id, "name": str(self)}}
