"""From the bytes of a file to a `Game`, or to a refusal that says where the file is broken."""

import io
import re
import tomllib

from django.utils.translation import gettext as _

from rules.definitions import limits
from rules.definitions.checks import bad_game
from rules.definitions.file.data import from_data
from rules.definitions.file.lines import line_of
from rules.definitions.file.tokens import tokens
from rules.definitions.file.values import UNSTORABLE, printable
from rules.definitions.game import Game
from rules.refusals import Invalid

LONGEST_WORD = 200  # outside quotes. Python will not read a number of thousands of digits
QUOTED = 60  # characters of a broken line


def with_place(refusal: Invalid, text: str = "") -> Invalid:
    """For a reader who has only the sentence, and no form to see it in. `text` is the file at fault."""
    if not refusal.field:
        return refusal
    sentence = _("At %(place)s: %(fault)s") % {"place": refusal.field, "fault": refusal}
    if line := line_of(refusal.field, text):
        sentence = str(_on_line(line, sentence))
    return Invalid(sentence, code=refusal.code, field=refusal.field)


def decode(data: bytes) -> str:
    _check_size(len(data))
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise _not_text(error.object.count(b"\n", 0, error.start) + 1) from error
    _check_text(text)
    return text


def read(text: str) -> Game:
    _check_size(len(text.encode(errors="replace")))
    _check_text(text)
    _check_depth(text)
    try:
        return from_data(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _bad_syntax(text, str(error)) from error


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise bad_game(_("A game’s file can be %d kB at most.") % (limits.FILE_BYTES // 1000))


def _check_text(text: str) -> None:
    if not text.strip():
        raise bad_game(_("This file is empty."))
    if found := UNSTORABLE.search(text):
        raise _not_text(_line_of(found))


def _not_text(line: int) -> Invalid:
    return _on_line(line, _("This is not text in UTF-8. Save the file with that encoding."))


def _check_depth(text: str) -> None:
    """The parser recurses into brackets, and its time and memory grow as the square of a key's dots."""
    dots = 0
    for token, depth in tokens(text):
        dots = 0 if token[0] in ("\n", "=", ",") else dots + (token[0] == ".")
        if max(depth, dots) > limits.FILE_DEPTH:
            raise _on_line(
                _line_of(token), _("Brackets and dots can go %d deep at most.") % limits.FILE_DEPTH
            )
        if token.lastgroup == "word" and len(token[0]) > LONGEST_WORD:
            raise _on_line(_line_of(token), _("This name or number is too long."))


def _bad_syntax(text: str, message: str) -> Invalid:
    # The parser has only English, and before Python 3.14 it gives the line only in its message.
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    line = min(int(found[1]), len(lines)) if found else _last_begun(text)
    written = printable(lines[line - 1].strip(), QUOTED)
    fault = _("“%s” cannot be read as TOML.") % written
    return _on_line(line, f"{fault} {_advice(lines[line - 1], message)}".strip())


def _last_begun(text: str) -> int:
    """The line of the value that is still open at the end of the file."""
    ends = [token.end() for token, depth in tokens(text.rstrip()) if token[0] == "\n" and depth <= 0]
    return text.count("\n", 0, max(ends, default=0)) + 1


def _advice(line: str, message: str) -> str:
    if line.startswith("```"):
        return _("Remove the lines of ``` that were copied with it.")
    if any(each.isspace() and each not in " \t\r" for each in line):
        return _("It holds a special space, shown as �. Type a plain one.")
    unquoted = (name.strip() for name in re.findall(r"(?:^|[{,])([\w ]+)=", line))
    if re.match("Invalid (initial|statement)|Expected '='", message) and not all(map(str.isascii, unquoted)):
        return _("Before =, a name with letters other than a to z goes in quotes.")
    advice = {
        "Cannot|Duplicate": _("This name has been given a value already."),
        "Invalid value": _("Words and formulas go in straight quotes, and true and false in small letters."),
        "Unclosed": _("A comma or a closing bracket is missing, here or just before."),
        r"Unterminated|Expected \"'|(Illegal|Found invalid) character '\\n'": _(
            "A closing quote is missing."
        ),
        "Unescaped|Invalid hex|Escaped": _("Within double quotes, write a backslash twice."),
        "Invalid initial": _("What is in { } stays on one line, with no comma at its end."),
    }
    return next((each for start, each in advice.items() if re.match(start, message)), "")


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _on_line(line: int, fault: str) -> Invalid:
    return bad_game(_("Line %(line)d: %(fault)s") % {"line": line, "fault": fault})
