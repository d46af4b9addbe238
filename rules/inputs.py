"""Single values that a person enters: a cell of a sheet, a campaign option, an input of a move.

One declaration draws the control, checks what comes back and describes itself to API clients.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby, islice
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from rules.refusals import Invalid, Overtaken, Refusal, Words
from rules.vocabulary import Vocabulary, signed

MAX_NAMES = 1000  # in any object that is given
FEW_CHOICES = 12  # any more are grouped, and can be searched
MINUS_SIGNS = "−–—‒‐‑"
BETWEEN_NAMES = (
    r"\t|[,;](?![^(),;]{0,60}(?:[,;][^(),;]{0,60}){0,9}\))"  # but not within "Lore (ships, tides)"
)
BULLET = r"^\s*(?:[-*•]|[0-9]{1,3}[.)])\s+"


@dataclass(frozen=True)
class Input:
    kind: ClassVar[str]

    key: str
    label: Words
    _: KW_ONLY
    hint: Words = ""
    default: Any = None
    required: bool = False
    folded: bool = False  # rarely touched, so kept out of the way
    narrow: bool = False  # two fit side by side
    heading: Words = ""  # of a campaign option: the part of the settings that it stands in
    detail_of: str = ""  # of a campaign option: the key of another, without which it is not shown

    def clean(self, value: object) -> Any:
        """Return the value as it is stored, or raise Invalid."""
        raise NotImplementedError

    def read(self, typed: str) -> object:
        """Turn what a form sent into the type that an API client would have sent."""
        return typed

    def write(self, value: Any) -> str:
        """The reverse of `read`: the value as a form holds it."""
        return "" if value is None else str(value)

    def show(self, value: Any) -> str:
        """The value as a reader is shown it."""
        return self.write(value)

    def describe(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "kind": self.kind,
            "label": str(self.label),
            "hint": str(self.hint),
            "default": self.default,
            "required": self.required,
        }


@dataclass(frozen=True, kw_only=True)
class Text(Input):
    kind = "text"

    default: str = ""
    limit: int = 200
    multiline: bool = False
    suggestions: Sequence[Words] = ()

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise Invalid(_("This must be text."))
        text = value.replace("\r\n", "\n").replace("\r", "\n").strip()
        if len(text) > self.limit:
            raise Invalid(
                _("This is too long. Characters allowed: %(limit)d; typed: %(length)d.")
                % {"limit": self.limit, "length": len(text)}
            )
        # Postgres stores neither NUL nor half of a surrogate pair.
        if re.search("[\0\ud800-\udfff]", text):
            raise Invalid(_("This holds a character that cannot be stored."))
        if self.required and not text:
            raise Invalid(_("This cannot be empty."))
        return text if self.multiline else re.sub(r"[\n\t]+", " ", text)

    def describe(self) -> dict[str, Any]:
        suggestions = [str(each) for each in self.suggestions]
        return {
            **super().describe(),
            "limit": self.limit,
            "multiline": self.multiline,
            "suggestions": suggestions,
        }


@dataclass(frozen=True, kw_only=True)
class Number(Input):
    """A whole number. With no default it may be left empty, unless it is required."""

    kind = "number"

    low: int
    high: int
    default: int | None = None
    per_box: int = 0  # ticks, where it is also drawn as a row of boxes

    def clean(self, value: object) -> int | None:
        if value is None and self.default is None and not self.required:
            return None
        if type(value) is not int or not self.low <= value <= self.high:
            raise Invalid(whole_number_from(self.low, self.high))
        return value

    def read(self, typed: str) -> object:
        text = re.sub(f"[{MINUS_SIGNS}]", "-", unicodedata.normalize("NFKC", typed).strip())
        if not text:
            return self.default
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "low": self.low, "high": self.high}


@dataclass(frozen=True, kw_only=True)
class OneOfNumbers(Number):
    """So few that each is a button. 0 stands for none."""

    among: Sequence[int]

    def clean(self, value: object) -> int | None:
        if type(value) is not int or value not in self.among:
            raise Invalid(_("Choose one of these numbers: %s.") % ", ".join(map(str, self.among)))
        return value

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "among": list(self.among)}


@dataclass(frozen=True, kw_only=True)
class Numbers(Input):
    kind = "numbers"

    low: int = -1_000_000
    high: int = 1_000_000
    limit: int = 1000

    def clean(self, value: object) -> Any:
        if not isinstance(value, list) or len(value) > self.limit:
            raise Invalid(_("This must be a list of numbers. The most it can hold: %d.") % self.limit)
        number = Number(self.key, self.label, low=self.low, high=self.high, required=True)
        return [number.clean(each) for each in value]


@dataclass(frozen=True, kw_only=True)
class Flag(Input):
    kind = "flag"

    default: bool = False

    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Invalid(_("This must be true or false."))
        return value

    def read(self, typed: str) -> bool:
        return typed == "on"

    def write(self, value: bool) -> str:
        return "on" if value else ""

    def show(self, value: bool) -> str:
        return _("Yes") if value else _("No")


@dataclass(frozen=True, kw_only=True)
class Choice(Input):
    kind = "choice"

    choices: Mapping[str, Words]
    default: str = ""
    groups: Mapping[str, str] = field(default_factory=dict)  # a heading for each choice
    as_buttons: bool = False  # choosing one also sends the form
    former: Mapping[str, Words] = field(default_factory=dict)  # no longer offered, but they may be stored

    @property
    def sections(self) -> list[tuple[str, list[tuple[str, Words]]]]:
        by_heading = groupby(self.choices.items(), key=lambda choice: self.groups.get(choice[0], ""))
        return [(heading, list(choices)) for heading, choices in by_heading]

    def clean(self, value: object) -> Any:
        if not isinstance(value, str) or value not in self.choices:
            raise Invalid(_("Choose one of the listed values."))
        return value

    def show(self, value: str) -> str:
        return str(self.choices.get(value) or self.former.get(value, ""))

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "choices": {key: str(label) for key, label in self.choices.items()}}


@dataclass(frozen=True, kw_only=True)
class Name(Input):
    """The name of a trait: a built-in one, stored by its key, or anyone's own, stored as typed."""

    kind = "name"

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    offered: Sequence[str] = ()
    ranks: Mapping[str, int] = field(default_factory=dict)
    rank_name: Callable[[int], str] = signed
    default: str = ""
    unlisted: Sequence[str] = ()  # still known when typed, so that they can be refused with a reason
    as_buttons: bool = False
    none: Words = ""  # what the empty name is called, where that is offered

    @property
    def choices(self) -> dict[str, str]:
        ranks = {key: f" {self.rank_name(rank)}" for key, rank in self.ranks.items()}
        listed = [key for key in self.offered if key not in self.unlisted]
        return {key: (self.vocabulary.label(key) or str(self.none)) + ranks.get(key, "") for key in listed}

    @property
    def sections(self) -> list[tuple[str, list[tuple[str, str]]]]:
        choices = list(self.choices.items())
        rated = [choice for choice in choices if choice[0] in self.ranks]
        if len(choices) <= FEW_CHOICES or len(rated) in (0, len(choices)):
            return [("", choices)]
        others = [choice for choice in choices if choice[0] not in self.ranks]
        return [(_("On the sheet"), rated), (_("Not on the sheet"), others)]

    def clean(self, value: object) -> str:
        typed = Text(self.key, self.label, limit=60, required=self.required).clean(value)
        return self.vocabulary.key(typed, among=self.offered)

    def write(self, value: str) -> str:
        return self.vocabulary.label(value)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "choices": self.choices}


