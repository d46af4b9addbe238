"""Whether each effect names things that exist, and gives them values that they can hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions.any_sheet import AnySheet
from rules.definitions.checks import at, bad_game, numbered, one_of
from rules.definitions.effects import (
    Adjust,
    Effect,
    Effects,
    FollowUp,
    Harm,
    Hurt,
    OnCharacter,
    Set,
    TickCounter,
)
from rules.definitions.roll_names import RollNames
from rules.definitions.rolls import Counter, Pick
from rules.formulas import NUMBER, Scope, TextType, Type
from rules.formulas.scopes import no_such_choice

NUMBERS = (kinds.Pool, kinds.Track, kinds.Number, kinds.Wounds, kinds.Die)
OTHER_VALUES = (kinds.Tick, kinds.Choice, kinds.Text)


def adjustable(sheets: AnySheet) -> dict[str, Type]:
    fields = [key for key, each in sheets.fields.items() if isinstance(each, NUMBERS)]
    return dict.fromkeys([*fields, *sorted(sheets.traits)], NUMBER)


def settable(sheets: AnySheet) -> dict[str, Type]:
    others = {key: sheets.types[key] for key, each in sheets.fields.items() if isinstance(each, OTHER_VALUES)}
    return adjustable(sheets) | others


def check_value(scope: Scope, source: str | int, wanted: Type) -> None:
    if not isinstance(wanted, TextType):
        scope.number(source)
    elif not isinstance(given := scope.value(source).type, TextType):
        raise bad_game(_("A word in quotes is needed here, but this is a number."))
    elif wanted.choices and (others := [each for each in given.choices if each not in wanted.choices]):
        no_such_choice(others, wanted.choices)


def check_mark(sheets: AnySheet, key: str, mark: str) -> None:
    if mark:
        wounds = sheets.fields.get(key)
        one_of("mark", mark, [each.key for each in wounds.marks] if isinstance(wounds, kinds.Wounds) else [])


@dataclass
class EffectChecks:
    """For the effects of one roll, or of one chain of harm."""

    scope: Scope
    sheets: AnySheet
    rolls: Mapping[str, RollNames]
    harm: Mapping[str, Harm] = field(default_factory=dict)  # none, within harm itself
    of_roll: RollNames | None = None

    def check(self, effects: Effects) -> None:
        for position, effect in numbered(effects):
            with at("effects", position):
                self._check(effect)

    def _check(self, effect: Effect) -> None:
        with at("when"):
            self.scope.test(effect.when)
        has_target = self.of_roll and self.of_roll.roll.target != "none"
        if isinstance(effect, OnCharacter) and effect.on == "target" and not has_target:
            raise bad_game(_("There is no target here. Only a roll that has a target can reach one."), "on")
        match effect:
            case Adjust():
                self._field(effect, adjustable(self.sheets))
                check_mark(self.sheets, effect.field, effect.mark)
                self._value("by", effect.by, NUMBER)
            case Set():
                self._value("to", effect.to, self._field(effect, settable(self.sheets)))
            case Hurt():
                one_of("harm", effect.harm, self.harm)
                self._value("amount", effect.amount, NUMBER)
            case FollowUp():
                self._follow_up(effect)
            case TickCounter():
                self._value("by", effect.by, NUMBER)

    def _field(self, effect: Adjust | Set, of_sheet: Mapping[str, Type]) -> Type:
        """A field, a trait, what an input picked, or a cell of the row that it picked."""
        known = dict(of_sheet)
        if self.of_roll and effect.on == "self":
            picks = {key for key, each in self.of_roll.inputs.items() if isinstance(each, Pick)}
            for name, of_type in self.of_roll.own.items():
                pick, _dot, column = name.partition(".")
                is_stored = pick in picks and column not in ("key", "worth", "value")
                if is_stored and (isinstance(effect, Set) or of_type == NUMBER):
                    known[name] = of_type
        one_of("field", effect.field, known)
        return known[effect.field]

    def _follow_up(self, effect: FollowUp) -> None:
        one_of("roll", effect.roll, self.rolls)
        roll = self.rolls[effect.roll]
        if roll.roll.target == "required" and not (self.of_roll and self.of_roll.roll.target != "none"):
            raise bad_game(_("That roll needs a target, and there is none here."), "roll")
        for key, source in effect.inputs.items():
            one_of(
                "inputs", key, [name for name, each in roll.inputs.items() if not isinstance(each, Counter)]
            )
            # What is picked is named by its key.
            self._value(
                f"inputs.{key}", source, TextType() if isinstance(roll.inputs[key], Pick) else roll.own[key]
            )

    def _value(self, place: str, source: str | int, wanted: Type) -> None:
        with at(place):
            check_value(self.scope, source, wanted)
