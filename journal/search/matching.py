"""Postgres's full-text search. The SQL functions that fold and stem are in this app's migrations."""

import re
import unicodedata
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


class Lexemes(Func):
    function = "destino_lexemes"
    output_field = SearchVectorField()


# All that a page stores, secrets included, so a match is only a candidate.
PAGE_WORDS = Func("title", "tags", "text", "gm_text", function="destino_page_words", output_field=TextField())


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
        asked = Func(
            Value(list(self.words)),
            function="destino_query",
            template="%(function)s(%(expressions)s::text[])",
        )
        return Func(
            Lexemes(text), asked, template="(%(expressions)s)", arg_joiner=" @@ ", output_field=BooleanField()
        )

    def among(self, texts: Sequence[str]) -> set[int]:
        """Positions in `texts`, for what is put together for one reader and so cannot have an index."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT at - 1 FROM unnest(%s::text[]) WITH ORDINALITY AS given(words, at)"
                " WHERE destino_lexemes(words) @@ destino_query(%s::text[])",
                [list(texts), list(self.words)],
            )
            return {at for (at,) in cursor.fetchall()}
