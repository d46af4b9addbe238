"""What an exchange of defined rolls asks, and of whom."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from rules import inputs
from rules.defined import options
from rules.defined.changes import SheetChanges
from rules.defined.forms import faces, form_of, why_not
from rules.defined.made import Call, Made
from rules.defined.offers import Offer
from rules.defined.outlook import odds_before, with_chance
from rules.defined.playing import Step, Then
from rules.defined.report import title_of
from rules.defined.rolls import RollRules
from rules.defined.secrecy import Reader
from rules.defined.terms import terms_of
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.parts import words
from rules.definitions.roll_names import OUTCOME, STAND, TOTAL
from rules.play import GM, Option, Prompt, Shortcut, Table
from rules.sheets import Sight


class Overruling(inputs.Number):
    """It opens with the last ruling, and can be emptied again."""

    def read(self, typed: str) -> object:
        return super().read(typed) if typed.strip() else None

    def clean(self, value: object) -> int | None:
        return None if value is None else super().clean(value)


def question(table: Table, rules: RollRules, call: Call, then: Then, cause: str) -> Prompt:
    """`cause` is what the roll before it came to."""
    made = call.made
    if made and made.missing:
        return _ask_gm(table, rules, made, then)
    key = "choose" if made else "roll"
    title = title_of(table, rules, call.who, made.target if made else call.target)
    if table[call.who].sight < Sight.OWNER:
        return Prompt(key, call.who, (), title)
    if made:
        return _offer_options(table, rules, made, then, title)
    return _call_for(table, rules, call, then, title, cause)


def amendment(rules: RollRules, made: Made, key: str, label: str, then: Then) -> Iterator[Option]:
    """What decided which dice were thrown, or how much was paid, cannot be changed."""
    names = rules.names
    bought: list[options.Priced] = [rules.roll, *(names.options[each.option] for each in made.taken)]
    fixed = names.before_dice | names.made_from(names.scope.number(each.cost) for each in bought if each.pay)
    form = [
        replace(control, default=made.known[name], folded=False)
        for name, control in rules.plain.items()
        if name not in fixed and not isinstance(names.inputs[name], kinds.Text)
    ]
    if TOTAL in names.formulas:
        total = int(made.ruled[TOTAL]) if TOTAL in made.ruled else None
        hint = _("Empty for what the dice say.")
        form.append(
            Overruling(TOTAL, _("Total"), hint=hint, low=-limits.NUMBER, high=limits.NUMBER, default=total)
        )
    if names.outcomes:
        choices = {"": _("As the dice say"), **{name: each.name for name, each in names.outcomes.items()}}
        form.append(
            inputs.Choice(OUTCOME, _("Outcome"), choices=choices, default=str(made.ruled.get(OUTCOME, "")))
        )
    if form:
        yield Option(key, label, then(Step.amend), form, minor=True)


def _call_for(table: Table, rules: RollRules, call: Call, then: Then, title: str, cause: str) -> Prompt:
    if barred := why_not(table, rules, call):
        return Prompt("roll", call.who, [Option("skip", _("Skip it"), then(Step.skip))], title, barred)
    form, odds = form_of(table, rules, call), partial(odds_before, table, rules, call)
    verb = _("Roll") if rules.roll.dice else _("Confirm")
    is_ready = all(each.folded for each in form)
    at_once = with_chance(verb, odds(inputs.defaults(form))) if is_ready else f"{verb}…"
    if form and is_ready:
        roll = Option(
            "roll", _("More…"), then(Step.begin), form, shortcuts=[Shortcut(at_once, {})], odds=odds
        )
    else:
        roll = Option("roll", at_once, then(Step.begin), form, odds=odds)
    may_skip = call.optional or table.is_gm
    skip = [Option("skip", _("Skip it"), then(Step.skip), minor=not call.optional)] if may_skip else []
    filled = rules.begin(table, call, {}, lenient=True)
    terms = " · ".join(terms_of(Reader(table, rules, filled), only=call.filled))
    detail = "\n".join(filter(None, [cause, terms, str(words(rules.roll.hint))]))
    return Prompt("roll", call.who, [roll, *skip], title, detail)


def _ask_gm(table: Table, rules: RollRules, made: Made, then: Then) -> Prompt:
    asked = [replace(rules.plain[key], folded=False) for key in made.missing]
    form = [*asked, *(faces(table, rules) if made.thrown is None else ())]
    shortcuts = _likely(asked[0]) if len(asked) == 1 else []
    option = Option(
        "set", _("Other…") if shortcuts else _("Decide…"), then(Step.give), form, shortcuts=shortcuts
    )
    detail = ", ".join(str(each.label) for each in asked)
    return Prompt("gm-inputs", GM, [option], title_of(table, rules, made.who, made.target), detail)


def _likely(control: inputs.Input) -> list[Shortcut]:
    values = [control.default]
    if isinstance(control, inputs.Choice) and len(control.choices) <= inputs.FEW_CHOICES:
        values = list(control.choices)
    elif isinstance(control, inputs.Flag):
        values = [True, False]
    return [Shortcut(control.show(value), {control.key: control.write(value)}) for value in values]


def _offer_options(table: Table, rules: RollRules, made: Made, then: Then, title: str) -> Prompt:
    open_now = options.open_after_dice(SheetChanges(table, rules.sheets), rules, made)
    outcome = rules.values(made).outcome
    keep = _("Keep: %s") % outcome.name if outcome else _("Keep the roll")
    offers = [
        Option(STAND, keep, then(Step.stand)),
        *(Offer(table, rules, made, each).as_option(then) for each in open_now),
    ]
    hints = "\n".join(f"{each.name}: {words(each.hint)}" for each in open_now if each.hint)
    return Prompt("choose", made.who, offers, title, hints)
