"""A defined game's types of sheet: which one a character has, and how it is laid out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from django.utils.functional import cached_property, lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from rules.defined.blanks import blank_fields
from rules.defined.creation import tally
from rules.defined.fields import DefinedList
from rules.defined.values import SheetRules, SheetValues
from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.game import BLANK
from rules.definitions.rolls import Pick
from rules.formulas import Formula
from rules.formulas.explaining import explained
from rules.inputs import Choice
from rules.play import Actor
from rules.refusals import Words
from rules.sheets import Field, Pool, Section, Sheet, Sight, Track
from rules.sheets.states import SHEET_TYPE, TypeOfSheet

Stored = Mapping[str, Any]


class SheetTypes:
    def __init__(self, game: CheckedGame, built_in: Mapping[str, Field] | None = None) -> None:
        """`built_in` has a blank field for each of those that the game's base lets formulas read."""
        self.game = game
        self.rules = {
            key: SheetRules(
                names, {**(built_in or {}), **blank_fields(names, self._clicked(key))}, game.tables
            )
            for key, names in game.sheets.items()
        }
        self.pickers = {npc: self._picker("npc" if npc else "pc") for npc in (False, True)}

    def values(self, stored: Stored, *, npc: bool, today: Sheet | None = None) -> SheetValues:
        return SheetValues(self.rules[self.type_of(stored, npc=npc)], stored, today)

    def type_of(self, stored: Stored, *, npc: bool) -> str:
        return str(self.pickers[npc].load(stored.get(SHEET_TYPE)))

    def of(self, actor: Actor) -> SheetValues:
        return self.values(actor.sheet.stored, npc=actor.is_npc, today=actor.sheet)

    def sections(self, stored: Stored, *, npc: bool, built_in: Sheet | None = None) -> list[Section]:
        values, picker = self.values(stored, npc=npc, today=built_in), self.pickers[npc]
        causes = _causes_of_alerts(values)
        sections = [
            Section(
                section_key(each),
                each.name,
                [self._shown(values, field, causes, npc=npc) for field in each.fields],
                aside=each.column == "side",
            )
            for each in values.rules.names.sections
        ]
        if len(self.choice(npc=npc).choices) > 1:
            sections.append(Section("type", "", [picker], aside=True, on_paper=False))
        return sections

    def choice(self, *, npc: bool) -> Choice:
        choice = self.pickers[npc].input
        assert isinstance(choice, Choice)
        return choice

    @cached_property
    def depended_on(self) -> frozenset[str]:
        """The keys of the fields that a formula reads, or that an option is paid from."""
        rolls = self.game.rolls.values()
        formulas = [each for names in self.game.sheets.values() for each in names.formulas.values()]
        formulas += [each for names in rolls for each in names.scope.formulas.values()]
        read = {part for each in formulas for name in each.reads for part in name.split(".")}
        return frozenset(read | {option.pay for names in rolls for option in names.roll.options})

    def _shown(self, values: SheetValues, spec: kinds.Field, causes: set[str], *, npc: bool) -> Field:
        field, names = values.field(spec.key), values.rules.names
        if names.base.key != BLANK and _holds_nothing(field):
            field = replace(field, on_card=False)
        if spec.key in causes:
            field = replace(field, on_card=True)
        if isinstance(spec, kinds.List) and isinstance(field, DefinedList) and spec.samples:
            first = field.columns[0].key
            samples = {row.pop(first): row for row in names.samples(spec, get_language() or "en")}
            field = replace(field, samples=samples, sample_groups=[(field.label, list(samples))])
        if not npc and (spent := tally(self.game, values, spec.key)):
            field = replace(field, tally=spent)
        if isinstance(spec, kinds.List | kinds.Ratings):
            return field
        formula = names.formulas.get(spec.key)
        return replace(field, why=_why(formula, values)) if formula and formula.reads else field

    def _picker(self, side: str) -> TypeOfSheet:
        """A person comes before a ship, and a type that is made for this side before one that serves both."""
        types = [each.sheet for each in self.game.sheets.values() if each.sheet.used_for in (side, "both")]
        types.sort(key=lambda each: (each.shared, each.used_for != side))
        choices = {each.key: each.name for each in types}
        choice = Choice(SHEET_TYPE, _("Type of sheet"), choices=choices, default=next(iter(choices)))
        shared = [each.key for each in types if each.shared]
        is_harmless = not shared and self._guard_alike(choices)
        return TypeOfSheet.of(
            choice, types=choices, shared=shared, set_by=Sight.OWNER if is_harmless else Sight.GM
        )

    def _guard_alike(self, types: Iterable[str]) -> bool:
        """Otherwise a player could change type to read, or to set, what is the GM's."""
        fields = [each for key in types for each in self.rules[key].blanks.values() if each.kind != "derived"]
        guards = {(each.key, each.sight == Sight.GM, each.set_by) for each in fields}
        return len(guards) == len({each.key for each in fields})

    def _clicked(self, sheet: str) -> dict[str, str]:
        """For each field, the first roll that starts by picking from it."""
        moves: dict[str, str] = {}
        for roll in self.game.game.rolls:
            pick = next((each for each in roll.inputs if isinstance(each, Pick)), None)
            if pick and roll.listed and (not roll.sheets or sheet in roll.sheets):
                moves = dict.fromkeys(pick.among, roll.key) | moves
        return moves


def section_key(section: kinds.Section) -> str:
    """A page uses it as a class, beside its own."""
    return f"section-{section.key}"


def _holds_nothing(field: Field) -> bool:
    """What an overlay adds is often for a few characters, and has no size on the others' sheets."""
    if isinstance(field, Pool):
        return field.maximum == field.floor == 0
    return isinstance(field, Track) and not field.boxes


def _causes_of_alerts(values: SheetValues) -> set[str]:
    """While an alert is on the card, so are the single values that it reads."""
    names = values.rules.names
    alerts = (
        key
        for key, each in names.added.items()
        if isinstance(each, kinds.Derived) and each.style == "alert" and each.on_card and values[key]
    )
    read = {key for alert in alerts for key in names.fields_read(names.formulas[alert])}
    return {key for key in read if not isinstance(names.fields[key], kinds.List | kinds.Ratings)}


def _why(formula: Formula, values: SheetValues) -> Words:
    """Put into words only if it is shown: that costs more than all the rest of a layout."""
    known = {name: values[name] for name in formula.reads}  # now, since a layout is kept by what it has read
    return lazy(cache(partial(explained, formula, known, values.rules.label, values.rules.show)), str)()
