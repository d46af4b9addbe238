"""Dots, dials and health levels, worked out for their templates."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from rules.refusals import Words
from rules.sheets import Dots, Wounds


@dataclass(frozen=True)
class Dot:
    filled: bool
    sets: int  # the rank that a click on it gives


@dataclass(frozen=True)
class DotLine:
    key: str
    label: str
    rank: int
    effective: int
    dots: list[Dot]


@dataclass(frozen=True)
class Level:
    label: Words
    mark: str
    healed: str  # the track without this wound


def dot_groups(field: Dots, value: Mapping[str, int]) -> list[tuple[Words, list[DotLine]]]:
    own = field.vocabulary.in_order(value.keys() - set(field.offered))
    groups = [*field.groups, ("", own)]
    return [
        (heading, [_line(field, key, value.get(key, 0)) for key in keys]) for heading, keys in groups if keys
    ]


def _line(field: Dots, key: str, rank: int) -> DotLine:
    # A click on the last filled dot empties it.
    dots = [Dot(n <= rank, max(n - (n == rank), field.low)) for n in range(1, field.high + 1)]
    return DotLine(key, field.vocabulary.label(key), rank, field.effective.get(key, rank), dots)


def levels(field: Wounds, wounds: str) -> list[Level]:
    return [
        Level(label, wounds[n : n + 1], wounds[:n] + wounds[n + 1 :]) for n, label in enumerate(field.levels)
    ]


def wedges(count: int) -> list[str]:
    """An SVG path for each segment of a dial of radius 1, clockwise from noon."""

    def point(step: float) -> str:
        return f"{math.sin(math.tau * step / count):.3f} {-math.cos(math.tau * step / count):.3f}"

    # In two arcs, since one cannot draw a whole circle.
    return [f"M0 0L{point(at)}A1 1 0 0 1 {point(at + 0.5)}A1 1 0 0 1 {point(at + 1)}Z" for at in range(count)]
