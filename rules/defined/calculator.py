"""A defined roll resolved by itself. All that it would read from a sheet is an input, with no nesting."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rules import inputs
from rules.calculator import FACES, Rule, Values
from rules.defined.again import Again
from rules.defined.made import Made, Taken
from rules.defined.odds import odds_of
from rules.defined.options import not_possible
from rules.defined.rolls import RollRules
from rules.defined.values import blank
from rules.definitions import limits
from rules.definitions.controls import option_input
from rules.definitions.roll_names import OUTCOME, TOTAL
from rules.definitions.rolls import Pick
from rules.definitions.sheet_names import TARGET
from rules.dice import Dice
from rules.formulas import RowsType, TextType
from rules.refusals import Invalid, Refused


def rule_for(rules: RollRules) -> Rule:
    names, start = rules.names, _as_they_start(rules)
    form = list(rules.plain.values())
    for name, value in start.items():
        entry = names.inputs.get(name)
        label, of_type = entry.name if entry else name, names.scope.names[name]
        number = partial(inputs.Number, name, label, low=-limits.NUMBER, high=limits.NUMBER)
        if isinstance(entry, Pick) and not entry.optional and name in rules.deciding:
            form.append(number(required=True))
        elif isinstance(of_type, TextType):
            form.append(inputs.Text(name, label, default=value))
        elif not isinstance(of_type, RowsType):
            form.append(number(default=int(value)))
    form += [option_input(each, each.name) for each in rules.roll.options]
    return Rule(rules.roll.key, [*form, FACES], partial(_resolve, rules, start))


def _as_they_start(rules: RollRules) -> dict[str, Any]:
    """What decides the roll and is not one of its plain inputs, as a new player character has it."""
    names, sheet = rules.names, rules.sheets.values({}, npc=False)
    picks = [key for key, each in names.inputs.items() if isinstance(each, Pick)]
    worked_out = {*names.formulas, *rules.plain, *names.options, *rules.game.tables}
    deciding = rules.deciding | names.made_from([names.scope.test(rules.roll.when)])
    read = [name for name in rules.reads if name in deciding and name not in worked_out]
    return {
        name: sheet.get(name.removeprefix(f"{TARGET}."), names.scope.names[name])
        if name in rules.of_sheets
        else blank(names.scope.names[name])
        for name in [*picks, *read]
    }


def _resolve(rules: RollRules, start: Values, given: Values, options: Values, source: Dice) -> dict[str, Any]:
    names, dice = rules.names, _Noted(source)
    chosen = [each for each in rules.roll.options if given[each.key]]
    made = Made("", "", 0, known={**start, **given})
    made.taken = [Taken(each.key, 0, int(given[each.key])) for each in chosen if each.timing == "before"]
    if not rules.values(made).holds(rules.roll.when):
        raise Invalid(not_possible(rules.roll), code="not_offered")
    try:
        for key in names.groups:
            rules.values(made).handful(key)
    except Refused as too_many:  # here it follows from the request alone
        raise Invalid(str(too_many), code=too_many.code) from too_many
    wanted = [OUTCOME] if names.outcomes else [TOTAL] if TOTAL in names.formulas else []
    odds = odds_of(rules.values(made), wanted) if wanted else None
    made.thrown = rules.values(made).throw(dice)
    for option in (each for each in chosen if each.timing == "after" for _time in range(given[each.key])):
        made.taken.append(Taken(option.key, 0))
        if (again := Again(rules, made, option)).throws:
            made.thrown, _set_aside = again.throw(again.usual, dice)
    values = rules.values(made)
    return {
        "outcome": values.outcome.key if values.outcome else None,
        "flags": [flag.key for flag in values.flags],
        "dice": dice.faces,
        **({} if values.total is None else {"total": values.total}),
        "readings": {each.key: values[each.key] for each in rules.roll.readings if each.label},
        "odds": {each.key: float(each.chance) for each in odds.outcomes}
        if odds and not odds.why_none
        else None,
    }


@dataclass
class _Noted:
    source: Dice
    faces: list[int] = field(default_factory=list)

    def roll(self, faces: range) -> int:
        self.faces.append(self.source.roll(faces))
        return self.faces[-1]
