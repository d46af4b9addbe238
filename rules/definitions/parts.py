"""What all the parts of a definition are made of."""

from typing import Annotated

from django.utils.functional import lazy
from django.utils.translation import get_language
from msgspec import Meta, Struct

from rules.definitions import limits
from rules.refusals import Words

_STORABLE = r"^[^\x00]*$"

Key = Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]
Whole = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Formula = Whole | str
Test = bool | str

_Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})?$")]
_Short = Annotated[str, Meta(max_length=limits.LABEL_LENGTH, pattern=_STORABLE)]
_Long = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, pattern=_STORABLE)]
# In one language, or in several by their codes.
Label = _Short | dict[_Language, _Short]
Prose = _Long | dict[_Language, _Long]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Named(Part, frozen=True):
    """Its key is stored and used in formulas. People see its label."""

    key: Key
    label: Label = ""

    @property
    def name(self) -> Words:
        return words(self.label) if self.label else self.key.replace("_", " ").capitalize()


def in_language(text: Prose, language: str) -> str:
    """In the nearest language that it has."""
    if isinstance(text, str):
        return text
    if exact := text.get(language):
        return exact
    by_code = {code.lower(): each for code, each in text.items() if each}
    family = [code for code in by_code if code.split("-")[0] == language.split("-", maxsplit=1)[0]]
    return next((by_code[code] for code in (language, *family, "en", *by_code) if code in by_code), "")


def _in_the_readers(text: Prose) -> str:
    return in_language(text, get_language() or "en")


_for_the_reader = lazy(_in_the_readers, str)


def words(text: Prose) -> Words:
    return text if isinstance(text, str) else _for_the_reader(text)
