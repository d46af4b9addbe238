"""Rolls whose odds must exist, and rolls whose odds are slow."""

from random import Random
from typing import Any

from rules.defined import DefinedGame
from rules.definitions import file, limits

Roll = dict[str, Any]


def game_of(roll: Roll) -> DefinedGame:
    return DefinedGame(file.write(file.from_data({"format": 1, "name": "Odds", "rolls": [roll]})))


def _roll(total: str, *groups: Roll, tests: tuple[str, ...] = ("total >= 4",)) -> Roll:
    dice = [{"key": key, **group} for key, group in zip("abcdef", groups, strict=False)]
    outcomes = [{"key": f"o{at}", "when": test} for at, test in enumerate([*tests, True])]
    return {"key": "test", "dice": dice, "total": total, "outcomes": outcomes}


def _dice(count: int, sides: int, **more: Any) -> Roll:
    return {"count": count, "sides": sides, **more}


OF_REAL_GAMES = {
    "20d6, counting sixes": _roll("count(a, face = 6)", _dice(20, 6)),
    "10d10 with exploding tens, counting 8 and over": _roll(
        "count(a, face >= 8)", _dice(10, 10, explode=True)
    ),
    "The same, added up": _roll("a", _dice(10, 10, explode=True)),
    "10d10, with ones against successes": _roll("count(a, face >= 6) - count(a, face = 1)", _dice(10, 10)),
    "4d6, keeping 3": _roll("a", _dice(4, 6, keep_highest=3)),
    "6d10 with exploding tens, keeping 3": _roll("a", _dice(6, 10, keep_highest=3, explode=True)),
    "20d6, added up": _roll("a", _dice(20, 6)),
    "An exploding d12 with a wild d6": _roll(
        "max(a, b)",
        _dice(1, 12, explode=True),
        _dice(1, 6, explode=True),
        tests=("a = 1 and b = 1", "total >= 8", "total >= 4"),
    ),
    "A d6 against two d10": _roll(
        "min(a + 2, 10)", _dice(1, 6), _dice(2, 10), tests=("count(b, face < total) = 2", "lowest(b) < total")
    ),
    "Three pools of 5d6, counting sixes": _roll(
        " + ".join(f"count({key}, face = 6)" for key in "abc"), *[_dice(5, 6)] * 3
    ),
    "d100": _roll("a", _dice(1, 100), tests=("total >= 99", "total <= ceil(55 / 10)", "total <= 55")),
}
AWKWARD = [
    _roll("a", _dice(limits.DICE, limits.SIDES)),
    _roll("a", _dice(1, limits.SIDES, explode="face > 0")),
    _roll("a + b + c + d + e + f", *[_dice(limits.DICE, limits.SIDES, explode=True)] * limits.GROUPS),
    _roll("a", _dice(limits.DICE, 2, explode="face > 0", reroll="face = 1")),
    *(_roll("a", _dice(limits.DICE, sides, keep_highest=1)) for sides in (2, 6, 10, 20, 100)),
    *(_roll("a", _dice(limits.DICE, 2, keep_lowest=keep)) for keep in (10, 25, 49)),
    *(_roll("a * 100 + b", _dice(1, 100), _dice(1, sides)) for sides in (10, 20, 30, 50, 100)),
    *(_roll("a / 7 + b / 11", _dice(1, 100), _dice(1, sides)) for sides in (5, 10, 20)),
    *(_roll("a", _dice(count, 10, explode=True, keep_highest=5)) for count in (6, 8, 10, 20)),
    *(
        _roll("a", _dice(1, 10), _dice(count, 6), tests=("count(b, face / 7 < total / 11)",))
        for count in (3, 4, 5)
    ),
]


def any_roll(random: Random) -> Roll:
    groups, terms = [], []
    for key in "abc"[: random.choice([1, 1, 2, 3])]:
        group = _dice(int(2 ** random.uniform(0, 5.6)), random.choice([2, 3, 4, 6, 8, 10, 12, 20, 100]))
        more = {"explode": True, "reroll": "face = 1", "keep_highest": random.randint(1, 5)}
        groups.append(group | {name: each for name, each in more.items() if random.random() < 0.3})
        readings = [key, f"highest({key})", f"count({key}, face > 2)", f"sum({key}, face * face)"]
        terms += random.sample(readings, random.choice([1, 1, 2]))
    tests = tuple(f"total > {random.randint(1, 30)}" for _ in range(random.choice([1, 3, 10])))
    return _roll(random.choice([" + ", " * ", " / "]).join(terms), *groups, tests=tests)
