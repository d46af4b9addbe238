"""Fields of rated traits."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property

from campaigns.controls import Control
from characters import drawings
from characters.widgets.base import Widget
from rules.refusals import Words
from rules.sheets import (
    Dots,
    Ratings,
)
from rules.vocabulary import signed


@dataclass(frozen=True)
class PyramidCell:
    key: str
    label: str
    rank: int


class RatingsWidget(Widget[Ratings]):
    @property
    def worths(self) -> dict[str, int]:
        return self.field.worths(self.value)

    @cached_property
    def worth_names(self) -> dict[str, str]:
        return {key: signed(worth) for key, worth in self.worths.items()}

    @property
    def score_names(self) -> dict[str, str]:
        return {key: self.field.rank_name(rank) for key, rank in self.value.items()}

    def cells(self, keys: list[str]) -> list[PyramidCell]:
        return [PyramidCell(key, self.field.vocabulary.label(key), self.value.get(key, 0)) for key in keys]

    @property
    def scores(self) -> list[Control]:
        return [self.control(self.field.input_at([key]), self.value[key], key) for key in self.field.offered]

    @property
    def tiers(self) -> list[tuple[Any, list[PyramidCell], range]]:
        tiers = [
            (tier, self.cells(tier.traits), range(tier.vacancies if self.who.shows_vacancies else 0))
            for tier in self.field.tiers(self.value)
        ]
        return [(tier, traits, vacancies) for tier, traits, vacancies in tiers if traits or vacancies]

    @property
    def offered(self) -> list[PyramidCell]:
        return self.cells(self.field.vocabulary.in_order({*self.field.offered, *self.value}))

    @property
    def ranks(self) -> list[tuple[int, str]]:
        ranks = range(self.field.high, self.field.low - 1, -1)
        return [(rank, self.field.rank_name(rank)) for rank in ranks if rank]


class DotsWidget(RatingsWidget):
    field: Dots

    @property
    def dot_groups(self) -> list[tuple[Words, list[drawings.DotLine]]]:
        return drawings.dot_groups(self.field, self.value)
