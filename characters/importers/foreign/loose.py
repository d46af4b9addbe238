"""Values as tools and editors really write them: any may be null, and a number or a flag may be a string."""

import re
import unicodedata
from typing import Any

from rules.inputs import MINUS_SIGNS


def as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    """A map's values will do, in their order."""
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def records(value: object) -> list[dict[str, Any]]:
    return [each for each in as_list(value) if isinstance(each, dict)]


def as_text(value: object) -> str:
    if isinstance(value, dict | list):
        return ", ".join(filter(None, map(as_text, as_list(value))))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value is False else str(value)


def as_flag(value: object) -> bool:
    return as_text(value).strip().casefold() in ("true", "1")


def number_and_rest(value: object) -> tuple[int | None, str]:
    """The whole number that a text starts with, and what follows it."""
    text = re.sub(f"[{MINUS_SIGNS}]", "-", unicodedata.normalize("NFKC", as_text(value))).strip()
    found = re.match(r"([+-]?) ?([0-9]{1,16})(?:[.,]0+)?(?![0-9]|[.,][0-9])", text)
    return (
        (int(found[1] + found[2]), text[found.end() :].strip()) if found else (None, as_text(value).strip())
    )


def as_number(value: object) -> int | None:
    number, rest = number_and_rest(value)
    return None if rest else number