@dataclass(frozen=True, kw_only=True)
class Names(Input):
    """A list of names, typed one to a line."""

    kind = "names"
    multiline = True

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    default: Sequence[str] = ()
    keeps_order: bool = False
    pasted: bool = False  # commas, semicolons and tabs part its names too
    limit: int = 200

    def clean(self, value: object) -> list[str]:
        if not isinstance(value, list) or len(value) > self.limit:
            raise Invalid(_("This must be a list of names. The most it can hold: %d.") % self.limit)
        names: list[str] = []
        for typed in value:
            name = Name(self.key, self.label, vocabulary=self.vocabulary, offered=names).clean(typed)
            if name and name not in names:
                names.append(name)
        return names if self.keeps_order else sorted(names)

    def read(self, typed: str) -> list[str]:
        lines = typed.removeprefix("\ufeff").splitlines()
        names: Iterable[str] = filter(str.strip, lines)
        if self.pasted:
            parts = (part for line in names for part in re.split(BETWEEN_NAMES, line))
            names = filter(str.strip, (re.sub(BULLET, "", part) for part in filter(str.strip, parts)))
        return list(islice(names, self.limit + 1))  # enough for `clean` to refuse

    def write(self, value: Sequence[str]) -> str:
        return "\n".join(
            map(self.vocabulary.label, value if self.keeps_order else self.vocabulary.in_order(value))
        )


