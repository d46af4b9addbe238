"""One language of a label at a time. Whatever it says in the others stays."""

from django.conf import settings
from django.utils.translation import get_language, get_language_info

from rules.definitions.parts import Prose, in_language

OWN = ""  # the language of whoever is editing


def other_languages() -> dict[str, str]:
    """Their own names, by their codes."""
    codes = (code for code, _name in settings.LANGUAGES if code != _own())
    return {code: str(get_language_info(code)["name_local"]).capitalize() for code in codes}


def written_in(text: Prose, language: str = OWN) -> str:
    if language == OWN:
        return in_language(text, _own())
    return "" if isinstance(text, str) else text.get(_code_in(text, language), "")


def rewritten(text: Prose, typed: str, language: str = OWN) -> Prose:
    if typed == written_in(text, language):
        return text
    if isinstance(text, str):
        if language == OWN:
            return typed
        text = {_family(_own()): text}
    changed = text | {_code_in(text, language or _own()): typed}
    return {code: each for code, each in changed.items() if each} or ""


def _code_in(text: dict[str, str], language: str) -> str:
    alike = [code for code in text if _family(code) == _family(language)]
    return next((code for code in [*(c for c in alike if c.lower() == language), *alike]), _family(language))


def _own() -> str:
    return get_language() or settings.LANGUAGE_CODE


def _family(code: str) -> str:
    return code.partition("-")[0]
