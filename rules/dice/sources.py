"""Where faces come from. Rules never roll by themselves: they are handed one of these."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from django.utils.translation import gettext as _

from rules.refusals import Invalid


class Dice(Protocol):
    def roll(self, faces: range) -> int: ...


class RandomDice:
    def roll(self, faces: range) -> int:
        return secrets.choice(faces)


class GivenDice:
    """Faces that someone rolled already, taken left to right."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)

    def roll(self, faces: range) -> int:
        if not self.left:
            raise Invalid(_("Too few dice were given."), code="wrong_dice", field="dice")
        face = self.left.popleft()
        if face not in faces:
            raise Invalid(_("This die has no face %d.") % face, code="wrong_dice", field="dice")
        return face

    def check_all_used(self) -> None:
        if self.left:
            raise Invalid(_("Too many dice were given."), code="wrong_dice", field="dice")
