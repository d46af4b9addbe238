"""Odds as the bars of a small chart, 100 units high and as many units wide as it has totals."""

from dataclasses import dataclass

from rules.odds import Odds


@dataclass(frozen=True)
class Bar:
    total: int
    height: int
    percent: int
    reaches: bool

    @property
    def top(self) -> int:
        return 100 - self.height


def bars(odds: Odds) -> list[Bar]:
    tallest = max(odds.totals.values(), default=1)
    return [
        Bar(
            total,
            max(2, round(100 * share / tallest)),
            round(100 * share),
            total not in odds.failing,
        )
        for total, share in odds.totals.items()
    ]
