"""Ratings that are drawn as rows of dots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.refusals import Words
from rules.sheets.fields import Trait
from rules.sheets.ratings import Ratings
from rules.sheets.scores import Scores


@dataclass(frozen=True, kw_only=True)
class Dots(Ratings):
    layout = "dots"
    takes_new_traits = True

    groups: Sequence[tuple[Words, Sequence[str]]]
    effective: Mapping[str, int] = field(default_factory=dict)  # as things stand, where that can differ

    def traits(self, value: Mapping[str, int]) -> list[Trait]:
        label = self.vocabulary.label
        return [Trait(key, label(key), str(value[key]), value[key]) for key in self.best_first(value)]


@dataclass(frozen=True, kw_only=True)
class FixedDots(Dots, Scores):
    takes_new_traits = False
