"""Dice in the order in which the log draws them."""

from dataclasses import dataclass
from typing import Any

from campaigns.kinds import Data
from rules.vocabulary import signed

SIGNS = {"*": "×", "/": "÷", "-": "−"}


@dataclass(frozen=True)
class Row:
    total: int
    dice: int
    pieces: list[dict[str, Any]]  # each has `throws`, a `label` or a `sign`


def die_by_die(throw: Data) -> list[tuple[int, int]]:
    """Each position with its value. A reroll or an explosion is stored last, and drawn after its cause."""
    values = throw["values"]
    causes = sorted([*throw.get("rerolled", ()), *throw.get("exploded", ())])
    first_thrown = len(values) - len(causes)
    follows = {cause: at for at, cause in enumerate(causes, start=first_thrown)}
    in_order = []
    for at in range(first_thrown):
        in_order.append(at)
        while in_order[-1] in follows:
            in_order.append(follows[in_order[-1]])
    return [(at, values[at]) for at in in_order]


def roll_rows(roll: Data) -> list[Row]:
    """Of typed dice that repeat or are more than a sum, as they are told: to some, by their totals alone."""
    totals, throws = roll.get("totals") or [roll["total"]], roll.get("throws", [])
    each = len(throws) // len(totals)
    return [_row(roll, total, throws[at * each : (at + 1) * each]) for at, total in enumerate(totals)]


def _row(roll: Data, total: int, throws: list[Data]) -> Row:
    pieces = [_piece(each, throws) for each in roll.get("layout", range(len(throws)))]
    pieces += [{"sign": signed(each["value"])} for each in roll.get("modifiers", ())]
    return Row(total, sum(len(throw["faces"]) for throw in throws), pieces)


def _piece(written: str | int, throws: list[Data]) -> dict[str, Any]:
    if isinstance(written, int):
        return {"throws": throws[written : written + 1]}
    return {"label": written[1:-1]} if written.startswith("[") else {"sign": SIGNS.get(written, written)}
