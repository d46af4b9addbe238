"""How each type of attribute is written in a form, and read back from what was typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec import inspect

from destino.editor.attributes import Attribute
from destino.editor.bases import usual_name
from destino.editor.labels import in_words, labels_at
from destino.editor.languages import OWN, rewritten, written_in
from destino.editor.places import Placed
from destino.editor.slips import check_divisions
from destino.editor.wording import Wording
from rules import inputs
from rules.definitions import limits
from rules.definitions.checks import is_key
from rules.definitions.game import BuiltIn
from rules.formulas.syntax import as_name
from rules.refusals import Invalid, Words

WHOLE = inputs.Number("", "", low=-limits.NUMBER, high=limits.NUMBER, required=True)


def whole(typed: str) -> int:
    return WHOLE.clean(WHOLE.read(typed)) or 0


def number_or_text(typed: str) -> int | str:
    return whole(typed) if isinstance(WHOLE.read(typed), int) else typed


@dataclass
class Control:
    """Plain text, unless a subclass says otherwise."""

    template: ClassVar[str] = "line"
    is_translated: ClassVar[bool] = False

    placed: Placed
    attribute: Attribute
    wording: Wording

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def value(self) -> Any:
        return getattr(self.placed.part, self.name)

    @property
    def is_set(self) -> bool:
        return bool(self.value != self.attribute.default)

    @property
    def placeholder(self) -> Words:
        return self.wording.example

    @property
    def brief(self) -> str:
        """For the line that sums up its part."""
        return f"{self.wording.label}: {self.shown}" if self.shown else ""

    @property
    def shown(self) -> str:
        return self.text().replace("\n", ", ")

    def text(self, language: str = OWN) -> str:
        return "" if self.value is None else str(self.value)

    def read(self, typed: str, value: Any, language: str) -> Any:
        """The new value. `value` has what was typed in the languages before this one."""
        return typed


class Key(Control):
    def read(self, typed: str, value: Any, language: str) -> Any:
        key = inputs.Text("", "", limit=limits.KEY_LENGTH).clean(as_name(typed))
        if key and not is_key(key):  # said here, since a refusal could not name the place of such a key
            raise Invalid(_("A key is a word of small letters, digits and _, which starts with a letter."))
        return key or value


class Label(Control):
    is_translated = True
    limit = limits.LABEL_LENGTH

    @property
    def placeholder(self) -> Words:
        part = self.placed.part
        return (
            usual_name(self.placed.game, part.part, part.key)
            if isinstance(part, BuiltIn)
            else self.wording.example
        )

    def text(self, language: str = OWN) -> str:
        return written_in(self.value, language)

    def read(self, typed: str, value: Any, language: str) -> Any:
        return rewritten(value, inputs.Text("", "", limit=self.limit, multiline=True).clean(typed), language)


class Prose(Label):
    template = "lines"
    limit = limits.TEXT_LENGTH

    @property
    def brief(self) -> str:
        return self.text()


class Flag(Control):
    template = "flag"

    @property
    def brief(self) -> str:
        return str(self.wording.label) if self.value else ""

    def text(self, language: str = OWN) -> str:
        return "on" if self.value else ""

    def read(self, typed: str, value: Any, language: str) -> Any:
        return bool(typed)


class Number(Control):
    template = "number"

    def read(self, typed: str, value: Any, language: str) -> Any:
        return whole(typed) if typed else self.attribute.default


class Numbers(Control):
    def text(self, language: str = OWN) -> str:
        return ", ".join(map(str, self.value))

    def read(self, typed: str, value: Any, language: str) -> Any:
        return tuple(whole(each.lstrip("dDдк")) for each in re.findall(r"[^\s,;]+", typed))


class Formula(Control):
    template = "formula"

    @property
    def shown(self) -> str:
        return in_words(self.text(), labels_at(self.placed))

    @property
    def placeholder(self) -> Words:
        default = self.attribute.default
        return (
            (_("Always") if default else pgettext("of a test", "Never"))
            if isinstance(default, bool)
            else self.wording.example
        )

    def text(self, language: str = OWN) -> str:
        if isinstance(self.value, bool):
            return "" if self.value is self.attribute.default else written(self.value)
        return super().text()

    def read(self, typed: str, value: Any, language: str) -> Any:
        if not typed:
            return self.attribute.default
        if self.attribute.takes(inspect.BoolType) and typed.lower() in ("true", "false"):
            return typed.lower() == "true"
        check_divisions(typed)
        return number_or_text(typed) if self.attribute.takes(inspect.IntType) else typed


def written(formula: object) -> str:
    return str(formula).lower() if isinstance(formula, bool) else str(formula)


@dataclass
class OneOf(Control):
    template = "one-of"

    offered: Callable[[], Mapping[str, Words]] = dict

    @cached_property
    def choices(self) -> dict[str, Words]:
        """With whatever it holds now, so that opening a form and sending it changes nothing."""
        offered = dict(self.offered())
        return {key: key or "—" for key in self.chosen if key not in offered} | offered

    @property
    def chosen(self) -> Sequence[str]:
        return [self.value]

    @property
    def shown(self) -> str:
        return ", ".join(str(self.choices[key]) for key in self.chosen if key)

    def read(self, typed: str, value: Any, language: str) -> Any:
        if typed not in self.choices:
            raise Invalid(_("Choose one of the listed values."))
        return typed


class SomeOf(OneOf):
    template = "some-of"

    @property
    def chosen(self) -> Sequence[str]:
        return list(self.value)

    def text(self, language: str = OWN) -> str:
        return "\n".join(key for key in self.choices if key in self.value)

    def read(self, typed: str, value: Any, language: str) -> Any:
        return tuple(OneOf.read(self, key, value, language) for key in typed.split())
