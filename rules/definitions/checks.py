"""What the checks of sheets and of rolls share. A refusal's `field` is its place, as `rolls.attack.total`."""

import graphlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import TypeVar

from django.utils.translation import gettext as _

from rules.definitions import limits
from rules.definitions.parts import Named, Part
from rules.formulas.syntax import WORDS, as_name
from rules.inputs import within
from rules.refusals import Invalid

N = TypeVar("N", bound=Named)
T = TypeVar("T")


def bad_game(sentence: str, place: str = "") -> Invalid:
    return Invalid(sentence, code="bad_game", field=place)


def at(*path: str | int) -> AbstractContextManager[None]:
    return within(".".join(map(str, path)))


def is_key(key: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]\w*", key)) and key == as_name(key) and key not in WORDS


def by_key(place: str, parts: Iterable[N], taken: Collection[str] = ()) -> dict[str, N]:
    found: dict[str, N] = {}
    for part in parts:
        with at(place, part.key if part.key.isprintable() else "?", "key"):
            if not is_key(part.key):
                raise bad_game(
                    _("A key is a word of small letters, digits and _, which starts with a letter.")
                )
            if part.key in found or part.key in taken:
                raise key_taken(part.key)
        found[part.key] = part
    return found


def key_taken(key: str) -> Invalid:
    return bad_game(_("The key “%s” is taken. Choose another.") % key)


def numbered(parts: Iterable[T]) -> Iterator[tuple[int, T]]:
    """A part with no key is known by its position, from 1."""
    return enumerate(parts, start=1)


def one_of(place: str, key: str, known: Collection[str]) -> None:
    if key not in known:
        words = {"typed": key[: 2 * limits.KEY_LENGTH], "choices": ", ".join(known) or "—"}
        raise bad_game(_("“%(typed)s” is not one of: %(choices)s.") % words, place)


def all_of(place: str, keys: Iterable[str], known: Collection[str]) -> None:
    for key in keys:
        one_of(place, key, known)


def left_alone(part: Part, **usual: object) -> None:
    """For what a part of this kind can say elsewhere, but that would mean nothing here."""
    for name, value in usual.items():
        if getattr(part, name, value) != value:
            raise bad_game(_("This has no meaning here."), name)


def made_from(needs: Mapping[str, Collection[str]], places: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """For each name, itself and all that it follows from. A name comes after those."""
    try:
        order = list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as error:
        circle = error.args[1][::-1]
        raise bad_game(_("These go in a circle: %s.") % " → ".join(circle), places[circle[0]]) from error
    sources: dict[str, frozenset[str]] = {}
    steps: dict[str, int] = {}
    for name in order:
        needed = needs.get(name, ())
        sources[name] = frozenset([name]).union(*(sources[each] for each in needed))
        steps[name] = max((steps[each] + 1 for each in needed), default=0)
        if steps[name] > limits.CHAIN:
            sentence = _("Formulas that each use the one before can be %d in a row at most.")
            raise bad_game(sentence % limits.CHAIN, places[name])
    return sources


def check_work(work: int, place: str = "") -> None:
    if work > limits.WORK:
        sentence = _("These formulas take too long in all. Use fewer sums and counts, or shorter ones.")
        raise bad_game(sentence, place)
