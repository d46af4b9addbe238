"""Takes the rolls of an exchange from their form to their effects, one roll at a time."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.defined import options
from rules.defined.again import Again, Position
from rules.defined.changes import SheetChanges
from rules.defined.effects import RollEffects
from rules.defined.made import Call, Made
from rules.defined.report import as_outcome
from rules.defined.rolls import RollRules, Rolls
from rules.defined.secrecy import Reader, are_dice_on_sheet
from rules.defined.throwing import Thrown
from rules.definitions import limits
from rules.definitions.roll_names import OUTCOME, TOTAL
from rules.definitions.rolls import Option
from rules.dice import Dice, GivenDice
from rules.play import Play
from rules.play.effects import Rolled
from rules.play.invokes import Invoke
from rules.play.prompts import Given
from rules.refusals import Invalid


class Step:
    """One step of the roll at `position` among the `calls`."""

    def __init__(self, play: Play, rolls: Rolls, calls: list[Call], position: int) -> None:
        self.play, self.rolls, self.calls, self.position = play, rolls, calls, position
        self.call = calls[position]
        self.rules: RollRules = rolls[self.call.roll]
        self.changes = SheetChanges(play.table, self.rules.sheets)

    @property
    def made(self) -> Made:
        assert self.call.made, "it has begun"
        return self.call.made

    def begin(self, given: Given) -> None:
        self.call.made = self.rules.begin(self.play.table, self.call, given)
        for option in self.rules.roll.options:
            if times := int(given.get(option.key) or 0):
                options.take(self.changes, self.rules, self.made, option, times)
        self.made.cost = options.buy(self.changes, self.rules, self.made, self.rules.roll)
        self._go_on(given)

    def skip(self, given: Given) -> None:
        self.call.skipped = True

    def give(self, given: Given) -> None:
        """The GM's inputs."""
        missing, self.made.missing = self.made.missing, []
        for key in missing:
            self.rules.give(self.made, self.rules.names.inputs[key], given[key], by_gm=True)
        self._go_on(given)

    def take(self, option: Option, given: Given, times: int = 1, chosen: Collection[Position] = ()) -> None:
        """`chosen` are the dice that it throws again."""
        options.take(self.changes, self.rules, self.made, option, times)
        if option.invokes:
            self._invoke(given)
        if (again := Again(self.rules, self.made, option)).throws:
            with self._dice(given) as dice:
                thrown, set_aside = again.throw(chosen, dice)
            self.made.set_aside.append(set_aside)
            self._keep(thrown)
        self._go_on({})

    def stand(self, given: Given) -> None:
        self._settle()
        self._hand_over()

    def amend(self, given: Given) -> None:
        """The same dice are read again. All that followed from them is taken back, and asked for anew."""
        made = self.made
        if made.settled:
            self.play.take_back(made.settled_after if made.invokes else made.began_after)
            self.changes = SheetChanges(self.play.table, self.rules.sheets)
            made.settled, made.dealt, made.changed = False, [], list(made.paid)
            self._forget_what_followed()
            if not made.invokes:
                options.pay_again(self.changes, self.rules, made)
        for key, entry in self.rules.names.inputs.items():
            if key in given and given[key] != made.known[key]:
                self.rules.give(made, entry, given[key], by_gm=True)
        made.ruled = {key: given[key] for key in (TOTAL, OUTCOME) if given.get(key) not in (None, "")}
        self._go_on({})

    def _invoke(self, given: Given) -> None:
        made, table, invokes = self.made, self.play.table, self.rules.invokes
        assert invokes, "that has been checked"
        actor, aspect = table[made.who], given["aspect"]
        invoke = Invoke(aspect, given["free"] and invokes.is_free(table, actor, aspect))
        invokes.pay(self.play, actor, invoke, made.invokes, made.target)
        made.taken[-1] = replace(made.taken[-1], invoke=invoke)

    def _go_on(self, given: Given) -> None:
        made, rules = self.made, self.rules
        if made.thrown is None and rules.names.before_dice.isdisjoint(made.missing):
            with self._dice(given) as dice:
                thrown = rules.values(made).throw(dice)
            self._keep(thrown)
        elif given.get("dice") is not None:
            raise Invalid(
                _("The dice cannot be thrown until the GM has answered."), code="unused", field="dice"
            )
        if not made.missing and (made.ruled or not self._has_choice()):
            self._settle()
        self._hand_over()

    def _has_choice(self) -> bool:
        """After an invoke the roller is always asked, so that no step both pays for one and settles."""
        return bool(self.made.invokes or options.open_after_dice(self.changes, self.rules, self.made))

    @contextmanager
    def _dice(self, given: Given) -> Iterator[Dice]:
        if given.get("dice") is None:
            yield self.play.dice
            return
        if not Reader(self.play.table, self.rules, self.made).knows_which_dice:
            # Or a refusal for too few faces would tell them.
            sentence = _("Which dice are thrown depends on something that you do not know. Leave this empty.")
            raise Invalid(sentence, code="unused", field="dice")
        try:
            yield (faces := GivenDice(given["dice"]))
            faces.check_all_used()
        except Invalid as refusal:
            handfuls = map(self.rules.values(self.made).handful, self.rules.names.groups)
            order = _("The dice of this roll, in order: %s.") % ", ".join(
                str(each) for each in handfuls if each.count
            )
            raise Invalid(f"{refusal} {order}", code=refusal.code, field=refusal.field) from refusal
        self.made.entered = True

    def _keep(self, thrown: dict[str, Thrown]) -> None:
        made = self.made
        made.thrown = thrown
        if any(each.dice for each in thrown.values()):
            # Its own event is told to whoever reads the sheet.
            groups = list(self.rules.names.groups) if are_dice_on_sheet(self.rules, made) else []
            self.play.do(Rolled(made.who, as_outcome(made, groups)))

    def _settle(self) -> None:
        if self.made.invokes:
            self.made.settled_after, self.made.paid = self.play.table.now, list(self.made.changed)
        effects = RollEffects(self.rolls, self.rules, self.made, self.changes)
        effects.carry_out()
        self.made.settled = True
        room = 1 + limits.FOLLOW_UPS - len(self.calls)
        self.calls += [replace(call, parent=self.position) for call in effects.calls[:room]]

    def _hand_over(self) -> None:
        self.play.do(*self.changes.effects)
        for change in self.changes.changed:
            self.made.note(change)

    def _forget_what_followed(self) -> None:
        """Rolls are made in the order of the calls, so those that an earlier roll asked for come first."""
        kept = [each for each in self.calls if each.parent is None or each.parent < self.position]
        self.calls[:] = kept[: self.position + 1]
        self.calls += [replace(each, made=None, skipped=False) for each in kept[self.position + 1 :]]


# Given one of a step's methods, gives what an option then does.
Then = Callable[[Callable[[Step, Given], None]], Callable[[Play, Given], None]]
