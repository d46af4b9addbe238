"""Puts an overlay's names for built-in parts into what the built-in game asks and tells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from django.utils.functional import lazy

from rules.definitions.bases import Base
from rules.inputs import Choice, Input, Name, Names
from rules.play.prompts import Option, Prompt, Shortcut
from rules.refusals import Words
from rules.sheets import Field, List, Ratings, State, Track
from rules.tick_tables import TickTable
from rules.vocabulary import Vocabulary

In = TypeVar("In", bound=Input)
Part = tuple[str, str]  # as ("trait", "fight")


class Renaming:
    def __init__(self, labels: Mapping[Part, Words], base: Base) -> None:
        self.labels, self._usual = labels, base.parts
        self.vocabulary = lru_cache(maxsize=32)(self._vocabulary)  # some games make a new one each time

    def of(self, part: str) -> dict[str, Words]:
        return {key: label for (each, key), label in self.labels.items() if each == part}

    def field(self, field: Field) -> Field:
        if not self.labels:
            return field
        label = self.labels.get(("field", field.key))
        match field:
            case Ratings():
                field = replace(field, vocabulary=self.vocabulary(field.vocabulary))
            case List():
                field = replace(field, columns=self.inputs(field.columns))
            case State():
                field = replace(
                    field, input=replace(self.input(field.input), label=label or field.input.label)
                )
            case Track() if label:
                field = replace(field, short_label="")
        return replace(field, label=label) if label else field

    def inputs(self, inputs: Sequence[In]) -> Sequence[In]:
        return [self.input(each) for each in inputs] if self.labels else inputs

    def input(self, asked: In) -> In:
        asked = replace(asked, label=lazy(self._as_a_field, str)(asked.label)) if self.of("field") else asked
        match asked:
            case Name() | Names() | TickTable():
                return replace(asked, vocabulary=self.vocabulary(asked.vocabulary))
            case Choice():
                return replace(asked, choices={k: self._about(k, each) for k, each in asked.choices.items()})
        return asked

    def prompt(self, prompt: Prompt) -> Prompt:
        return replace(prompt, options=[self._option(each) for each in prompt.options])

    def opening(self, part: Part, words: Words) -> str:
        """Words that start with the usual name of this part, with its new one in place of that."""
        usual, text = str(self._usual[part[0]][part[1]]), str(words)
        rest = text.removeprefix(usual)
        return text if rest == text or rest[:1].isalpha() else f"{self.labels[part]}{rest}"

    def about_a_field(self, words: Words) -> str:
        """For words that may start with the name of any."""
        said = (self.opening(("field", key), words) for key in self.of("field"))
        return next((each for each in said if each != words), str(words))

    def _as_a_field(self, words: Words) -> str:
        """For words that may be no more than the usual name of one."""
        usual = self._usual["field"]
        return str(
            next((new for key, new in self.of("field").items() if str(usual[key]) == str(words)), words)
        )

    def _option(self, option: Option) -> Option:
        label, shortcuts = self._about(option.key, option.label), list(map(self._shortcut, option.shortcuts))
        return replace(option, label=label, inputs=self.inputs(option.inputs), shortcuts=shortcuts)

    def _shortcut(self, shortcut: Shortcut) -> Shortcut:
        label = shortcut.label
        for value in shortcut.given.values():
            label = self._about(str(value), label)
        return replace(shortcut, label=label)

    def _about(self, key: str, words: Words) -> Words:
        """The key tells a trait from a character of the same name. That of a track can be cut short."""
        for part in self.labels:
            if part[0] != "section" and f"{part[1]}_".startswith(f"{key}_"):
                words = lazy(self.opening, str)(part, words)
        return words

    def _vocabulary(self, usual: Vocabulary) -> Vocabulary:
        labels = {key: label for key, label in self.of("trait").items() if key in usual.labels}
        return _Renamed(usual, labels) if labels else usual


class _Renamed(Vocabulary):
    """A trait is still known by its old name, unless another has taken that."""

    def __init__(self, usual: Vocabulary, labels: Mapping[str, Words]) -> None:
        super().__init__({**usual.labels, **labels})
        self._usual = usual

    def key(self, typed: str, among: Collection[str] = ()) -> str:
        key = super().key(typed, among)
        return key if key in self.labels or key in among else self._usual.key(typed)
