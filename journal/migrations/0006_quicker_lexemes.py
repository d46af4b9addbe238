from django.db import migrations

# Each gives exactly what it gave before, so the indexes that were built with it stand.

# Whatever is between two words, unless it is one space already.
GAP = " [^[:alnum:]]+|[^[:alnum:] ][^[:alnum:]]*"

# `normalize` and `translate` are slow, and change nothing in ASCII, dashes and quotation marks.
FOLD = rf"""
CREATE OR REPLACE FUNCTION destino_fold(words text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN words ~ '[^\u0001-\u007f\u2010-\u2027]' THEN translate(
    regexp_replace(lower(normalize(words, NFC)), '{GAP}', ' ', 'g'),
    'áàâãäåāăąçćčďéèêëēėęěíìîïīñńňóòôõöōőřśšşťúùûüūůűýÿźżžё',
    'aaaaaaaaacccdeeeeeeeeiiiiinnnooooooorssstuuuuuuuyyzzzе'
) ELSE regexp_replace(lower(words), '{GAP}', ' ', 'g') END
"""

# A look behind is slow too.
SINGULAR = r"""
CREATE OR REPLACE FUNCTION destino_singular(words text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN left(words, 2) || regexp_replace(substr(words, 3), '[oa]es\M', 'ao', 'g')
"""


class Migration(migrations.Migration):
    dependencies = [("journal", "0005_veiled_drafts")]

    operations = [migrations.RunSQL([FOLD, SINGULAR], migrations.RunSQL.noop)]
