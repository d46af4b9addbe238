"""A game's own words: stored as stable keys, shown in the reader's language."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, wraps
from typing import ParamSpec

from django.conf import settings
from django.utils import translation
from django.utils.functional import cached_property

from rules.refusals import Words

P = ParamSpec("P")


def fold(text: str) -> str:
    """Text without case or accents, for matching and sorting. Cyrillic й is a letter, not an accented и."""
    letters = unicodedata.normalize("NFC", text).casefold()
    if letters.isascii():
        return letters
    return "".join(letter if letter == "й" else _unaccented(letter) for letter in letters)


def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    # A Hangul syllable comes apart too, but into letters.
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter


@lru_cache(maxsize=5000)
def natural_order(name: str) -> str:
    """A sort key that puts Ágata before Zé, and Thug 2 before Thug 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), fold(name))


def quoted(text: str) -> str:
    return translation.gettext("“%s”") % text


def part_of(label: Words, part: str) -> str:
    """The label of a name such as `hp.max`, given that of `hp` and what follows the dot."""
    if part == "max":
        return translation.gettext("%s at most") % label
    return translation.gettext("%s bonus") % label if part == "worth" else str(label)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def per_language(wording: Callable[P, str]) -> Callable[P, str]:
    """Remembers what it gave in each language, for the few words that every roll is told with."""

    remembered: Callable[..., str] = lru_cache(maxsize=1000, typed=True)(
        lambda _language, *args, **kwargs: wording(*args, **kwargs)
    )

    @wraps(wording)
    def worded(*args: P.args, **kwargs: P.kwargs) -> str:
        return remembered(translation.get_language(), *args, **kwargs)

    return worded


class Vocabulary:
    def __init__(self, labels: Mapping[str, Words] | None = None) -> None:
        self.labels = labels or {}
        self._by_language: dict[str | None, dict[str, str]] = {}

    def label(self, key: str) -> str:
        """A word that is not built in is its own label."""
        return self._translated().get(key, key) if key in self.labels else key

    def key(self, typed: str, among: Collection[str] = ()) -> str:
        """What someone means: one of `among`, else a built-in word in any language, else a new word."""
        if typed in among:  # before any that differs only in its case or accents
            return typed
        folded = fold(typed)
        return next((key for key in among if fold(key) == folded), None) or self._keys.get(folded, typed)

    def in_order(self, keys: Iterable[str]) -> list[str]:
        labels = self._translated()
        return sorted(keys, key=lambda key: fold(labels.get(key) or key))

    def _translated(self) -> dict[str, str]:
        """Once for each language, since every sheet that is read sorts its skills by name."""
        if (language := translation.get_language()) not in self._by_language:
            self._by_language[language] = {key: str(label) for key, label in self.labels.items()}
        return self._by_language[language]

    @cached_property
    def _keys(self) -> dict[str, str]:
        keys: dict[str, str] = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                keys |= {fold(str(label)): key for key, label in self.labels.items()}
        return keys | {key: key for key in self.labels}
