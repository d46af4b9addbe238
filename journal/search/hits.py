"""Something that can be found, in the words that one member may read of it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from journal.search.matching import WORD, Query
from rules.vocabulary import fold

BEFORE, LENGTH = 50, 200


@dataclass(frozen=True)
class Hit:
    kind: str
    id: int
    title: str
    text: str
    url: str
    secret: bool = False

    def excerpt(self, query: Query) -> list[tuple[str, bool]]:
        """Pieces of the text around its first match, each with whether to mark it."""
        text = " ".join(unicodedata.normalize("NFC", self.text).split())
        # Only a guess at where each word's ending starts: Postgres has already decided that this is a hit.
        stems = tuple(fold(word)[: max(4, len(word) - 3)] for word in query.words)
        matches = (word for word in WORD.finditer(text) if fold(word[0]).startswith(stems))
        first = next(matches, None)
        start = text.rfind(" ", 0, max(first.start() - BEFORE, 0)) + 1 if first else 0
        shown = (
            ("… " if start else "")
            + text[start : start + LENGTH]
            + ("…" if len(text) > start + LENGTH else "")
        )
        pieces, at = [], 0
        for word in WORD.finditer(shown):
            if fold(word[0]).startswith(stems):
                pieces += [(shown[at : word.start()], False), (word[0], True)]
                at = word.end()
        return [*pieces, (shown[at:], False)]


def joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))
