"""How a value is written where nobody has typed it: on one line if it fits, or else under a heading."""

import re
from typing import Any

WIDTH = 110
# Not left to tomlkit, which writes some of these as only TOML 1.1 can read them, and others invisibly.
_TO_ESCAPE = re.compile(r'[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff"]')
_TO_ESCAPE_IN_LINES = re.compile(r'[\\\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]|"(?="|\Z)')
_SHORT = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t"}


def needs_heading(name: str, value: Any) -> bool:
    if isinstance(value, dict):
        return not _fits(f"{name} = {inline(value)}")
    return has_parts(value) and not all(_fits(f"  {inline(each)},") for each in value)


def has_parts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def assignment(name: str, value: Any) -> str:
    start = f"{as_name(name)} = "
    if isinstance(value, str) and "\n" in value:
        return f'{start}"""\n{_TO_ESCAPE_IN_LINES.sub(_escaped, value)}"""'
    is_few = not has_parts(value) or len(value) == 1
    if isinstance(value, list) and not (is_few and _fits(start + inline(value))):
        return start + "".join(["[\n", *(f"  {inline(each)},\n" for each in value), "]"])
    return start + inline(value)


def inline(value: Any) -> str:
    match value:
        case dict() if value:
            return (
                "{ " + ", ".join(f"{as_name(name)} = {inline(each)}" for name, each in value.items()) + " }"
            )
        case dict():
            return "{}"
        case list():
            return f"[{', '.join(map(inline, value))}]"
        case str():
            return f'"{_TO_ESCAPE.sub(_escaped, value)}"'
    return str(value).lower()  # a whole number, true or false


def as_name(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else inline(name)


def _escaped(found: re.Match[str]) -> str:
    return _SHORT.get(found[0], f"\\u{ord(found[0]):04X}")


def _fits(line: str) -> bool:
    return len(line) <= WIDTH and r"\n" not in line
