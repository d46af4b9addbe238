"""Named traits with a number each: skills, attributes, approaches."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, Name, Number, as_mapping, within
from rules.refusals import Invalid, NotFound, Words
from rules.sheets.fields import Field, Rating, Trait
from rules.sheets.names import check_new_name
from rules.vocabulary import Vocabulary, signed

MAX_TRAITS = 200


@dataclass(frozen=True)
class Tier:
    """One rank, the traits that hold it, and how many more a new character is due."""

    rank: int
    label: str
    traits: list[str]
    vacancies: int


@dataclass(frozen=True, kw_only=True)
class Ratings(Field):
    """A trait that is not in the value is at 0; setting one to 0 or null takes it off the sheet."""

    kind = "rating"
    layout = "pyramid"

    low: int
    high: int
    trait_label: Words
    vocabulary: Vocabulary
    offered: Sequence[str] = ()
    shape: Mapping[int, int] = field(default_factory=dict)  # rank: traits due at it
    rank_name: Callable[[int], str] = signed
    shows_unrated: bool = False  # where the traits are so few that each matters, even at 0

    def load(self, stored: dict[str, int] | None) -> dict[str, int]:
        return dict(stored or {})

    def patch(self, value: dict[str, int], change: object) -> dict[str, int]:
        asked: dict[str, int] = {}
        too_many = Invalid(_("This is too many. The most it can hold: %d.") % MAX_TRAITS)
        if len(as_mapping(change)) > 2 * MAX_TRAITS:
            raise too_many
        name = self.trait_input(value)
        for typed, given in as_mapping(change).items():
            trait = self.vocabulary.key(name.clean(typed), among=asked)
            with within(trait):
                rank = self.input_at([trait]).clean(given) or 0
                if asked.setdefault(trait, rank) != rank:
                    raise Invalid(_("“%s” is given two ranks.") % self.vocabulary.label(trait))
                if rank and trait not in value:
                    self.check_new(value, trait)
        ranks = {trait: rank for trait, rank in (value | asked).items() if rank}
        if len(ranks) > MAX_TRAITS:
            raise too_many
        return ranks

    def check_new(self, held: Iterable[str], trait: str) -> None:
        check_new_name(trait, self.vocabulary.label(trait), held, self.other_traits)

    def merged(self, value: dict[str, int], parts: dict[str, int | None]) -> dict[str, int]:
        ranks = {trait: rank for trait, rank in (value | parts).items() if rank}
        for trait in sorted(ranks.keys() - value.keys()):
            self.check_new(ranks.keys() & value.keys(), trait)
        return ranks

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        def named(rank: int | None) -> str:
            return self.rank_name(rank) if rank else ""

        return [(self.vocabulary.label(trait), named(before[trait]), named(after[trait])) for trait in after]

    def input_at(self, path: Sequence[str]) -> Input:
        if len(path) != 1:
            raise NotFound
        return Number(path[0], self.label, low=self.low, high=self.high)

    def trait_input(self, value: Mapping[str, int]) -> Name:
        offered = list(dict.fromkeys([*self.best_first(value), *self.vocabulary.in_order(self.offered)]))
        return Name(
            "trait", self.trait_label, vocabulary=self.vocabulary, offered=offered, ranks=value, required=True
        )

    def best_first(self, value: Mapping[str, int]) -> list[str]:
        return sorted(self.vocabulary.in_order(value), key=lambda trait: -value[trait])

    def traits(self, value: Mapping[str, int]) -> list[Trait]:
        value, label = self._shown(value), self.vocabulary.label
        return [Trait(key, label(key), signed(value[key]), value[key]) for key in self.best_first(value)]

    def ratings(self, value: Mapping[str, int]) -> list[Rating]:
        ranks = {**value, **{trait: 0 for trait in self.offered if trait not in value}}
        worths, labels = ranks | self.worths(ranks), self.vocabulary.labels
        return [Rating(key, labels.get(key, key), worths[key]) for key in self.best_first(ranks)]

    def worths(self, value: Mapping[str, int]) -> dict[str, int]:
        """What each trait counts for in a roll, in a game where that is not its number."""
        return {}

    def words(self, value: Mapping[str, int]) -> Iterable[str]:
        return map(self.vocabulary.label, self.best_first(value))

    def _shown(self, value: Mapping[str, int]) -> Mapping[str, int]:
        return {**dict.fromkeys(self.offered, 0), **value} if self.shows_unrated else value

    def tiers(self, value: Mapping[str, int]) -> list[Tier]:
        tiers, value = [], self._shown(value)
        for rank in sorted({*self.shape, *value.values()}, reverse=True):
            traits = self.vocabulary.in_order(trait for trait in value if value[trait] == rank)
            tiers.append(
                Tier(rank, self.rank_name(rank), traits, max(0, self.shape.get(rank, 0) - len(traits)))
            )
        return tiers

    def limits(self) -> dict[str, Any]:
        choices = {trait: self.vocabulary.label(trait) for trait in self.offered}
        return {"low": self.low, "high": self.high, "choices": choices, "move": self.move}
