"""Two definitions compared, whoever plays them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec.structs import asdict, replace

from destino.editor.bases import name_of, new_label
from destino.editor.offers import offer_of
from destino.editor.wording import label_of
from rules.definitions.checked import ONLY_SHEET
from rules.definitions.fields import Field, Section, SheetType
from rules.definitions.game import Game
from rules.definitions.parts import Named, words
from rules.overlays.hiding import hidden_on, types_of
from rules.refusals import Words
from rules.vocabulary import minus

How = Literal["added", "changed", "removed"]

HOW = {
    "added": pgettext_lazy("a part of a game", "New"),
    "changed": pgettext_lazy("a part of a game", "Changed"),
    "removed": pgettext_lazy("a part of a game", "Removed"),
}
GROUPS = {"sections": gettext_lazy("Sections"), "fields": gettext_lazy("Fields")}  # one list, to the editor
WHOLE = ("name", "summary", "notice", "words", "turns", "creation", "resets", "help")


@dataclass(frozen=True)
class PartChange:
    group: str  # the file's key for such parts
    key: str
    how: How
    name: Words
    detail: str = ""

    @property
    def how_label(self) -> Words:
        return HOW[self.how]

    @property
    def group_label(self) -> Words:
        return _group_label(self.group) if self.key else _("The rest")


def _group_label(group: str) -> Words:
    return GROUPS.get(group) or label_of(Game, group)


def part_changes(old: Game, new: Game) -> Iterator[PartChange]:
    yield from _compared("sheets", *_types(old, new))
    yield from _compared("sections", *(_sections(game, other) for game, other in ((old, new), (new, old))))
    yield from _compared("fields", _fields(old), _fields(new))
    yield from _of_built_in(old, new)
    for group in "rolls", "harm", "tables":
        yield from _compared(group, getattr(old, group), getattr(new, group))
    for group in WHOLE:
        if getattr(old, group) != getattr(new, group):
            yield PartChange(group, "", "changed", _group_label(group), _detail_of(group, old, new))


def _detail_of(group: str, old: Game, new: Game) -> str:
    if group == "name":
        return f"{words(old.name)} → {words(new.name)}"
    if group != "resets":
        return ""
    both = (*new.resets, *old.resets)
    keys = dict.fromkeys(each.field for each in both if (each in old.resets) != (each in new.resets))
    own = {each.key: each.name for each in (*_fields(old), *_fields(new))}
    names = ", ".join(str(own.get(key) or name_of(new, "field", key)) for key in keys)
    return _("What resets as time passes: %s") % names if names else _("In another order")


def _types(*games: Game) -> list[Sequence[SheetType]]:
    """A game that names none has one all the same, so that is not new when a second comes."""
    usual = [each for game in games for each in game.sheets if each.key == ONLY_SHEET.key]
    return [game.sheets or usual for game in games]


def _fields(game: Game) -> list[Field]:
    return [field for section in game.sections for field in section.fields]


def _sections(game: Game, other: Game) -> list[Section]:
    """With only the keys of the fields that both games have, so that a section changes if one has moved."""
    shared = {each.key for each in _fields(other)}
    return [
        replace(section, fields=tuple(each.key for each in section.fields if each.key in shared))
        for section in game.sections
        if not section.into  # to a reader, only its fields are new
    ]


def _of_built_in(old: Game, new: Game) -> Iterator[PartChange]:
    """On the types of sheet that both games have."""
    types = [each for each in new.sheets or [ONLY_SHEET] if each.key in types_of(old)]
    for part, key in dict.fromkeys((each.part, each.key) for each in (*new.built_in, *old.built_in)):
        on_types: dict[str, list[str]] = {}
        for sheet in types:
            for told in _done_to(part, key, sheet.key, old, new):
                on_types.setdefault(told, []).append(str(sheet.name))
        details = [
            told if len(names) == len(types) else f"{', '.join(names)}: {told}"
            for told, names in on_types.items()
        ]
        if details:
            yield PartChange(
                "built_in", f"{part}.{key}", "changed", name_of(new, part, key), " · ".join(details)
            )


def _done_to(part: str, key: str, sheet: str, old: Game, new: Game) -> Iterator[str]:
    if new_label(old, part, key, sheet) != new_label(new, part, key, sheet):
        was, now = (str(name_of(game, part, key, sheet)) for game in (old, new))
        yield _("Was “%s”") % was if was != now else _("In other languages")
    was_hidden, is_hidden = (sheet in hidden_on(game, part, key) for game in (old, new))
    if is_hidden and not was_hidden:
        yield _("No longer offered") if part == "move" else _("Hidden. Sheets keep what is written in it")
    elif was_hidden and not is_hidden:
        yield _("Shown again")


def _compared(group: str, old: Iterable[Named], new: Iterable[Named]) -> Iterator[PartChange]:
    before, after = _by_key(old), _by_key(new)
    for key, (part, *_others) in (after | {k: v for k, v in before.items() if k not in after}).items():
        if key not in before or key not in after:
            traits = ", ".join(str(each.name) for each in getattr(part, "traits", ()))
            yield PartChange(group, key, "added" if key in after else "removed", part.name, traits)
        elif before[key] != after[key]:
            yield PartChange(group, key, "changed", part.name, _what_differs(before[key], after[key]))
    if [key for key in before if key in after] != [
        key for key in after if key in before
    ] and group != "fields":
        yield PartChange(group, "", "changed", _group_label(group), _("In another order"))


def _by_key(parts: Iterable[Named]) -> dict[str, list[Named]]:
    """Two types of sheet can each have their own field with one key."""
    found: dict[str, list[Named]] = {}
    for part in parts:
        found.setdefault(part.key, []).append(part)
    return found


def _what_differs(before: list[Named], after: list[Named]) -> str:
    differences: dict[str, None] = {}
    for old, new in zip(before, after, strict=False):
        was, now = asdict(old), asdict(new)
        keys = [key for key in now if was.get(key, now[key]) != now[key]]
        if type(old) is not type(new):
            differences[f"{offer_of(old).label} → {offer_of(new).label}"] = None
        for key in keys:
            is_renamed = key == "label" and str(old.name) != str(new.name)
            told = label_of(type(new), key) + _values(was[key], now[key])
            differences[_("Was “%s”") % old.name if is_renamed else told] = None
    return " · ".join(differences)


def _values(was: object, now: object) -> str:
    return f": {minus(was)} → {minus(now)}" if type(was) is int and type(now) is int else ""
