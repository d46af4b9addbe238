"""The slowest work that one request can ask for within the limits."""

import timeit
from collections.abc import Callable
from functools import partial

from benchmarks import report
from benchmarks.years import PROSE
from journal import markdown
from journal.inputs import TEXT
from rules.systems.werewolf.pools import MAX_DICE, USUAL_DIFFICULTY, Counting

WIDE_TABLE = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"
AWKWARD = [
    "[",
    "![",
    "[a](",
    "*a **b ",
    "*_",
    "`a``",
    "~~a~",
    "<",
    "&#",
    "\\",
    "> ",
    "- ",
    "-\n",
    "#\n",
    "a\n",
]
AWKWARD += ["[[a]](<", "[*", "a|b\n", "> a\nb\n", WIDE_TABLE]


def run() -> None:
    odds = partial(Counting().odds, difficulty=USUAL_DIFFICULTY)
    times = {
        "Odds of 20 Werewolf dice": _best(partial(odds, 20)),
        f"Odds of {MAX_DICE}": _best(partial(odds, MAX_DICE)),
        "The longest post, of prose": _rendering(PROSE),
        f"The same, of the slowest of {len(AWKWARD)} awkward patterns": max(map(_rendering, AWKWARD)),
    }
    report.table(
        "Worst cases (best of 3)", ["", "Time"], [[name, report.ms(each)] for name, each in times.items()]
    )


def _rendering(piece: str) -> float:
    return _best(partial(markdown.render, (piece * TEXT.limit)[: TEXT.limit]))


def _best(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, repeat=3, number=1))
