from django.urls.converters import StringConverter


class KeyConverter(StringConverter):
    """As a slug, but in any alphabet: a GM's own game names its fields and rolls in the GM's language."""

    regex = r"[-\w]+"
