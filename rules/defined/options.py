"""Whether a roll, or one of its options, is open, and what it costs."""

from django.utils.translation import gettext as _

from rules.defined.changes import SheetChanges
from rules.defined.effects import ROLL_TERM
from rules.defined.made import Made, Taken
from rules.defined.rolls import RollRules
from rules.definitions.parts import words
from rules.definitions.rolls import Option, Roll
from rules.play import Actor, Aspect, Table
from rules.refusals import Refused

Priced = Roll | Option


def cost_of(rules: RollRules, made: Made, part: Priced) -> int:
    return max(rules.values(made).number(part.cost), 0) if part.pay else 0


def can_pay(changes: SheetChanges, who: str, part: Priced, cost: int) -> bool:
    spot = changes.spot(who, part.pay) if cost else None
    return not cost or (spot is not None and spot.room >= cost)


def too_dear(rules: RollRules, part: Priced) -> str:
    named = {"name": part.name, "pool": rules.vocabulary.label(part.pay)}
    return _("“%(name)s” costs more than is left of “%(pool)s”.") % named


def not_possible(part: Priced) -> str:
    own_words = words(part.why_not) if isinstance(part, Roll) else ""
    return str(own_words or _("“%s” is not possible as things stand.") % part.name)


def buy(changes: SheetChanges, rules: RollRules, made: Made, part: Priced, times: int = 1) -> int:
    """Gives what it cost. Its `when` reads the options that were taken before it."""
    cost, field = cost_of(rules, made, part) * times, part.key if isinstance(part, Option) else ""
    if not rules.values(made).holds(part.when):
        raise Refused(not_possible(part), code="not_offered", field=field)
    if not can_pay(changes, made.who, part, cost):
        raise Refused(too_dear(rules, part), code="pool_too_low", field=field)
    _pay(changes, rules, made, part, cost)
    return cost


def take(changes: SheetChanges, rules: RollRules, made: Made, option: Option, times: int) -> None:
    made.taken.append(Taken(option.key, buy(changes, rules, made, option, times), times))


def times_left(made: Made, option: Option) -> int:
    return option.times - made.times_taken.get(option.key, 0)


def pay_again(changes: SheetChanges, rules: RollRules, made: Made) -> None:
    """Once all that the roll did has been taken back."""
    for taken in made.taken:
        _pay(changes, rules, made, rules.names.options[taken.option], taken.cost)
    _pay(changes, rules, made, rules.roll, made.cost)


def _pay(changes: SheetChanges, rules: RollRules, made: Made, part: Priced, cost: int) -> None:
    if cost and (spot := changes.spot(made.who, part.pay)):
        changes.take(spot, cost, ROLL_TERM + rules.roll.key)


def open_after_dice(changes: SheetChanges, rules: RollRules, made: Made) -> list[Option]:
    values = rules.values(made)
    return [
        option
        for option in rules.roll.options
        if option.timing == "after" and times_left(made, option) and values.holds(option.when)
        if can_pay(changes, made.who, option, cost_of(rules, made, option))
        if not option.invokes or invokable(changes.table, rules, made)
    ]


def invokable(table: Table, rules: RollRules, made: Made) -> list[Aspect]:
    return rules.invokes.usable(table, table[made.who], made.invokes) if rules.invokes else []


def with_cost(rules: RollRules, payer: Actor, part: Priced, cost: int | None) -> str:
    """Its name, and what it takes. A `cost` that is not known yet is left out, and so is a secret field."""
    sheet = rules.sheets.of(payer)
    if cost == 0 or part.pay not in sheet.rules.names.fields or sheet.sight(part.pay) > payer.sight:
        return str(part.name)
    paid_with = sheet.rules.label(part.pay)
    return f"{part.name} ({paid_with})" if cost is None else f"{part.name} ({paid_with}: {cost})"
