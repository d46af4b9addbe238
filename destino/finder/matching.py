"""Whether a title answers to a few typed letters, and how well."""

from enum import IntEnum
from functools import lru_cache

from journal.search.matching import WORD, Query
from rules.vocabulary import fold

INSIDE_FROM = 3  # letters; fewer are inside too many words


class Fit(IntEnum):
    """The best first."""

    WHOLE = 0
    START = 1
    WORDS = 2  # each typed word starts one of the title's
    INSIDE = 3  # or among other words for it


class Sought:
    def __init__(self, typed: str) -> None:
        self.words = [fold(word) for word in Query.of(typed).words]
        self._phrase = "".join(f" {word}" for word in self.words)

    def fit(self, title: str, also: str = "") -> Fit | None:
        """`also` are other words for it, of which only the starts count."""
        spaced = _spaced(title)
        if not all(_has(spaced, word) for word in self.words):
            is_meant = also and all(f" {word}" in spaced + _spaced(also) for word in self.words)
            return Fit.INSIDE if is_meant else None
        if spaced.startswith(self._phrase):
            return Fit.WHOLE if self.words and spaced == self._phrase else Fit.START
        return Fit.WORDS if all(f" {word}" in spaced for word in self.words) else Fit.INSIDE

    def letters_in(self, title: str) -> int:
        """How much of what was typed is accounted for by this title."""
        spaced = _spaced(title)
        return sum(len(word) for word in self.words if _has(spaced, word))


def _has(spaced: str, word: str) -> bool:
    # Chinese and Japanese put no spaces between words.
    return (word if len(word) >= INSIDE_FROM or word >= "\u2e80" else f" {word}") in spaced


@lru_cache(maxsize=10_000)  # the same titles are read again for each letter typed
def _spaced(title: str) -> str:
    """Its folded words, each after a space."""
    return "".join(f" {word}" for word in WORD.findall(fold(title)))
