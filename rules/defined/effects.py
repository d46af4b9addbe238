"""What a settled roll does: the effects of its options, its outcome and its flags, and the harm they deal."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.defined.changes import SheetChanges
from rules.defined.made import Call, Dealt, Made, Need, Picked
from rules.defined.rolls import RollRules, Rolls, need_for
from rules.defined.secrecy import needs_of
from rules.defined.spots import Spot, fitted
from rules.defined.worked import AnyValues, Worked
from rules.definitions.checked import AMOUNT, LEFT, TAKEN
from rules.definitions.effects import Adjust, Effect, Effects, FollowUp, Harm, Hurt, Set, TakeOut, TickCounter
from rules.definitions.rolls import Counter, Pick
from rules.play.effects import LeaveFight, TurnClock

ROLL_TERM = "roll."  # before a roll's key, as the reason for a change to a pool


@dataclass(frozen=True)
class Cause:
    """The roll, or the harm, whose effects these are."""

    values: Worked
    needs: Callable[[Iterable[str]], list[Need]]  # of the names that a formula reads
    who: str
    target: str = ""
    picks: Mapping[str, Picked | None] = field(default_factory=dict)
    counters: Mapping[str, str] = field(default_factory=dict)

    def reads(self, source: str | int) -> tuple[str, ...]:
        return self.values.scope.value(source).reads


class RollEffects:
    def __init__(self, rolls: Rolls, rules: RollRules, made: Made, changes: SheetChanges) -> None:
        self.rolls, self.rules, self.made, self.changes = rolls, rules, made, changes
        self.reason = ROLL_TERM + rules.roll.key
        self.calls: list[Call] = []

    def carry_out(self) -> None:
        made, names, values = self.made, self.rules.names, self.rules.values(self.made)
        cause = Cause(
            values,
            lambda reads: needs_of(made, self.rules.behind(reads)),
            made.who,
            made.target,
            {key: made.picked.get(key) for key, each in names.inputs.items() if isinstance(each, Pick)},
            {key: made.known[key] for key, each in names.inputs.items() if isinstance(each, Counter)},
        )
        options = [names.options[key] for key in made.times_taken]
        for part in filter(None, [*options, values.outcome, *values.flags, self.rules.roll]):
            self._all(part.effects, cause)

    def _all(self, effects: Effects, cause: Cause) -> None:
        for effect in effects:
            if cause.values.holds(effect.when):
                self._one(effect, cause)

    def _one(self, effect: Effect, cause: Cause) -> None:
        if isinstance(effect, TickCounter):
            return self._tick(effect, cause)
        who, other = (cause.who, cause.target) if effect.on == "self" else (cause.target, cause.who)
        if not who:
            return None
        match effect:
            case Adjust() if spot := self._spot(effect, who, cause):
                self.changes.write(spot, spot.moved(cause.values.number(effect.by), effect.mark), self.reason)
            case Set() if spot := self._spot(effect, who, cause):
                self.changes.set(spot, cause.values.value(effect.to), self.reason)
            case Hurt():
                amount, reads = max(cause.values.number(effect.amount), 0), cause.reads(effect.amount)
                self.made.dealt.append(Dealt(who, effect.harm, amount, reads))
                self._hurt(self.rules.game.harm[effect.harm], who, amount, cause.needs(reads))
            case FollowUp():
                self.calls.append(self._call(effect, who, other, cause))
            case TakeOut():
                self.changes.effects.append(LeaveFight(who, "taken_out"))
        return None

    def _spot(self, effect: Adjust | Set, who: str, cause: Cause) -> Spot | None:
        pick, _dot, column = effect.field.partition(".")
        if effect.on == "target" or pick not in cause.picks:
            return self.changes.spot(who, effect.field)
        return self.changes.picked_spot(who, picked, column) if (picked := cause.picks[pick]) else None

    def _tick(self, effect: TickCounter, cause: Cause) -> None:
        by = cause.values.number(effect.by)
        if effect.counter not in cause.counters:
            self.changes.effects.append(TurnClock(by, name=effect.counter))
        elif key := cause.counters[effect.counter]:
            self.changes.effects.append(TurnClock(by, key=key))

    def _call(self, effect: FollowUp, who: str, other: str, cause: Cause) -> Call:
        rules = self.rolls[effect.roll]
        call = Call(effect.roll, who, other if rules.roll.target != "none" else "", optional=effect.optional)
        for key, source in effect.inputs.items():
            value: Any = cause.values.value(source)
            control = rules.plain.get(key)
            call.filled[key] = fitted(control, value, otherwise=control.default) if control else value
            call.needs[key] = cause.needs(cause.reads(source))
        return call

    def _hurt(self, harm: Harm, who: str, amount: int, needs: list[Need]) -> None:
        scope = self.rules.game.harm_scope
        # How much gets through gives away the armour, and what each step before has taken.
        passed = {*scope.number(harm.armour).reads, *(step.field for step in harm.steps)}

        def cause(taken: int, left: int) -> Cause:
            sheet = self.changes.values(who)
            amounts = {AMOUNT: amount, TAKEN: taken, LEFT: left}

            def needs_for(reads: Iterable[str]) -> list[Need]:
                names = {*reads, *(passed if {TAKEN, LEFT} & {*reads} else ())}
                of_sheet = {need_for(who, sheet, name) for name in names if name in sheet}
                return sorted(of_sheet.union(needs if names & amounts.keys() else ()))

            return Cause(AnyValues(scope, sheet, amounts), needs_for, who)

        left = max(amount - cause(0, amount).values.number(harm.armour), 0) if amount else 0
        for step in harm.steps:
            spot = self.changes.spot(who, step.field) if left else None
            if spot and (taken := self.changes.take(spot, left, ROLL_TERM + harm.key, step.mark)):
                left -= taken
                if step.effects:
                    self._all(step.effects, cause(taken, left))
        if left:
            self._all(harm.effects, cause(0, left))
