"""Whether a roll's option is open, and what it costs."""

from django.utils.translation import gettext as _

from rules.defined.changes import SheetChanges
from rules.defined.effects import ROLL_TERM
from rules.defined.made import Made, Taken
from rules.defined.rolls import RollRules
from rules.definitions.rolls import Option
from rules.refusals import Refused


def price(rules: RollRules, made: Made, option: Option) -> Taken:
    return Taken(option.key, max(rules.values(made).number(option.cost), 0) if option.pay else 0)


def can_pay(changes: SheetChanges, who: str, option: Option, cost: int) -> bool:
    spot = changes.spot(who, option.pay) if cost else None
    return not cost or (spot is not None and spot.room >= cost)


def pay(changes: SheetChanges, rules: RollRules, made: Made, taken: Taken) -> None:
    if taken.cost and (spot := changes.spot(made.who, rules.names.options[taken.option].pay)):
        changes.take(spot, taken.cost, ROLL_TERM + rules.roll.key)


def take(changes: SheetChanges, rules: RollRules, made: Made, option: Option) -> None:
    """Its `when` reads the options that were taken before it."""
    taken = price(rules, made, option)
    if not rules.values(made).holds(option.when):
        raise Refused(
            _("“%s” is not possible on this roll.") % option.name, code="not_offered", field=option.key
        )
    if not can_pay(changes, made.who, option, taken.cost):
        sentence = _("There is not enough left to pay for “%s”.") % option.name
        raise Refused(sentence, code="pool_too_low", field=option.key)
    made.taken.append(taken)
    pay(changes, rules, made, taken)


def open_after_dice(changes: SheetChanges, rules: RollRules, made: Made) -> list[Option]:
    values, taken = rules.values(made), {each.option for each in made.taken}
    return [
        option
        for option in rules.roll.options
        if option.timing == "after" and option.key not in taken and values.holds(option.when)
        if can_pay(changes, made.who, option, price(rules, made, option).cost)
    ]


def with_cost(rules: RollRules, made: Made, option: Option, cost: int | None) -> str:
    """Its name, and what it takes. A `cost` that is not known yet is left out."""
    sheet = rules.sheets.rules[made.sheets[made.who]]
    if cost == 0 or option.pay not in sheet.names.fields:
        return str(option.name)
    paid_with = sheet.label(option.pay)
    return f"{option.name} ({paid_with})" if cost is None else f"{option.name} ({paid_with}: {cost})"
