"""Postgres's full-text search. The SQL functions that fold and stem are in this app's migrations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.postgres.search import SearchVectorField
from django.db import connection
from django.db.models import BooleanField, Func, TextField, Value
from django.db.models.expressions import Combinable
from django.utils.translation import gettext as _

from rules.refusals import Invalid

WORD = re.compile(r"[^\W_]+")
MAX_WORDS = 12
# Postgres refuses a text whose lexemes take over 1 MB, which this many characters never do.
PIECE = re.compile(r".{1,50000}(?: |$)|.{50000}")


class Lexemes(Func):
    function = "destino_lexemes"
    output_field = SearchVectorField()


# As a page stores them, with the names behind its links, so a match is only a candidate.
PAGE_WORDS = Func("title", "tags", "text", "gm_text", function="destino_page_words", output_field=TextField())
OPEN_PAGE_WORDS = Func(
    "title", "tags", "text", Value(""), function="destino_page_words", output_field=TextField()
)

# A word that Postgres makes nothing of, such as ², is passed over where there are others.
WORDS_IN = """
WITH texts AS MATERIALIZED (
    SELECT at - 1 AS at, destino_lexemes(piece) AS lexemes
    FROM unnest(%s::text[]) WITH ORDINALITY AS given(piece, at)
), asked AS MATERIALIZED (
    SELECT word, destino_query(ARRAY[word]) AS forms FROM unnest(%s::text[]) AS word
)
SELECT at, word FROM texts, asked
WHERE coalesce(lexemes @@ forms, EXISTS (SELECT FROM asked WHERE forms IS NOT NULL))
"""


@dataclass(frozen=True)
class Query:
    """Finds the texts that hold all of its words, in any of their forms or as the start of a longer one."""

    words: Sequence[str]

    @classmethod
    def of(cls, typed: str) -> "Query":
        words = WORD.findall(unicodedata.normalize("NFC", typed))
        if len(words) > MAX_WORDS:
            raise Invalid(_("Search for %d words at most.") % MAX_WORDS, field="q")
        return cls(words)

    def finds(self, text: Combinable) -> Func:
        """For a filter. Where `text` is what an index was built on, the index is used."""
        return self.finds_in(Lexemes(text))

    def finds_in(self, lexemes: Combinable) -> Func:
        asked = Func(
            Value(list(self.words)),
            function="destino_query",
            template="%(function)s(%(expressions)s::text[])",
        )
        return Func(
            lexemes, asked, template="(%(expressions)s)", arg_joiner=" @@ ", output_field=BooleanField()
        )

    def among(self, texts: Sequence[str]) -> set[int]:
        """Positions in `texts`, for what is put together for one reader and so cannot have an index."""
        return {at for at, words in enumerate(self.words_in(texts)) if words == set(self.words)}

    def words_in(self, texts: Sequence[str]) -> list[set[str]]:
        """Which of its words each text has, however long. What several texts share is read once."""
        pieces = {text: PIECE.findall(" ".join(dict.fromkeys(text.split()))) for text in set(texts)}
        distinct = list({piece for each in pieces.values() for piece in each})
        found = defaultdict(set)
        with connection.cursor() as cursor:
            cursor.execute(WORDS_IN, [distinct, list(self.words)])
            for at, word in cursor.fetchall():
                found[distinct[at]].add(word)
        return [{word for piece in pieces[text] for word in found[piece]} for text in texts]
