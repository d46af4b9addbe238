"""The names that one roll gives to formulas, and what each of them is made from."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.any_sheet import AnySheet, merged_columns
from rules.definitions.checks import all_of, at, bad_game, by_key, left_alone, made_from, one_of
from rules.definitions.rolls import FUDGE, Counter, Group, Input, Option, Pick, Roll
from rules.definitions.sheet_names import TARGET, type_of
from rules.formulas import NUMBER, DiceType, Formula, RowsType, Scope, TextType, Type
from rules.formulas.scopes import FACE
from rules.inputs import whole_number_from

TOTAL, OUTCOME, HAS_TARGET, SIDES = "total", "outcome", "has_target", "sides"
RESERVED = (TOTAL, OUTCOME, HAS_TARGET, FACE, SIDES)
OPPONENT = "opponent"  # the input that picks the target
STAND = "stand"  # the answer that takes none of the options
# A form's other controls, and what its address may hold.
NOT_FOR_INPUTS: tuple[str, ...] = (
    OPPONENT,
    "dice",
    "note",
    "hidden",
    "options",
    "outlook",
    "again",
    "aimed",
    "field",
)
NOT_FOR_INPUTS += ("elements", "matches", "dataset")  # a browser would hide these of the form itself
PAID_WITH = (kinds.Pool, kinds.Track)
PICKED_FROM = (kinds.Ratings, kinds.List, kinds.Number, kinds.Die, kinds.Derived, kinds.Pool, kinds.Track)


class RollNames:
    def __init__(self, roll: Roll, sheets: AnySheet, tables: Mapping[str, Type]) -> None:
        self.roll = roll
        self.sheets = sheets
        self.tables = tables
        self.inputs = by_key("inputs", roll.inputs, [*RESERVED, *NOT_FOR_INPUTS])
        self.options = by_key("options", roll.options, [*RESERVED, *NOT_FOR_INPUTS, STAND, *self.inputs])
        taken = [*RESERVED, *self.inputs, *self.options]
        self.groups = by_key("dice", roll.dice, taken)
        self.readings = by_key("readings", roll.readings, [*taken, *self.groups])
        self.flags = by_key("flags", roll.flags, [*taken, *self.groups, *self.readings])
        self.outcomes = by_key("outcomes", roll.outcomes)
        self.own = self._own_names()  # which hide those of the sheet
        theirs = {f"{TARGET}.{name}": each for name, each in sheets.types.items() if roll.target != "none"}
        self.scope = Scope({**tables, **sheets.types, **theirs, **self.own})
        self.faces = Scope(self.scope.names, {FACE: NUMBER, SIDES: NUMBER})
        self.formulas: dict[str, list[Formula]] = {}  # of each name that is worked out
        self.sources = self._check_formulas()
        self._check_price(roll, is_early=True)
        for option in roll.options:
            with at("options", option.key):
                self._check_option(option)

    def made_from(self, formulas: Iterable[Formula]) -> frozenset[str]:
        names = (name for formula in formulas for name in formula.reads)
        return frozenset[str]().union(*(self.sources.get(name, [name]) for name in names))

    @cached_property
    def after_dice(self) -> frozenset[str]:
        """The names whose values are not known until the dice have fallen."""
        thrown = {*self.groups, *(key for key, each in self.options.items() if each.timing == "after")}
        return frozenset(thrown).union(name for name, sources in self.sources.items() if sources & thrown)

    @cached_property
    def before_dice(self) -> frozenset[str]:
        """All that decides which dice are thrown."""
        return self.made_from(formula for key in self.groups for formula in self.formulas[key])

    def _own_names(self) -> dict[str, Type]:
        names: dict[str, Type] = dict.fromkeys([*self.options, *self.readings, *self.flags], NUMBER)
        for key, entry in self.inputs.items():
            with at("inputs", key):
                left_alone(
                    entry, on_card=False, out=False, closes=False, per_box=0, aspect=False, rolled=True
                )
                one_of("seen_by", entry.seen_by, ["sheet", "gm"])
                names |= self._names_of(entry)
        for key, group in self.groups.items():
            dice = group.count if isinstance(group.count, int) else limits.DICE
            names[key] = DiceType(max(dice, 1) * (1 + limits.EXPLOSIONS if group.explode else 1))
        if self.roll.total is not None:
            names[TOTAL] = NUMBER
        if self.outcomes:
            names[OUTCOME] = TextType(tuple(self.outcomes))
        return names | ({HAS_TARGET: NUMBER} if self.roll.target != "none" else {})

    def _names_of(self, entry: Input) -> dict[str, Type]:
        if isinstance(entry, Pick | Counter | kinds.Text):
            left_alone(entry, seen_by="sheet", set_by="player")
        if isinstance(entry, Counter):
            return {entry.key: TextType()}
        if not isinstance(entry, Pick):
            return {entry.key: type_of(entry, self.sheets.fields)}
        sources = [key for key, field in self.sheets.fields.items() if isinstance(field, PICKED_FROM)]
        all_of("among", entry.among or [""], sources)
        columns: dict[str, Type] = {}
        for key in entry.among:
            if isinstance(rows := self.sheets.types[key], RowsType):
                columns = merged_columns(columns, rows.columns, "among")
        columns["key"] = TextType()
        return {entry.key: NUMBER} | {f"{entry.key}.{column}": each for column, each in columns.items()}

    def _check_formulas(self) -> dict[str, frozenset[str]]:
        places: dict[str, str] = {}

        def check(name: str, place: str, scope: Scope, source: str | int, *, is_test: bool = False) -> None:
            with at(place):
                formula = scope.test(source) if is_test else scope.number(source)
            self.formulas.setdefault(name, []).append(formula)
            places.setdefault(name, place)

        for key, group in self.groups.items():
            for part in ("count", "sides", "keep_highest", "keep_lowest"):
                if (part, source := getattr(group, part)) != ("sides", FUDGE):
                    check(key, f"dice.{key}.{part}", self.scope, source)
            check(key, f"dice.{key}.reroll", self.faces, group.reroll, is_test=True)
            check(key, f"dice.{key}.explode", self.faces, explode_test(group), is_test=True)
        for key, reading in self.readings.items():
            check(key, f"readings.{key}.formula", self.scope, reading.formula)
        for key, flag in self.flags.items():
            check(key, f"flags.{key}.when", self.scope, flag.when, is_test=True)
        for key, outcome in self.outcomes.items():
            check(OUTCOME, f"outcomes.{key}.when", self.scope, outcome.when, is_test=True)
        if self.roll.total is not None:
            check(TOTAL, TOTAL, self.scope, self.roll.total)
        needs = {
            name: {read for each in found for read in each.reads} for name, found in self.formulas.items()
        }
        self.sources = made_from(needs, places)
        for key, group in self.groups.items():
            count, *others = self.formulas[key]
            self._check_known_before([count], f"dice.{key}", adds_later=True)
            self._check_known_before(others, f"dice.{key}")
            _check_size(group)
        return self.sources

    def _check_option(self, option: Option) -> None:
        self._check_price(option, is_early=option.timing == "before")
        all_of("dice", option.dice, self.groups)
        with at("reroll"):
            self.faces.test(option.reroll)
        if option.timing == "before":
            left_alone(option, reroll=False, invokes=False)
        if option.reroll is False:
            left_alone(option, dice=(), choose=0, keep="new")
        if self.roll.total is None:
            left_alone(option, keep="new")

    def _check_price(self, part: Roll | Option, *, is_early: bool) -> None:
        with at("when"):
            when = self.scope.test(part.when)
        with at("cost"):
            cost = self.scope.number(part.cost)
        if part.pay:
            one_of(
                "pay", part.pay, [k for k, each in self.sheets.fields.items() if isinstance(each, PAID_WITH)]
            )
        for place, formula in [("when", when), ("cost", cost)] if is_early else []:
            self._check_known_before([formula], place)
            for key in self.made_from([formula]) & self.inputs.keys():
                if "gm" in (self.inputs[key].seen_by, self.inputs[key].set_by):
                    raise bad_game(_("“%s” is not known until the GM has answered.") % key, place)

    def _check_known_before(
        self, formulas: Iterable[Formula], place: str, *, adds_later: bool = False
    ) -> None:
        """A count can read an option that is taken later, and so adds dice."""
        if late := sorted(self.made_from(formulas) & ({*self.groups} if adds_later else self.after_dice)):
            raise bad_game(_("“%s” is not known until the dice have fallen.") % late[0], place)


def explode_test(group: Group) -> str | bool:
    return f"{FACE} = {SIDES}" if group.explode is True else group.explode


def _check_size(group: Group) -> None:
    for part, most in ("count", limits.DICE), ("sides", limits.SIDES):
        if isinstance(number := getattr(group, part), int) and not 0 < number <= most:
            raise bad_game(whole_number_from(1, most), f"dice.{group.key}.{part}")
