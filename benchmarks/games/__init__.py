"""A GM's own game: the slowest files, formulas, sheets and odds that its limits allow."""

import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from benchmarks import report
from benchmarks.games import files, rolls
from rules.defined import DefinedGame
from rules.defined.odds import odds_of
from rules.defined.reading import RollValues
from rules.defined.tryout import Tryout
from rules.definitions import file
from rules.dice import RandomDice
from rules.formulas.syntax import parse
from rules.refusals import Invalid
from rules.sheets import Sight
from rules.starters import STARTERS

SEARCHED = 300
Row = tuple[str, float]


def run() -> None:
    for title, rows in ("Files", _files), ("Formulas and sheets", _sheets), ("Odds", _odds):
        cells = [[name, report.ms(seconds)] for name, seconds in rows()]
        report.table(f"A GM's own game. {title} (CPU time)", ["", "Time"], cells)


def _files() -> Iterator[Row]:
    starter = max((each.text for each in STARTERS.values()), key=len)
    yield "Checking the largest starter", _best(partial(DefinedGame, starter))
    renamed = file.from_data(file.as_data(file.read(starter)) | {"name": "Another"})
    yield "Writing a change over it", _best(partial(file.write, renamed, starter))
    for name, build in files.SLOW_TO_CHECK.items():
        yield f"Checking the most {name}", _best(partial(DefinedGame, files.largest(build)))
    for name, text in files.refused().items():
        yield f"Refusing {name}", _best(partial(_refuse, text))


def _refuse(text: str) -> None:
    with suppress(Invalid):
        DefinedGame(text)
        raise RuntimeError("That file was taken.")


def _sheets() -> Iterator[Row]:
    def slowest(build: Callable[[str, int], files.Data]) -> float:
        games = (DefinedGame(files.largest(partial(build, term))) for term in files.TERMS)
        return max(_best(partial(_lay_out, game, files.filled(game))) for game in games)

    yield "The slowest formula, with the layout of its sheet", slowest(files.one_formula)
    yield "A sheet with the most such formulas", slowest(files.many_formulas)
    for name, build in files.SLOW_TO_LAY_OUT.items():
        game = DefinedGame(files.largest(build))
        yield f"A sheet with the most {name}", _best(partial(_lay_out, game, files.filled(game)))
    for name, build in files.SLOW_TO_ROLL.items():
        game = DefinedGame(files.largest(build))
        trial = Tryout(game, "test", files.filled(game))
        yield f"A roll with the most {name}", _best(partial(trial.roll, {}, RandomDice()))


def _lay_out(game: DefinedGame, stored: dict[str, Any]) -> None:
    game.sheet(stored, {}).seen(Sight.GM)


def _odds() -> Iterator[Row]:
    for name, roll in rolls.OF_REAL_GAMES.items():
        has_odds, seconds = _first_odds(roll)
        yield name if has_odds else f"{name}: NO ODDS", seconds
    random = Random(1)
    searched = [*rolls.AWKWARD, *(rolls.any_roll(random) for _ in range(SEARCHED))]
    found = list(map(_first_odds, searched))
    for wanted, name in (True, "that have odds"), (False, "that are found to have none"):
        times = [seconds for has_odds, seconds in found if has_odds == wanted]
        yield f"The slowest of {len(times)} awkward and random rolls {name}", max(times)


def _first_odds(roll: rolls.Roll) -> tuple[bool, float]:
    """Timed once, since icepool remembers."""
    values, told = RollValues(rolls.game_of(roll).checked.rolls["test"], {}, {}), {}
    seconds = _best(lambda: told.update(odds_of(values, ["total", "outcome"]).as_json()), repeat=1)
    return not told["why_none"], seconds


def _best(work: Callable[[], object], repeat: int = 3) -> float:
    return min(timeit.repeat(work, parse.cache_clear, repeat=repeat, number=1, timer=time.thread_time))
