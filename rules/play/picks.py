"""Inputs that choose among what is on the table, or that bring real dice to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.dice import Dice, Expression, GivenDice, Throw
from rules.inputs import MINUS_SIGNS, Choice, Flag, Input, Numbers
from rules.play.table import Actor, Aspect, Table
from rules.refusals import Words

REAL_DICE = Flag("real_dice", gettext_lazy("Faces of real dice can be entered"), default=True)


@dataclass(frozen=True, kw_only=True)
class Pick(Choice):
    """A choice that stands for something else: a character's id for its key, say."""

    meanings: dict[str, Any]

    def clean(self, value: object) -> Any:
        chosen = "" if value is None else str(value) if type(value) is int else value
        return self.meanings.get(super().clean(chosen), "")


def pick_character(
    key: str,
    label: Words,
    among: Sequence[Actor],
    *,
    nobody: Words = "",
    notes: dict[str, str] | None = None,
    **more: Any,
) -> Pick:
    """Gives the character's key. Where `nobody` names that choice, it may be left empty."""
    choices: dict[str, Words] = {"": nobody} if nobody else {}
    choices |= {str(each.id): each.name + (notes or {}).get(each.key, "") for each in among}
    meanings = {str(each.id): each.key for each in among}
    return Pick(key, label, choices=choices, meanings=meanings, required=not nobody, **more)


def pick_aspect(
    table: Table, among: Sequence[Aspect], user: str = "", *, none: Words = "", **more: Any
) -> Pick:
    """Gives the Aspect. Those on which `user` has a free use say so."""
    choices: dict[str, Words] = {"": none} if none else {}
    for aspect in among:
        choices[aspect.ref] = table.wording(aspect) + (f" · {_('free')}" if user in aspect.free_uses else "")
    groups = {each.ref: table.name(each.on) if each.on else _("Scene") for each in among}
    meanings = {each.ref: each for each in among}
    return Pick(
        "aspect", _("Aspect"), choices=choices, groups=groups, meanings=meanings, required=not none, **more
    )


@dataclass(frozen=True, kw_only=True)
class Faces(Numbers):
    """The faces of real dice: `+ − 0 +` or `3 5 1 6` in a form, a list of numbers in the API."""

    def read(self, typed: str) -> object:
        text = re.sub(f"[{MINUS_SIGNS}]", "-", typed).replace(",", " ")
        faces = re.findall(r"[+-]?[1-9][0-9]{0,6}|\S", text)
        fudge = {"+": 1, "-": -1, "0": 0, "o": 0, "O": 0, "_": 0}
        return [
            fudge.get(face, int(face) if re.fullmatch("[+-]?[0-9]+", face) else face) for face in faces
        ] or None

    def clean(self, value: object) -> Any:
        return None if value is None else super().clean(value)


def faces_input(table: Table, *, folded: bool = True) -> list[Input]:
    return [Faces("dice", _("Faces of real dice"), folded=folded)] if table.options[REAL_DICE.key] else []


def throw(expression: Expression, dice: Dice, faces: Sequence[int] | None) -> tuple[Throw, ...]:
    if faces is None:
        return expression.throw(dice)
    given = GivenDice(faces)
    throws = expression.throw(given)
    given.check_all_used()
    return throws
