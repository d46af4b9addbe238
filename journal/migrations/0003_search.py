from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models

from journal.search.matching import Lexemes

# OR REPLACE, because `restore --force` drops only tables before it migrates again.

# Not `unaccent`, which a host may not have. Cyrillic й is a letter of its own, so it is left alone.
FOLD = """
CREATE OR REPLACE FUNCTION destino_fold(words text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN translate(
    regexp_replace(lower(normalize(words, NFC)), '[^[:alnum:]]+', ' ', 'g'),
    'áàâãäåāăąçćčďéèêëēėęěíìîïīñńňóòôõöōőřśšşťúùûüūůűýÿźżžё',
    'aaaaaaaaacccdeeeeeeeeiiiiinnnooooooorssstuuuuuuuyyzzzе'
)
"""

# The stemmer does not bring ação and ações together.
SINGULAR = r"""
CREATE OR REPLACE FUNCTION destino_singular(words text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(words, '(?<=..)[oa]es\M', 'ao', 'g')
"""

# A campaign mixes languages, so each word is kept as it is and by its stem in each. `russian` stems English too.
LEXEMES = """
CREATE OR REPLACE FUNCTION destino_lexemes(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 5000
RETURN (
    SELECT strip(
        to_tsvector('simple', folded)
        || to_tsvector('russian', folded)
        || to_tsvector('portuguese', destino_singular(folded))
    )
    FROM destino_fold(words) AS folded
)
"""

QUERY = """
CREATE OR REPLACE FUNCTION destino_query(words text[]) RETURNS tsquery LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (
    SELECT string_agg('(' || forms::text || ')', ' & ')::tsquery
    FROM unnest(words) AS word, destino_fold(word) AS folded, LATERAL (
        SELECT to_tsquery('simple', quote_literal(folded) || CASE WHEN length(folded) > 2 THEN ':*' ELSE '' END)
            || plainto_tsquery('russian', folded)
            || plainto_tsquery('portuguese', destino_singular(folded)) AS forms
    ) AS asked
    WHERE numnode(forms) > 0
)
"""

# An index cannot call array_to_string itself, which is immutable for text but not for every type.
PAGE_WORDS = """
CREATE OR REPLACE FUNCTION destino_page_words(title text, tags text[], body text, gm_part text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN concat_ws(' ', title, array_to_string(tags, ' '), body, gm_part)
"""


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_pages")]

    operations = [
        migrations.RunSQL([FOLD], "DROP FUNCTION destino_fold"),
        migrations.RunSQL([SINGULAR], "DROP FUNCTION destino_singular"),
        migrations.RunSQL([LEXEMES], "DROP FUNCTION destino_lexemes"),
        migrations.RunSQL([QUERY], "DROP FUNCTION destino_query"),
        migrations.RunSQL([PAGE_WORDS], "DROP FUNCTION destino_page_words"),
        migrations.AddIndex("post", GinIndex(Lexemes("text"), name="post_words")),
        migrations.AddIndex(
            "page",
            GinIndex(
                Lexemes(
                    models.Func(
                        "title",
                        "tags",
                        "text",
                        "gm_text",
                        function="destino_page_words",
                        output_field=models.TextField(),
                    )
                ),
                name="page_words",
            ),
        ),
    ]
