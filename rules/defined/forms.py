"""What a roll asks before its dice, of whoever makes it and of the GM."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules import inputs
from rules.defined.changes import SheetChanges
from rules.defined.made import Call, Made
from rules.defined.options import can_pay, cost_of, not_possible, too_dear, with_cost
from rules.defined.picks import candidates, how_written
from rules.defined.rolls import RollRules
from rules.defined.secrecy import Reader
from rules.definitions import fields as kinds
from rules.definitions.controls import DieSize, option_input
from rules.definitions.effects import FollowUp, Hurt
from rules.definitions.parts import words
from rules.definitions.roll_names import HAS_TARGET, OPPONENT
from rules.definitions.rolls import FUDGE, Counter, Pick
from rules.definitions.sheet_names import TARGET
from rules.play import Actor, Table
from rules.play.lending import lending_input
from rules.play.picks import FUDGE_SIGNS, faces_input, pick_character
from rules.play.prompts import Given
from rules.vocabulary import minus


def form_of(table: Table, rules: RollRules, call: Call) -> list[inputs.Input]:
    """What is picked comes first, since a click on a sheet fills in the first input."""
    actor, asked = table[call.who], [each for each in rules.roll.inputs if each.key not in call.filled]
    picks = [each for each in asked if isinstance(each, Pick)]
    form: list[inputs.Input] = [control for each in picks for control in _pick(rules, each, actor)]
    if (lending := lending_input(table, actor)) and rules.raised_by_loan(rules.sheets.of(actor)):
        form += lending
    for entry in asked:
        if isinstance(entry, Counter):
            form += _counter(table, entry)
        elif not isinstance(entry, Pick) and (table.is_gm or entry.set_by == "player"):
            form.append(rules.plain[entry.key] if table.is_gm else _for_a_player(rules, entry))
    form += _options(table, rules, call)
    if table.is_gm or not any(rules.names.inputs[key].set_by == "gm" for key in _shape_dice(rules, call)):
        form += faces(table, rules)
    return form + _target(table, rules, actor) if not call.target else form


def faces(table: Table, rules: RollRules) -> list[inputs.Input]:
    groups = rules.roll.dice
    order = ", ".join(str(each.name) for each in groups)
    hint = _("In this order: %s.") % order if len(groups) > 1 else ""
    signs = FUDGE_SIGNS if any(each.sides == FUDGE for each in groups) else {}
    return faces_input(table, signs=signs, hint=hint) if groups else []


def targets(table: Table, actor: Actor) -> list[Actor]:
    """The other side first, and whoever is out of the fight last."""
    standing = table.opponents(actor)
    return standing + [each for each in table.near(actor) if each is not actor and each not in standing]


def why_not(table: Table, rules: RollRules, call: Call) -> str:
    """Why the roll's condition or its cost bars it, however its form is filled in."""
    roll = rules.roll
    if roll.when is True and not roll.pay:
        return ""
    made = rules.before_form(table, call.who)
    if _is_settled(table, rules, made, roll.when) and not rules.values(made).holds(roll.when):
        return not_possible(roll)
    cost = cost_of(rules, made, roll) if roll.pay and _is_settled(table, rules, made, roll.cost) else 0
    return "" if can_pay(SheetChanges(table, rules.sheets), made.who, roll, cost) else too_dear(rules, roll)


def cost_line(table: Table, rules: RollRules, call: Call, given: Given) -> str:
    if not rules.roll.pay:
        return ""
    made = rules.as_filled_in(table, call, given)
    is_told = Reader(table, rules, made).is_told_of(rules.roll.cost)
    return with_cost(
        rules, table[call.who], rules.roll, cost_of(rules, made, rules.roll) if is_told else None
    )


def _shape_dice(rules: RollRules, call: Call) -> list[str]:
    return [key for key in rules.names.inputs if key in rules.names.before_dice and key not in call.filled]


