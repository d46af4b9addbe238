"""Typed dice: an ordinary roll, the largest, and the slowest odds that a seeded search finds."""

import random
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks import report
from rules import odds, storage
from rules.dice import RandomDice, notation, parse
from rules.outcomes import roll_expression
from rules.refusals import Invalid

SEARCHED = 5000
LARGEST = ["1000d1000000", "100d1000000rr<1000000!+900d6", "20x " + "*".join(["d1"] * 50)]
SLOW_ODDS = ["+".join(["d9"] * 66), "300d2", "d300+d300", "20d6kh19", "4d6!kh3", "20d10!>=8"]
REFUSED = ["1d6" + "+1" * 100_000, "(" * 200, "d6" + "*1" * 97 + "/0"]


def run() -> None:
    rollable = [each for each in _random_rolls() if _has_odds(each)]
    # Each only once, since icepool remembers what it has worked out.
    slowest = max(_best(partial(_odds, each), repeat=1) for each in [*SLOW_ODDS, *rollable])
    times = {
        "Reading, rolling and storing 2d6+3": _best(partial(_roll, "2d6+3")),
        "The same, of the slowest of the largest rolls": max(_best(partial(_roll, each)) for each in LARGEST),
        f"The slowest odds among {len(rollable):,} random rolls": slowest,
        "The slowest refusal": max(_best(partial(_has_odds, each)) for each in REFUSED),
    }
    report.table(
        "Typed dice (processor time)", ["", "Time"], [[name, report.ms(each)] for name, each in times.items()]
    )


def _random_rolls() -> Iterator[str]:
    chance = random.Random(1)

    def pool() -> str:
        count = int(2 ** chance.uniform(0, 8))
        sides = chance.choice([2, 3, 4, 6, 8, 10, 12, 20, 100, int(2 ** chance.uniform(1, 13))])
        keep = f"k{chance.choice('hl')}{chance.randint(1, chance.choice([count, min(count, 3)]))}"
        suffixes = [chance.choice(["ro1", "rr1"]), "!", keep, f">={chance.randint(1, sides)}"]
        return f"{count}d{sides}" + "".join(each for each in suffixes if chance.random() < 0.4)

    for _ in range(SEARCHED):
        others = (
            chance.choice([pool(), f"d{chance.randint(2, 400)}"]) for _ in range(chance.choice([0, 0, 1, 3]))
        )
        yield pool() + "".join(chance.choice("+-*/") + each for each in others)


def _has_odds(typed: str) -> bool:
    with suppress(Invalid):
        return odds.can_enumerate(parse(typed))
    return False


def _odds(typed: str) -> None:
    odds.odds_of(parse(typed), target=0).as_json()


def _roll(typed: str) -> None:
    notation._parse_without_names.cache_clear()
    storage.dump(roll_expression(parse(typed), RandomDice()))


def _best(work: Callable[[], object], repeat: int = 3) -> float:
    return min(timeit.repeat(work, repeat=repeat, number=1, timer=time.process_time))
