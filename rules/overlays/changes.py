"""The built-in parts that an overlay hides or renames."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.definitions.bases import Base
from rules.definitions.game import BuiltIn
from rules.definitions.parts import words
from rules.overlays.bases import emptied
from rules.refusals import Words
from rules.sheets import Field, Ratings, Section, State, Track
from rules.system import Values
from rules.vocabulary import Vocabulary


class Changes:
    """Those on one type of sheet."""

    def __init__(self, changes: Iterable[BuiltIn], base: Base, sheet_type: str) -> None:
        own = [each for each in changes if not each.sheets or sheet_type in each.sheets]
        own.sort(key=lambda each: bool(each.sheets))  # so that one for this type has the last word
        self._labels = {(each.part, each.key): words(each.label) for each in own if each.label}
        self._hidden = {(each.part, each.key) for each in own if each.hidden}
        self.hidden_fields = self.hidden("field").union(*(base.sections[k] for k in self.hidden("section")))
        self._vocabularies: dict[Vocabulary, Vocabulary] = {}

    def hidden(self, part: str) -> set[str]:
        return {key for each, key in self._hidden if each == part}

    def labels(self, part: str) -> dict[str, Words]:
        return {key: label for (each, key), label in self._labels.items() if each == part}

    def shown(self, stored: Values) -> Values:
        """What is hidden no longer shapes the rest of the sheet."""
        return _Without(stored, self.hidden_fields) if self.hidden_fields else stored

    def applied(self, sections: Sequence[Section]) -> list[Section]:
        return [self._section(each) for each in sections]

    def _section(self, section: Section) -> Section:
        is_hidden = ("section", section.key) in self._hidden
        hidden = [each for each in section.fields if is_hidden or each.key in self.hidden_fields]
        return replace(
            section,
            label=self._labels.get(("section", section.key), section.label),
            fields=[self.renamed(each) for each in section.fields if each not in hidden],
            hidden=[emptied(each) for each in hidden],
        )

    def renamed(self, field: Field) -> Field:
        if isinstance(field, Ratings) and self.labels("trait"):
            field = replace(field, vocabulary=self.vocabulary(field.vocabulary))
        if not (label := self._labels.get(("field", field.key))):
            return field
        match field:
            case Track():
                field = replace(field, short_label="")
            case State():
                field = replace(field, input=replace(field.input, label=label))
        return replace(field, label=label)

    def vocabulary(self, usual: Vocabulary) -> Vocabulary:
        if usual not in self._vocabularies:
            self._vocabularies[usual] = _Renamed(usual, self.labels("trait"))
        return self._vocabularies[usual]


class _Renamed(Vocabulary):
    """A trait is still known by its old name, unless another has taken that."""

    def __init__(self, usual: Vocabulary, labels: Mapping[str, Words]) -> None:
        super().__init__({**usual.labels, **labels})
        self._usual = usual

    def key(self, typed: str, among: Collection[str] = ()) -> str:
        key = super().key(typed, among)
        return key if key in self.labels or key in among else self._usual.key(typed)


class _Without(Mapping[str, Any]):
    """It reads no more of the values than it is asked for, since a layout is kept by what it has read."""

    def __init__(self, stored: Values, keys: Collection[str]) -> None:
        self.stored, self.left_out = stored, keys

    def __getitem__(self, key: str) -> Any:
        if key in self.left_out:
            raise KeyError(key)
        return self.stored[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key in self.stored if key not in self.left_out)

    def __len__(self) -> int:
        return sum(1 for _key in self)
