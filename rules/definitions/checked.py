"""A definition that holds together, with every formula ready. Any other is refused, with the place."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.any_sheet import AnySheet
from rules.definitions.bases import Base, check_base, check_built_in
from rules.definitions.checks import (
    all_of,
    at,
    bad_game,
    by_key,
    check_work,
    left_alone,
    numbered,
    one_of,
)
from rules.definitions.effect_checks import EffectChecks, adjustable, check_mark, check_value, settable
from rules.definitions.effects import Effect, Harm, Hurt
from rules.definitions.game import Array, Budget, Game, Limit, Range, Required, Reset
from rules.definitions.roll_names import RollNames
from rules.definitions.rolls import Option, Outcome, Roll
from rules.definitions.sheet_names import SheetNames
from rules.formulas import NUMBER, RowsType, Scope, TableType, TextType
from rules.sheets import Sight

ONLY_SHEET = kinds.SheetType("character")  # of a game that names none
AMOUNT, TAKEN, LEFT = "amount", "taken", "left"  # what the formulas of harm know of it
_AMOUNT = {"en": "Amount", "pt": "Quantidade", "ru": "Сколько"}


class CheckedGame:
    def __init__(self, game: Game, base: Base | None = None) -> None:
        self.game, self.base = game, base or Base()
        check_base(game, self.base)
        if not any(game.name.values() if isinstance(game.name, dict) else [game.name]):
            raise bad_game(_("This cannot be empty."), "name")
        self.tables = by_key("tables", game.tables, [*self.base.keys("field"), *self.base.keys("trait")])
        self._table_types = {key: TableType(len(each.rows)) for key, each in self.tables.items()}
        self.sheets = self._sheets()
        check_built_in(game, self.base, self.sheets)
        self.any_sheet = AnySheet(self.sheets.values())
        self.scope = Scope({**self._table_types, **self.any_sheet.types})  # for time, and for turns
        rolls = by_key("rolls", game.rolls, self.base.keys("move"))
        self.harm = by_key("harm", game.harm, [*rolls, *self.base.keys("move")])
        self.harm_scope = Scope({**self.scope.names, AMOUNT: NUMBER, TAKEN: NUMBER, LEFT: NUMBER})
        self.rolls: dict[str, RollNames] = {}
        for key, roll in (rolls | {k: _by_hand(each) for k, each in self.harm.items()}).items():
            with at("rolls", key):
                all_of("sheets", roll.sheets, self.sheets)
                self.rolls[key] = RollNames(roll, self.any_sheet, self._table_types)
        self._harm_work: dict[str, int] = {}
        for key, harm in self.harm.items():
            with at("harm", key):
                self._check_harm(harm)
        for key, names in self.rolls.items():
            with at("harm" if key in self.harm else "rolls", key):
                self._check_roll(names)
        self._check_the_rest()

    def sheets_with(self, limit: Limit) -> list[SheetNames]:
        named = (each for key, each in self.sheets.items() if not limit.sheets or key in limit.sheets)
        return [each for each in named if limit.field in each.fields and each.sheet.used_for != "npc"]

    def _sheets(self) -> dict[str, SheetNames]:
        types = by_key("sheets", self.game.sheets or [ONLY_SHEET])
        for side in "pc", "npc":
            if all(each.shared or each.used_for not in (side, "both") for each in types.values()):
                raise bad_game(_("Player characters need a type of sheet, and so do NPCs."), "sheets")
        for key, section in by_key("sections", self.game.sections).items():
            all_of(f"sections.{key}.sheets", section.sheets, types)
        _check_size([field for each in self.game.sections for field in each.fields])
        return {
            key: SheetNames(each, self.game.sections, self._table_types, self.base)
            for key, each in types.items()
        }

    def _check_roll(self, names: RollNames) -> None:
        roll, effects = names.roll, EffectChecks(names.scope, self.any_sheet, self.rolls, self.harm, names)
        effects.check(roll.effects)
        for place, outcomes in ("outcomes", roll.outcomes), ("flags", roll.flags):
            for outcome in outcomes:
                with at(place, outcome.key):
                    effects.check(outcome.effects)
                    if outcome.quote:
                        with at("quote"):
                            check_value(names.scope, outcome.quote, TextType())
        for option in roll.options:
            with at("options", option.key):
                effects.check(option.effects)
                if not self.base.has_invokes:
                    left_alone(option, invokes=False)
        of_harm = _most_effects(
            roll, lambda each: self._harm_work[each.harm] if isinstance(each, Hurt) else 0
        )
        check_work(names.scope.work + names.faces.work * limits.SIDES + of_harm)
        if _most_effects(roll, self._changes) > limits.EFFECTS:
            sentence = _("One roll can have %d effects at most, with those of the harm that it deals.")
            raise bad_game(sentence % limits.EFFECTS, "effects")

    def _changes(self, effect: Effect) -> int:
        if not isinstance(effect, Hurt):
            return 1
        harm = self.harm[effect.harm]
        return len(harm.effects) + sum(1 + len(step.effects) for step in harm.steps)

    def _check_harm(self, harm: Harm) -> None:
        effects, work_before = EffectChecks(self.harm_scope, self.any_sheet, self.rolls), self.harm_scope.work
        with at("armour"):
            self.harm_scope.number(harm.armour)
        for position, step in numbered(harm.steps):
            with at("steps", position):
                one_of("field", step.field, adjustable(self.any_sheet))
                check_mark(self.any_sheet, step.field, step.mark)
                effects.check(step.effects)
        effects.check(harm.effects)
        self._harm_work[harm.key] = self.harm_scope.work - work_before
        check_work(self._harm_work[harm.key])

    def _check_the_rest(self) -> None:
        for position, limit in numbered(self.game.creation):
            with at("creation", position):
                self._check_limit(limit)
        for position, reset in numbered(self.game.resets):
            with at("resets", position):
                self._check_reset(reset)
        with at("turns.initiative"):
            self.scope.number(self.game.turns.initiative)
        check_work(self.scope.work, "resets")

    def _check_limit(self, limit: Limit) -> None:
        all_of("sheets", limit.sheets, self.sheets)
        of_players = [each for each in self.sheets.values() if each.sheet.used_for != "npc"]
        named = [each for each in of_players if not limit.sheets or each.sheet.key in limit.sheets]
        one_of("field", limit.field, dict.fromkeys(key for each in named for key in each.fields))
        for sheet in self.sheets_with(limit):
            read = {limit.field}
            for place, source in _formulas_of(limit, sheet):
                with at(place):
                    formula = sheet.scope.test(source) if place == "when" else sheet.scope.number(source)
                read |= sheet.fields_read(formula)
            if any(sheet.sight(key) == Sight.GM for key in read):
                raise bad_game(_("A player reads this limit, so it cannot use what only the GM sees."))
            check_work(sheet.scope.work)

    def _check_reset(self, reset: Reset) -> None:
        known = settable(self.any_sheet) if reset.by is None else adjustable(self.any_sheet)
        slots = {k: NUMBER for k, each in self.any_sheet.fields.items() if isinstance(each, kinds.Slots)}
        one_of("field", reset.field, known | slots if reset.by is None and reset.to is None else known)
        with at("when"):
            self.scope.test(reset.when)
        if reset.by is not None:
            left_alone(reset, to=None)
            with at("by"):
                self.scope.number(reset.by)
        elif reset.to is not None:
            with at("to"):
                check_value(self.scope, reset.to, known[reset.field])


def _check_size(fields: list[kinds.Field]) -> None:
    if len(fields) > limits.FIELDS:
        raise bad_game(_("A game can have %d fields at most.") % limits.FIELDS, "sections")
    if sum(len(each.traits) for each in fields if isinstance(each, kinds.Ratings)) > limits.TRAITS:
        raise bad_game(_("A game can have %d traits at most.") % limits.TRAITS, "sections")
    if sum(len(each.samples) for each in fields if isinstance(each, kinds.List)) > limits.SAMPLES:
        raise bad_game(_("A game can have %d ready-made rows at most.") % limits.SAMPLES, "sections")


def spent_on(budget: Budget, sheet: SheetNames) -> str | int:
    if budget.spent is not None:
        return budget.spent
    return f"sum({budget.field})" if isinstance(sheet.types[budget.field], RowsType) else budget.field


def _formulas_of(limit: Limit, sheet: SheetNames) -> Iterable[tuple[str, str | int]]:
    field, of_type = sheet.fields[limit.field], sheet.types[limit.field]
    match limit:
        case Budget():
            return [("points", limit.points), ("spent", spent_on(limit, sheet))]
        case Array():
            one_of(
                "field", field.key, [k for k, each in sheet.fields.items() if isinstance(each, kinds.Ratings)]
            )
        case Range():
            if isinstance(field, kinds.List) and isinstance(of_type, RowsType):
                one_of(
                    "column", limit.column, [key for key, each in of_type.columns.items() if each == NUMBER]
                )
            else:
                left_alone(limit, column="")
            only_numbers = [] if isinstance(field, kinds.List | kinds.Ratings) else [("field", field.key)]
            return [("low", limit.low), ("high", limit.high), *only_numbers]
        case Required() if limit.when is not None:
            return [("when", limit.when)]
    return []


def _most_effects(roll: Roll, cost: Callable[[Effect], int]) -> int:
    """With every option and flag, and its worst outcome."""
    others: list[Roll | Option | Outcome] = [roll, *roll.options, *roll.flags]
    of_outcome = max((sum(map(cost, each.effects)) for each in roll.outcomes), default=0)
    return of_outcome + sum(cost(effect) for each in others for effect in each.effects)


def _by_hand(harm: Harm) -> Roll:
    """Any chain of harm is also a move, for what the story does to a character."""
    amount = kinds.Number(AMOUNT, _AMOUNT, low=1, high=1000, start=1)
    return Roll(harm.key, harm.label, inputs=(amount,), effects=(Hurt(harm.key, AMOUNT),))
