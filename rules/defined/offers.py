"""The options that a roller is offered once the dice have fallen. Each button says what it would come to."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules import inputs
from rules.defined import options
from rules.defined.again import Again, Position
from rules.defined.forms import faces
from rules.defined.made import Made, Taken
from rules.defined.outlook import outlook, with_chance
from rules.defined.playing import Step, Then
from rules.defined.rolls import RollRules
from rules.defined.secrecy import Reader
from rules.definitions import rolls as said
from rules.definitions.roll_names import OUTCOME
from rules.fate_mechanics.paying import FREE
from rules.odds import Odds
from rules.play import Option, Shortcut, Table
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Invalid
from rules.vocabulary import minus

TIMES = "times"


class Offer:
    def __init__(self, table: Table, rules: RollRules, made: Made, option: said.Option) -> None:
        self.table, self.rules, self.made, self.option = table, rules, made, option
        self.reader = Reader(table, rules, made)
        cost = options.cost_of(rules, made, option) if self.reader.is_told_of(option.cost) else None
        self.label = options.with_cost(rules, table[made.who], option, cost)
        self.again = Again(rules, self._after(1), option)

    def as_option(self, then: Then) -> Option:
        option = self._with_dice(then) if self.again.throws else self._without_dice(then)
        return self._invoking(option) if self.option.invokes else option

    def _invoking(self, option: Option) -> Option:
        table, who, invokes = self.table, self.made.who, self.rules.invokes
        usable = options.invokable(table, self.rules, self.made)
        free = {each.ref for each in usable if invokes and invokes.is_free(table, table[who], each)}
        asked = [pick_aspect(table, usable, who, as_buttons=True), FREE, *option.inputs]
        return replace(option, inputs=asked, uses_aspect=True, free_on=free)

    def _after(self, times: int) -> Made:
        return replace(self.made, taken=[*self.made.taken, Taken(self.option.key, 0, times)])

    def _without_dice(self, then: Then) -> Option:
        key, left = self.option.key, options.times_left(self.made, self.option)
        take = then(lambda step, given: step.take(self.option, given, times=given.get(TIMES, 1)))
        once = " → ".join(filter(None, [self.label, self._outcome_after(1)]))
        if left == 1 or self.option.invokes:
            return Option(key, once, take)
        times = inputs.Number(TIMES, _("How many times"), hint=self.label, low=1, high=left, default=1)
        label, preview = f"{self.option.name}…", lambda given: self._outcome_after(given[TIMES])
        return Option(key, label, take, [times], shortcuts=[Shortcut(once, {})], preview=preview)

    def _outcome_after(self, times: int) -> str:
        after = self._after(times)
        can_foresee = self.rules.roll.outcomes and Reader(self.table, self.rules, after).can_foresee(OUTCOME)
        outcome = self.rules.values(after).outcome if can_foresee else None
        return str(outcome.name) if outcome else ""

    def _with_dice(self, then: Then) -> Option:
        ticks = self._ticks()
        real = (
            [replace(each, folded=False) for each in faces(self.table, self.rules)]
            if self.made.entered
            else []
        )

        def chosen(given: Given) -> list[Position]:
            return (
                [position for position, tick in ticks.items() if given[tick.key]]
                if ticks
                else self.again.usual
            )

        def take(step: Step, given: Given) -> None:
            if ticks and not 0 < len(chosen(given)) <= self.option.choose:
                raise Invalid(_("Tick from 1 to %d of the dice.") % self.option.choose)
            step.take(self.option, given, chosen=chosen(given))

        def odds(given: Given) -> Odds | None:
            is_plain = self.option.keep == "new"
            return (
                outlook(self.table, self.rules, self.again.made, self.again.held(chosen(given)))
                if is_plain
                else None
            )

        label = f"{self.label}…" if ticks else with_chance(self.label, odds({}))
        return Option(self.option.key, label, then(take), [*ticks.values(), *real], odds=odds)

    def _ticks(self) -> dict[Position, inputs.Flag]:
        """One for each die that the roller may choose. Who cannot see them all gets the usual ones."""
        if not self.option.choose or not self.reader.groups_seen >= {
            key for key, _at in self.again.open_to_it
        }:
            return {}
        groups, usual = self.rules.names.groups, self.again.usual
        return {
            (key, at): inputs.Flag(
                f"{key}_{at + 1}", f"{groups[key].name}: {minus(sum(die.faces))}", default=(key, at) in usual
            )
            for (key, at), die in self.again.open_to_it.items()
        }
