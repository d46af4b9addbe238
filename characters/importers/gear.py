"""Weapons and armour. Other tools have no place for them, so people write "Weapon:2" wherever they can."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from characters.importers.foreign import labels
from characters.importers.foreign.foundry import is_switched_off
from characters.importers.foreign.loose import as_number, as_text
from characters.importers.newcomers import Entry
from rules.sheets import Field, List, Pool, TextField

MOST = 20  # in one entry
LONGEST_NAME = 5  # words; more before a rating are a sentence
# Without a colon the number must end its phrase: "draws a weapon 2 times" rates nothing.
RATING = re.compile(
    r"\b(\w{1,12})(?: rating)?(?: ?: ?\+?([0-9]{1,3})\b| \+?([0-9]{1,3})(?= ?(?:[,;)\]]|\.?$)))",
    re.IGNORECASE,
)
PUNCTUATION = " \t,;:.()[]-–—•*"


class Piece(NamedTuple):
    key: str  # of its list
    cells: dict[str, Any]
    words: str  # as the file has it
    is_all: bool  # its line says nothing but names and ratings


def is_listed_in(field: Field) -> bool:
    is_rated = isinstance(field, List) and {"name", "rating"} <= {each.key for each in field.columns}
    return is_rated and field.key in labels.GEAR


def pieces_in(entry: Entry) -> tuple[list[Piece], bool]:
    """And whether they are all that the entry says."""
    is_counter = entry.or_extra  # of ammunition, say
    if (
        entry.is_aside
        or entry.is_extra
        or is_counter
        or entry.kind not in (List.kind, TextField.kind, Pool.kind)
    ):
        return [], False
    text = as_text(entry.value[0]["text"] if entry.kind == List.kind else entry.value)
    lines = [each.strip() for each in text.splitlines() if each.strip()]
    if ":" in entry.label and any(_ratings(entry.label)):
        lines.insert(0, entry.label)
    by_line = [list(islice(_pieces(entry, each), MOST)) for each in lines]
    pieces = [each for found in by_line for each in found]
    is_all = all(by_line) and len(pieces) < MOST and all(each.is_all for each in pieces)
    # A stunt costs refresh and an aspect is invoked, so they stay what they are too.
    return pieces[:MOST], is_all and entry.key in ("", "extras")


def _pieces(entry: Entry, line: str) -> Iterator[Piece]:
    label, start = _unrated(entry.label), 0
    is_named = label != entry.heading and not labels.is_stock(label, labels.ANY_GEAR, *labels.GEAR.values())
    is_named = is_named and (entry.kind == List.kind or not entry.key)
    state = {"put_away": True} if is_switched_off(entry.label) else {}
    found = list(islice(_ratings(line), MOST))
    if not is_named and found and len(line[: found[0][1].start()].split()) > LONGEST_NAME:
        return
    for key, rating in found:
        before, start = line[start : rating.start()].strip(PUNCTUATION), rating.end()
        name = label if is_named else before.partition(":")[0] or label or rating[1]
        is_all = before in ("", name) and (rating is not found[-1][1] or not line[start:].strip(PUNCTUATION))
        cells = {"name": name, "rating": int(rating[2] or rating[3]), **state}
        yield Piece(key, cells, rating[0], is_all)
    # Under "Weapons", a number is enough: "Knife" and 1, or "Knife 1". A blank sheet has zeros there.
    key = _list_called(entry.heading) or (_list_called(label) if entry.kind != Pool.kind else "")
    name, _space, last = line.rpartition(" ")
    number = as_number(last.strip("()"))
    if key and not found and number and not (is_named and name):
        yield Piece(key, {"name": name.strip(PUNCTUATION) or label, "rating": number, **state}, line, True)


def _ratings(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    keyed = ((labels.meaning(each[1], labels.GEAR), each) for each in RATING.finditer(line))
    return ((key, each) for key, each in keyed if key)


def _unrated(label: str) -> str:
    first = next(_ratings(label), None) if ":" in label else None
    return label[: first[1].start()].strip(PUNCTUATION) if first else label


def _list_called(name: str) -> str:
    keys = (key for key, pattern in labels.GEAR.items() if labels.is_stock(name, pattern))
    return next((key for key in keys if labels.meaning(name, labels.GEAR) == key), "")
