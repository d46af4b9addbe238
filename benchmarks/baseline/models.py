from django.conf import settings
from django.db import models


class Character(models.Model):
    table = models.PositiveIntegerField(db_index=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(max_length=100)
    fate_points = models.IntegerField()

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    character = models.ForeignKey(Character, models.CASCADE)
    data = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.data)