def _pick(rules: RollRules, pick: Pick, actor: Actor) -> Iterator[inputs.Name]:
    values = rules.sheets.of(actor)
    if not (found := candidates(pick, values, actor.sight)):
        return
    writers = {key: how_written(values.rules.names.fields[each.picked.field]) for key, each in found.items()}
    styles = set(filter(None, writers.values()))
    by_value = pick.key not in rules.reads and f"{pick.key}.value" in rules.reads
    rows = {key: each.row for key, each in found.items() if writers[key]}
    yield inputs.Name(
        pick.key,
        pick.name,
        hint=words(pick.hint),
        folded=pick.folded,
        vocabulary=rules.vocabulary,
        offered=["", *found] if pick.optional else list(found),
        ranks={key: row["value" if by_value and "value" in row else "worth"] for key, row in rows.items()},
        rank_name=styles.pop() if len(styles) == 1 and not by_value else minus,
        default="" if pick.optional and pick.starts_empty else next(iter(found)),
        none=_("None"),
    )


def _counter(table: Table, entry: Counter) -> list[inputs.Input]:
    choices = {"": _("None"), **table.clocks()}
    control = inputs.Choice(
        entry.key, entry.name, hint=words(entry.hint), folded=entry.folded, choices=choices
    )
    return [control] if len(choices) > 1 else []


def _for_a_player(rules: RollRules, entry: kinds.Column) -> inputs.Input:
    """What may be a secret can be left for the GM to give."""
    control = rules.plain[entry.key]
    if entry.seen_by != "gm":
        return control
    if isinstance(control, inputs.Number):
        hint = f"{control.hint} {_('Leave it empty to ask the GM.')}".strip()
        return replace(control, default=None, hint=hint)
    if isinstance(control, inputs.Choice) and not isinstance(control, DieSize):
        return replace(control, choices={"": _("Ask the GM"), **control.choices}, default="")
    return control


def _options(table: Table, rules: RollRules, call: Call) -> Iterator[inputs.Input]:
    before = [each for each in rules.roll.options if each.timing == "before"]
    if not before:
        return
    made, changes = rules.begin(table, call, {}, lenient=True), SheetChanges(table, rules.sheets)
    for option in before:
        if _is_settled(table, rules, made, option.when) and not rules.values(made).holds(option.when):
            continue
        cost = cost_of(rules, made, option) if _is_settled(table, rules, made, option.cost) else None
        is_dear = cost is not None and not can_pay(changes, made.who, option, cost)
        hint = too_dear(rules, option) if is_dear else words(option.hint)
        label = with_cost(rules, table[call.who], option, cost)
        yield option_input(option, label, hint=hint, folded=is_dear)


def _is_settled(table: Table, rules: RollRules, made: Made, source: str | int) -> bool:
    """Whether the reader knows what this comes to, however the form is filled in."""
    names = rules.names
    sources = names.made_from([names.scope.test(source)])
    chosen = {*names.inputs, *names.options, HAS_TARGET, TARGET}
    reader = Reader(table, rules, made)
    return all(name.partition(".")[0] not in chosen and reader.is_told(name) for name in sources)


def _target(table: Table, rules: RollRules, actor: Actor) -> list[inputs.Input]:
    match rules.roll.target:
        case "required":
            label = _("Press a target to roll") if rules.roll.dice else _("Target")
            return [pick_character(OPPONENT, label, targets(table, actor), as_buttons=True)]
        case "optional":
            return [pick_character(OPPONENT, _("Target"), targets(table, actor), nobody=_("Nobody"))]
    return []


def likely_target(table: Table, rules: RollRules, actor: Actor) -> Given:
    """A blow that needs no target opens aimed at the only one of the other side who stands here."""
    if rules.roll.target != "optional" or not _harms(rules):
        return {}
    others = (each for each in table.opponents(actor) if each.scene and each.is_npc != actor.is_npc)
    foes = [each for each in others if not each.sheet.out_as]
    return {OPPONENT: str(foes[0].id)} if len(foes) == 1 else {}


def _harms(rules: RollRules) -> bool:
    """Whether it can harm its target, or ask the roller for a roll that can."""
    asked = (each for each in rules.roll.all_effects if isinstance(each, FollowUp) and each.on == "self")
    rolls = [rules.roll, *(rules.game.rolls[each.roll].roll for each in asked)]
    return any(isinstance(each, Hurt) and each.on == "target" for roll in rolls for each in roll.all_effects)
