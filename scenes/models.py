from django.db import models

from campaigns.models import Event
from rules.moves import Outcome


class Roll(models.Model):
    """Dice that the server rolled. Its event says who rolled, as whom, and for whose eyes."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="roll")
    move = models.CharField(max_length=40, blank=True)  # empty for a typed expression
    note = models.CharField(max_length=200, blank=True)
    result = models.JSONField()

    def __str__(self) -> str:
        return str(self.result["expression"])

    @property
    def outcome(self) -> Outcome:
        return Outcome.load(self.result)
