"""What an addition to a built-in game starts as, so that it is like the game's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.rolls import FUDGE
from rules.inputs import Choice, Input
from rules.sheets import Dots, Pool, Ratings, Scores, Sight, Track, Wounds
from rules.system import System

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


def usual_ratings(system: System) -> dict[str, Any]:
    """The range and the look of the traits that it rolls."""
    rolled = system.sheet({}, system.options({})).field(system.rolled_fields[0], Ratings)
    style = "dots" if isinstance(rolled, Dots) else "numbers" if isinstance(rolled, Scores) else "signed"
    start = rolled.start if isinstance(rolled, Scores) else 0
    return {"low": rolled.low, "high": rolled.high, "start": start, "style": style}


def usual_sight(system: System) -> str:
    """The `seen_by` of its own harm."""
    fields = system.sheet({}, system.options({}), npc=True).fields.values()
    is_on_face = any(isinstance(each, Track | Wounds | Pool) and each.sight == Sight.FACE for each in fields)
    return "everyone" if is_on_face else "sheet"


def usual_dice(system: System) -> dict[str, Any]:
    """Their `count` and `sides`. A d3 less 2 is a Fate die."""
    found = re.match(r"(\d+)d(F|\d+)(-\d+)?", system.dice(system.options({})))
    assert found, "every built-in game rolls one kind of die"
    count, sides, less = int(found[1]), found[2], int(found[3] or 0)
    is_fudge = sides == FUDGE or (sides, less) == ("3", -2 * count)
    return {"count": count, "sides": FUDGE if is_fudge else int(sides)}


@dataclass(frozen=True, kw_only=True)
class Sides(Choice):
    def clean(self, value: object) -> Any:
        chosen = super().clean(value)
        return chosen if chosen == FUDGE else int(chosen)


def with_usual_answers(asked: Sequence[Input], system: System, game: CheckedGame) -> Iterator[Input]:
    """The questions of a common roll, starting at the game's own dice and at numbers that those can reach."""
    dice, keys = usual_dice(system), {each.key for each in asked}
    is_fudge, is_summed = dice["sides"] == FUDGE, "count" in keys
    added = (
        each.key
        for section in game.game.sections
        for each in section.fields
        if isinstance(each, kinds.Ratings)
    )
    usual: dict[str, Any] = {"source": next(added, system.rolled_fields[0])}
    if is_summed:
        middle = 0 if is_fudge else dice["count"] * (dice["sides"] + 1) // 2
        usual |= dice | {"difficulty": middle + 2, "partial": middle + 1, "full": middle + 4}
    elif not is_fudge:
        sides = dice["sides"]
        usual |= {"sides": sides, "face": sides // 2 + 1, "partial": sides // 2 + 1, "full": sides}
    for each in asked:
        if each.key == "sides" and is_fudge and is_summed:
            choices = {FUDGE: _("Fate dice"), **{str(sides): f"d{sides}" for sides in COMMON_SIDES}}
            yield Sides(each.key, each.label, choices=choices, default=FUDGE, narrow=True)
        else:
            yield replace(each, default=usual[each.key]) if each.key in usual else each
