"""A clash between two GMs' changes, in the words of the editor's forms."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from destino.editor.offers import offer_of
from destino.editor.places import Placed, nearest
from destino.editor.wording import label_of, wording_of
from rules.definitions.file import as_data
from rules.definitions.game import Game
from rules.definitions.merging import TAGS, Clash
from rules.definitions.parts import Named, Part


@dataclass(frozen=True)
class Question:
    place: str
    title: str
    mine: str  # empty where there is nothing
    theirs: str

    @classmethod
    def about(cls, clash: Clash, mine: Game, theirs: Game) -> Self:
        sides = [nearest(game, clash.place) for game in (mine, theirs)]
        placed, steps = min(sides, key=lambda side: len(side[1]))  # one of them may have removed the part
        title = [_name(each) for each in placed.trail[1:]] + [label_of(placed.kind, each) for each in steps]
        told = (_at(each.part, steps) if left == steps else "" for each, left in sides)
        return cls(clash.place, " › ".join(title), *told)


def _name(placed: Placed) -> str:
    if isinstance(placed.part, Named):
        return str(placed.part.name)
    assert placed.holder, "only the game has none"
    return label_of(placed.holder.owner.kind, placed.holder.attribute.name)


def _at(part: Part, steps: list[str]) -> str:
    match steps:
        case []:
            return "\n".join(_facts(part))
        case [name]:
            return _attribute(part, name)
    return str(getattr(part, steps[0]).get(steps[1], ""))  # its words in one language


def _facts(part: Part) -> list[str]:
    said = [name for name in as_data(part) if name not in TAGS]
    facts = [f"{label_of(type(part), name)}: {_attribute(part, name)}" for name in said]
    return [str(kind), *facts] if (kind := offer_of(part).label) else facts


def _attribute(part: Part, name: str) -> str:
    value, wording = getattr(part, name), wording_of(type(part)).get(name)
    return str(wording.choices[value]) if wording and wording.choices else _in_words(value)


def _in_words(value: Any) -> str:
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case Part():
            return "; ".join(_facts(value))
        case dict():
            return "; ".join(f"{key}: {_in_words(each)}" for key, each in value.items())
        case tuple():
            is_flat = all(isinstance(each, str | int) for each in value)
            return (", " if is_flat else "\n").join(map(_in_words, value))
    return "" if value is None else str(value)
