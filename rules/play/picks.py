"""Inputs that choose among what is on the table, or that bring real dice to it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.dice import Dice, Expression, GivenDice, Throw
from rules.inputs import FEW_CHOICES, MINUS_SIGNS, Choice, Flag, Input, Numbers
from rules.play.table import Actor, Aspect, Table
from rules.refusals import Invalid, Words

REAL_DICE = Flag("real_dice", gettext_lazy("Faces of real dice can be entered"), default=True)
FUDGE_SIGNS: Mapping[str, int] = {"-": -1, "0": 0, "+": 1}
SPELLINGS = {"-1": "-", "o": "0", "O": "0", "_": "0", "+1": "+"}


@dataclass(frozen=True, kw_only=True)
class Pick(Choice):
    """A choice that stands for something else: a character's id for its key, say."""

    meanings: dict[str, Any]
    absent: Collection[str] = ()  # the choices that are in no scene, while others are in one
    ownerless: Sequence[str] = ()  # where blank means an aspect's owner, the aspects that have none
    stand_in: str = ""  # the choice that is offered with one of those

    def clean(self, value: object) -> Any:
        chosen = "" if value is None else str(value) if type(value) is int else value
        return self.meanings.get(super().clean(chosen), "")


def told_apart(labels: Mapping[str, str], owners: Mapping[str, str]) -> dict[str, str]:
    """Choices that read the same say whose they are, and are numbered where that is not enough."""
    alike: dict[str, list[str]] = {}
    for key, label in labels.items():
        alike.setdefault(label, []).append(key)
    told = dict(labels)
    for label, keys in alike.items():
        whose = [owners[key] for key in keys]
        for at, (key, owner) in enumerate(zip(keys, whose, strict=True), start=1):
            named = f"{label} · {owner}" if len(set(whose)) > 1 else label
            told[key] = f"{named} ({whose[:at].count(owner)})" if whose.count(owner) > 1 else named
    return told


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
    absent = _absent(among)
    if len(among) > FEW_CHOICES and "groups" not in more:
        among, more["groups"] = _by_side(among, absent)
    more["absent"] = {str(each.id) for each in among if each.key in absent}
    choices: dict[str, Words] = {"": nobody} if nobody else {}
    choices |= {str(each.id): each.name + (notes or {}).get(each.key, "") for each in among}
    meanings = {str(each.id): each.key for each in among}
    return Pick(key, label, choices=choices, meanings=meanings, required=not nobody, **more)


def pick_owner(
    key: str, label: Words, among: Sequence[Actor], aspects: Sequence[Aspect], user: Actor | None
) -> Pick:
    """A character, who may be left blank to mean whoever has the aspect that is picked beside it."""
    ownerless = [each.ref for each in aspects if not each.on]
    likeliest = min(among, key=lambda each: (each.is_npc, each is not user), default=None)
    pick = pick_character(key, label, among, nobody=_("Whoever has the aspect"))
    return replace(pick, ownerless=ownerless, stand_in=str(likeliest.id) if likeliest else "")


def _absent(among: Collection[Actor]) -> set[str]:
    return {each.key for each in among if not each.scene} if any(each.scene for each in among) else set()


def _by_side(among: Sequence[Actor], absent: Collection[str]) -> tuple[list[Actor], dict[str, str]]:
    """The sides keep the order in which they came, and the absent go last."""
    sides: dict[str, list[Actor]] = {}
    for each in sorted(among, key=lambda each: each.key in absent):
        side = _("NPCs") if each.is_npc and not each.has_player else _("The party")
        sides.setdefault(_("NPCs in no scene") if each.key in absent else side, []).append(each)
    headings = {str(each.id): side for side, actors in sides.items() for each in actors}
    return [each for actors in sides.values() for each in actors], headings


def pick_aspect(
    table: Table,
    among: Sequence[Aspect],
    user: str = "",
    *,
    none: Words = "",
    notes: Mapping[str, str] | None = None,
    **more: Any,
) -> Pick:
    """Gives the Aspect. Those on which `user` has a free use say so."""
    notes = notes or {}
    # By identity, since an Aspect cannot be hashed. The list keeps them, so that no other takes their ids.
    asked = "aspect list", user, tuple(map(id, among)), tuple(notes.items())
    listed = table.once(asked, lambda: _AspectList(table, among, user, notes))
    return Pick(
        "aspect",
        _("Aspect"),
        choices={"": none, **listed.labels} if none else listed.labels,
        groups=listed.groups,
        meanings=listed.by_ref,
        absent=listed.absent,
        required=not none,
        **more,
    )


class _AspectList:
    def __init__(self, table: Table, aspects: Sequence[Aspect], user: str, notes: Mapping[str, str]) -> None:
        self.aspects = tuple(aspects)
        self.by_ref = {each.ref: each for each in aspects}
        self.groups = {each.ref: table.name(each.on) if each.on else _("Scene") for each in aspects}
        absent = _absent(table.actors.values())
        self.absent = {each.ref for each in aspects if each.on in absent}
        labels = {}
        for each in aspects:
            free = _("free") if user in each.free_uses else ""
            labels[each.ref] = " · ".join(filter(None, [table.wording(each), free, notes.get(each.ref)]))
        self.labels = told_apart(labels, self.groups)


@dataclass(frozen=True, kw_only=True)
class Faces(Numbers):
    """The faces of real dice: `+ − 0 +` or `3 5 1 6` in a form, a list of numbers in the API."""

    # The face that each sign stands for. Dice that have only numbers have none.
    signs: Mapping[str, int] = field(default_factory=lambda: FUDGE_SIGNS)

    def read(self, typed: str) -> object:
        text = re.sub(f"[{MINUS_SIGNS}]", "-", typed).replace(",", " ")
        faces = re.findall(r"[+-]?[1-9][0-9]{0,6}|\S", text)[: self.limit + 1]  # enough to be refused
        signs = [SPELLINGS.get(face, face) for face in faces]
        # Beside signs a bare 1 looks like a plus, so the two mix only where it is one.
        if self.signs.get("+") == 1 or set(signs) <= self.signs.keys():
            faces = [str(self.signs.get(sign, sign)) for sign in signs]
        return [int(face) if re.fullmatch("-?[0-9]+", face) else face for face in faces] or None

    def clean(self, value: object) -> Any:
        if isinstance(value, list) and any(isinstance(face, str) for face in value[: self.limit]):
            raise Invalid(
                _("Type the faces all as signs, or all as numbers.")
                if self.signs
                else _("Type the faces as numbers.")
            )
        return None if value is None else super().clean(value)


def faces_input(
    table: Table, *, folded: bool = True, signs: Mapping[str, int] = FUDGE_SIGNS, hint: Words = ""
) -> list[Input]:
    faces = Faces("dice", _("Faces of real dice"), hint=hint, folded=folded, signs=signs)
    return [faces] if table.options[REAL_DICE.key] else []


def throw(expression: Expression, dice: Dice, faces: Sequence[int] | None) -> tuple[Throw, ...]:
    if faces is None:
        return expression.throw(dice)
    if len(faces) != (count := sum(pool.count for pool in expression.pools)):
        sentence = ngettext("This roll takes %d die.", "This roll takes %d dice.", count) % count
        raise Invalid(sentence, code="wrong_dice", field="dice")
    return expression.throw(GivenDice(faces))
