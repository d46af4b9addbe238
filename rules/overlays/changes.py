"""The built-in parts that an overlay hides or renames."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.definitions.bases import Base
from rules.definitions.game import BuiltIn
from rules.definitions.parts import words
from rules.overlays.bases import emptied
from rules.overlays.renaming import Renaming
from rules.play import Move
from rules.sheets import Section
from rules.system import Values


class Changes:
    """Those on one type of sheet."""

    def __init__(self, changes: Iterable[BuiltIn], base: Base, sheet_type: str) -> None:
        own = [each for each in changes if not each.sheets or sheet_type in each.sheets]
        own.sort(key=lambda each: bool(each.sheets))  # so that one for this type has the last word
        self.names = Renaming({(each.part, each.key): words(each.label) for each in own if each.label}, base)
        self._hidden = {(each.part, each.key) for each in own if each.hidden}
        self.hidden_fields = self.hidden("field").union(*(base.sections[k] for k in self.hidden("section")))

    def hidden(self, part: str) -> set[str]:
        return {key for each, key in self._hidden if each == part}

    def hides(self, move: type[Move]) -> bool:
        return ("move", move.key) in self._hidden or not self.hidden_fields.isdisjoint(move.needs_fields)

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
            label=self.names.labels.get(("section", section.key), section.label),
            fields=[self.names.field(each) for each in section.fields if each not in hidden],
            hidden=[emptied(each) for each in hidden],
        )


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
