"""Where a consequence lands on a track. Levels run from the bottom up, and marks never spill down."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.refusals import Refused

MAX_LEVELS = MAX_BOXES = 50

SEVERITIES = {
    "limited": pgettext_lazy("severity", "Limited"),
    "moderate": pgettext_lazy("severity", "Moderate"),
    "intense": pgettext_lazy("severity", "Intense"),
    "dramatic": pgettext_lazy("severity", "Dramatic"),
}
MARKS = {severity: marks for marks, severity in enumerate(SEVERITIES, start=1)}

MODES = {
    "by_severity": _("One box, on its own level"),
    "converted": _("1 to 4 boxes, from its own level"),
    "sequential": _("1 to 4 boxes, from the bottom"),
}

Box = tuple[int, int]  # a level and a box in it, both counted from 0


@dataclass(frozen=True)
class Level:
    boxes: int
    severity: str
    marked: frozenset[int] = frozenset()

    @property
    def free(self) -> list[int]:
        return [box for box in range(self.boxes) if box not in self.marked]


@dataclass(frozen=True)
class Filling:
    """What marking some boxes comes to."""

    boxes: Sequence[Box]
    levels: Sequence[Level]  # afterwards
    filled: Sequence[int]  # the levels that it completed, in the order that it did

    @property
    def closes(self) -> bool:
        """For an open counter, whose top level can have been full already only if it was reopened."""
        return bool(self.boxes) and is_finished(self.levels, reopened=len(self.levels) - 1 not in self.filled)


def is_finished(levels: Sequence[Level], *, reopened: bool = False) -> bool:
    """The top level decides, even with lower ones empty. Once reopened, it goes on while there is room."""
    return not any(level.free for level in (levels if reopened else levels[-1:]))


def usual_severities(height: int) -> list[str]:
    """One level for each; a taller track has more room at the bottom, and a shorter one stops early."""
    return ["limited"] * (height - len(SEVERITIES)) + list(SEVERITIES)[:height]


def own_level(levels: Sequence[Level], severity: str) -> int:
    """The lowest that is at least as severe, or else the top."""
    enough = (index for index, level in enumerate(levels) if MARKS[level.severity] >= MARKS[severity])
    return next(enough, len(levels) - 1)


def first_level(levels: Sequence[Level], mode: str, severity: str) -> int:
    return 0 if mode == "sequential" else own_level(levels, severity)


def enter(levels: Sequence[Level], mode: str, severity: str) -> Filling:
    """Marks that find no room are dropped."""
    start = first_level(levels, mode, severity)
    free = [(index, box) for index in range(start, len(levels)) for box in levels[index].free]
    return mark(levels, free[: 1 if mode == "by_severity" else MARKS[severity]])


def mark(levels: Sequence[Level], boxes: Sequence[Box]) -> Filling:
    after, filled = list(levels), []
    for index, box in boxes:
        after[index] = replace(after[index], marked=after[index].marked | {box})
        if not after[index].free:
            filled.append(index)
    return Filling(boxes, after, filled)


def moved_down(held: Collection[Box], freed: Iterable[Box], start: int, dropped: int) -> list[Box]:
    """Where an entry's marks would be, had these boxes been free. Marks that were dropped may now fit."""
    return sorted({*held, *(box for box in freed if box[0] >= start)})[: len(held) + dropped]


def winner(finished: Iterable[str], picked: str = "") -> str:
    """Of the sides that finished in one action. Where both did, only the GM can say which was first."""
    sides = list(finished)
    if len(sides) > 1 and picked not in sides:
        raise Refused(
            _("Both sides finish at once. Choose which comes first."), code="dead_heat", field="winner"
        )
    return picked if len(sides) > 1 else "".join(sides)