@contextmanager
def within(key: str) -> Iterator[None]:
    """Say which field a refusal raised inside is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.at(key)
        raise


def as_mapping(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Invalid(_("This must be an object of names and values."))
    if len(value) > MAX_NAMES:
        raise Invalid(_("This is too many. The most it can hold: %d.") % MAX_NAMES)
    return value


def defaults(inputs: Iterable[Input]) -> dict[str, Any]:
    return {each.key: each.default for each in inputs}


def can_choose(inputs: Iterable[Input], key: str, value: object) -> bool:
    return any(each.key == key and isinstance(each, Choice) and value in each.choices for each in inputs)


def clean_changes(inputs: Iterable[Input], given: object) -> dict[str, Any]:
    """Check the values that were given, and only those."""
    by_key = {each.key: each for each in inputs}
    cleaned = {}
    for key, value in as_mapping(given).items():
        if key not in by_key:
            raise unknown_field(key)
        with within(key):
            cleaned[key] = by_key[key].clean(value)
    return cleaned


@dataclass(frozen=True)
class Posted:
    """A form, left for `clean_all` to read, where working out its inputs twice would be costly."""

    form: Mapping[str, Any]


def clean_all(inputs: Sequence[Input], given: object) -> dict[str, Any]:
    """Check a whole set of values, where those left out take their defaults."""
    if isinstance(given, Posted):
        given = read_form(inputs, given.form)
    required = defaults(each for each in inputs if each.required)
    return defaults(inputs) | clean_changes(inputs, {**required, **as_mapping(given)})


def clean_leniently(inputs: Sequence[Input], given: Mapping[str, Any]) -> dict[str, Any]:
    """For a preview of a form that is half filled in: whatever is not right yet takes its default."""
    cleaned = defaults(inputs)
    for each in inputs:
        with suppress(KeyError, Invalid):
            cleaned[each.key] = each.clean(given[each.key])
    return cleaned


def refuse_unused(inputs: Iterable[Input], given: Mapping[str, Any], reason: Words) -> None:
    """For inputs that would not count. A form sends them all, so one left at its default is no answer."""
    for each in inputs:
        if given.get(each.key, each.default) != each.default:
            raise Invalid(reason, code="unused", field=each.key)


def read_form(inputs: Iterable[Input], form: Mapping[str, Any]) -> dict[str, object]:
    return {each.key: each.read(form[each.key]) for each in inputs if each.key in form}


def whole_number_from(low: int, high: int) -> str:
    return _("Enter a whole number from %(low)d to %(high)d.") % {"low": low, "high": high}


def unknown_field(key: str) -> Invalid:
    return Invalid(_("There is no such field."), code="unknown_field", field=ascii(key[:60])[1:-1])


def check_not_overtaken(current: Any, seen: object, wanted: object) -> None:
    """Refuse to replace a value that is no longer what its editor saw. Objects compare key by key."""
    if isinstance(seen, Mapping) and isinstance(current, Mapping) and isinstance(wanted, Mapping):
        for key in seen.keys() & current.keys() & wanted.keys():
            with within(key):
                check_not_overtaken(current[key], seen[key], wanted[key])
    elif current not in (seen, wanted):
        raise Overtaken(current)
