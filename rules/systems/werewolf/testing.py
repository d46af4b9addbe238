"""A player proposes a roll, and the GM allows it at a difficulty. Or the GM calls for one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input, Text
from rules.odds import Odds
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import AdjustPool
from rules.play.prompts import Given
from rules.systems.werewolf import attempts, health
from rules.systems.werewolf.attempts import DIFFICULTY, EXTRA_DICE, SHOWN, Attempt, PoolMove
from rules.systems.werewolf.pools import USUAL_DIFFICULTY, Counting
from rules.vocabulary import quoted

WHY = Text("why", _("What are you trying, and why this roll?"), limit=1000, multiline=True)


def ruling_inputs(table: Table) -> list[Input]:
    return [DIFFICULTY, SHOWN] if table.is_gm else []


def odds_of_pool(table: Table, size: int, difficulty: int | None, willed: bool = False) -> Odds | None:
    return (
        Counting.of(table.options, willed=willed).odds(size, difficulty) if difficulty and size > 0 else None
    )


@dataclass
class RuledRoll(PoolMove):
    """The dice lie on the table until the GM gives them a difficulty, which can be changed later."""

    verb = _("Roll")
    gm_releases = True

    attempt: Attempt
    began: int
    why: str = ""
    difficulty: int = USUAL_DIFFICULTY  # as the GM gave it
    void: bool = False
    # Keyword-only, so that it shifts none of a subclass's own arguments.
    shown: str = field(default=SHOWN.default, kw_only=True)  # what the GM meant to tell, before ruling

    @property
    def involved(self) -> list[str]:
        return [self.attempt.who]

    @property
    def finished(self) -> bool:
        return self.void or bool(self.attempt.shown)

    def opened(self, play: Play, given: Given) -> Self:
        """A GM's own roll needs nobody's leave."""
        if play.table.is_gm:
            self.rule(play, given)
        return self

    def rule(self, play: Play, given: Given) -> None:
        self._reopen(play)
        self.difficulty, self.attempt.shown = given["difficulty"], given["shown"]
        self.attempt.difficulty = self.effective_difficulty()
        self.settle(play)

    def refuse(self, play: Play, given: Given) -> None:
        self._reopen(play)
        self.void, self.attempt.shown = True, ""

    def effective_difficulty(self) -> int:
        return self.difficulty

    def settle(self, play: Play) -> None:
        """What the outcome does to the table."""

    def title(self, table: Table) -> str:
        return table.name(self.attempt.who)

    def circumstances(self) -> list[Input]:
        """What else the GM rules on, beside the difficulty."""
        return []

    def question(self) -> str:
        return str(_("At what difficulty do you allow it?"))

    def prompts(self, table: Table) -> Iterator[Prompt]:
        refuse = Option("refuse", _("Refuse the roll"), self.refuse, minor=self.finished)
        shown = replace(SHOWN, default=self.attempt.shown or self.shown)
        inputs = [replace(DIFFICULTY, default=self.difficulty), shown, *self.circumstances()]
        if self.finished:
            amend = Option("amend", _("Amend"), self.rule, inputs, minor=True)
            yield Prompt("gm", GM, [amend] if self.void else [amend, refuse])
        else:
            likely = dict.fromkeys([self.difficulty, *range(4, 10)])
            usual = [Shortcut(str(each), {"difficulty": each}, step=each) for each in likely]
            allow = Option("allow", _("Allow…"), self.rule, inputs, shortcuts=usual)
            detail = f"{quoted(self.why)} {self.question()}" if self.why else self.question()
            yield Prompt("ruling", GM, [allow, refuse], self.title(table), detail)

    def report(self, table: Table) -> Report:
        verdict = "void" if self.void else self.attempt.verdict if self.finished else ""
        return Report(self.title(table), self.why, [self.attempt.told(table)], verdict)

    def _reopen(self, play: Play) -> None:
        if self.finished:
            play.take_back(self.began)
        self.void = False


@dataclass
class Test(RuledRoll):
    key = "test"
    label = _("Make a test")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        own = [*(ruling_inputs(table) or [WHY]), *attempts.willpower_input(actor)]
        return [*attempts.pool_inputs(table, actor), EXTRA_DICE, *own, *attempts.real_dice(table)]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds | None:
        return odds_of_pool(table, cls.pool(actor, given), given.get("difficulty"), attempts.is_willed(given))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        attempt = replace(Attempt.act(play, actor, attempts.traits_in(given), given), shown="")
        return cls(attempt, play.table.now, given.get("why", "")).opened(play, given)

    def settle(self, play: Play) -> None:
        """A roll that the GM refuses costs nothing."""
        if self.attempt.counting.willed:
            play.do(AdjustPool(self.attempt.who, "willpower", -1, "spent"))


@dataclass
class Call(Move):
    """The player rolls what was asked, or offers other traits, on which the GM must then rule."""

    key = "call"
    label = verb = _("Call for a test")
    group = _("Act")
    gm_only = gm_releases = True

    who: str
    attribute: str
    ability: str
    difficulty: int
    shown: str
    test: Test | None = None
    waived: bool = False

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return actor.has_player

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [*attempts.trait_inputs(actor), DIFFICULTY, SHOWN]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(actor.key, given["attribute"], given["trait"], given["difficulty"], given["shown"])

    @property
    def involved(self) -> list[str]:
        return [self.who]

    @property
    def finished(self) -> bool:
        return self.waived or bool(self.test and self.test.finished)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.test:
            yield from self.test.prompts(table)
        elif not self.waived:
            yield self._ask_to_roll(table)
            yield Prompt("gm", GM, [Option("waive", _("Waive the test"), self._waive, minor=True)])

    def report(self, table: Table) -> Report:
        if self.test:
            return replace(self.test.report(table), title=self._asked(table))
        return Report(self._asked(table), verdict="waived" if self.waived else "")

    def _asked(self, table: Table) -> str:
        traits = " + ".join(table.term(each) for each in (self.attribute, self.ability) if each)
        return _("%(name)s is asked for %(traits)s") % {"name": table.name(self.who), "traits": traits}

    def _ask_to_roll(self, table: Table) -> Prompt:
        actor = table[self.who]
        traits = attempts.pool_inputs(table, actor, self.attribute, self.ability)
        inputs = [*traits, EXTRA_DICE, WHY, *attempts.willpower_input(actor), *attempts.real_dice(table)]
        at_once, preview = [Shortcut(_("Roll"), {})], partial(Test.preview, table, actor)
        roll = Option("roll", _("Another way…"), self._roll, inputs, shortcuts=at_once, preview=preview)
        roller = GM if health.is_incapacitated(actor.sheet["health"]) else self.who
        return Prompt("roll", roller, [roll], self._asked(table))

    def _roll(self, play: Play, given: Given) -> None:
        attempt = Attempt.act(play, play.table[self.who], attempts.traits_in(given), given)
        self.test = Test(
            replace(attempt, shown=""), play.table.now, given["why"], self.difficulty, shown=self.shown
        )
        rolled = given["attribute"], given["trait"], given["modifier"], attempt.loan
        if rolled == (self.attribute, self.ability, 0, None):
            self.test.rule(play, {"difficulty": self.difficulty, "shown": self.shown})

    def _waive(self, play: Play, given: Given) -> None:
        self.waived = True
