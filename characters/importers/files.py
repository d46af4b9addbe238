"""An upload as JSON, or a sentence that says why it is not."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _

from core.json_size import MAX_VALUES, holds_too_many_values
from rules.refusals import Invalid, TooLarge, Words

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_BODY = MAX_BYTES + 256 * 1024  # with room for the form around it
MAX_DEPTH = 100


def unreadable(sentence: Words, code: str) -> Invalid:
    return Invalid(sentence, code=code, field="file")


def too_many_values() -> Invalid:
    return unreadable(_("That file holds more than %d values.") % MAX_VALUES, "too_many")


def refuse_if_crowded(uploads: Sequence[File[bytes]]) -> None:
    """All together and before any is parsed, since it is the parsing that would take long."""
    if holds_too_many_values(*map(_skim, uploads)):
        sentence = _("Together those files hold more than %d values. Import a few at a time.") % MAX_VALUES
        raise unreadable(sentence, "too_many") if len(uploads) > 1 else too_many_values()


def _skim(upload: File[bytes]) -> str:
    content = upload.read(MAX_BYTES)
    upload.seek(0)
    return str(content, json.detect_encoding(content), "replace")


def read_json(upload: File[bytes]) -> object:
    if upload.size > MAX_BYTES:
        raise TooLarge(_("That is too large: the limit is %d MB.") % MAX_MEGABYTES, field="file")
    content = upload.read()
    if content.startswith(b"PK\3\4"):
        sentence = _("That is a ZIP archive, perhaps of a whole campaign. A character is a JSON file.")
        raise unreadable(sentence, "foreign_file")
    try:
        data = _decode(content)
    except RecursionError as error:
        raise _too_deep() from error
    except UnicodeDecodeError as error:
        raise _not_unicode(error) from error
    except json.JSONDecodeError as error:
        raise _not_json(error) from error
    except ValueError as error:
        raise unreadable(_("That file holds a number too long to read."), "damaged_file") from error
    if any(
        isinstance(each, dict | list) for level in islice(levels(data), MAX_DEPTH, None) for each in level
    ):
        raise _too_deep()
    return data


def _decode(content: bytes) -> object:
    try:
        return json.loads(content)  # given bytes, it knows UTF-8, UTF-16 and UTF-32, with or without a BOM
    except json.JSONDecodeError as error:
        # An old Foundry pack has one object on each line.
        lines = re.split(r"[\r\n]\s*", error.doc.strip(), maxsplit=MAX_VALUES)
        if error.msg == "Extra data" and all(line.startswith("{") for line in lines):
            with suppress(json.JSONDecodeError):
                return json.loads(f"[{','.join(lines)}]")
        raise


def levels(data: object) -> Iterator[list[Any]]:
    """All the values at each depth, from the outside in."""
    level = [data]
    while level:
        yield level
        outer, level = level, []
        for each in outer:
            if type(each) is dict:
                level += each.values()
            elif type(each) is list:
                level += each


def _not_unicode(error: UnicodeDecodeError) -> Invalid:
    if b"{" not in error.object[:8]:
        return _foreign()
    if error.reason in ("unexpected end of data", "truncated data"):
        return _cut_off(error.object.count(b"\n") + 1)
    return unreadable(_("That file is not in Unicode. Save it again as UTF-8."), "damaged_file")


def _not_json(error: json.JSONDecodeError) -> Invalid:
    text = error.doc.lstrip()
    if not text:
        return unreadable(_("That file is empty."), "cut_off")
    if not (text.startswith(("{", "[")) or re.search(r'\{\s*"', text[:1000])):
        return _foreign()
    never_closes = error.msg != "Extra data" and not re.search(r"[\]}]", error.doc[error.pos :])
    if never_closes or error.msg.startswith("Unterminated"):
        return _cut_off(error.doc.count("\n") + 1)
    sentence = _("That file's JSON is broken at line %(line)d, column %(column)d.")
    return unreadable(sentence % {"line": error.lineno, "column": error.colno}, "damaged_file")


def _foreign() -> Invalid:
    return unreadable(_("That is not a JSON file, so it holds no character."), "foreign_file")


def _cut_off(line: int) -> Invalid:
    return unreadable(_("That file is cut off at line %d. Export or download it again.") % line, "cut_off")


def _too_deep() -> Invalid:
    return unreadable(_("That file is nested more than %d levels deep.") % MAX_DEPTH, "too_deep")
