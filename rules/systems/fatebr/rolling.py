"""One character's roll, with all that has been spent on it since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.dice import FUDGE, Expression, Pool, Throw
from rules.fate_mechanics.rolls import (
    MODIFIER,
    add_up,
    best_skills,
    rank,
    roll_total,
    ship_defences,
    skills_input,
    skills_option,
    tell_roll,
)
from rules.inputs import Input, Name
from rules.odds import Odds, odds_against, odds_of
from rules.outcomes import Modifier, Outcome
from rules.play import Actor, Option, Play, Table, picks
from rules.play.effects import Rolled
from rules.play.lending import Loan, lending_input, lent, loan_in
from rules.play.picks import FUDGE_SIGNS, throw
from rules.play.prompts import Given
from rules.systems.fatebr import ladder
from rules.systems.fatebr.points import Payment
from rules.systems.fatebr.skills import SKILLS

DICE = {
    "4dF": Expression((Pool(4, FUDGE),)),
    "4d6": Expression((Pool(4, 6, as_fudge=True),)),
    "d6-d6": Expression((Pool(1, 6), Pool(1, 6, sign=-1))),
}
FACES_HINTS = {"4dF": "+ − 0 +", "4d6": "2 5 6 3", "d6-d6": _("The plus die, then the minus die: 5 2")}


def reaches(total: int, difficulty: int) -> bool:
    return total >= difficulty


@dataclass
class Spend:
    """A point, an invoke or an extra. An invoke that rolled again holds its dice."""

    modifier: Modifier
    payment: Payment = field(default_factory=Payment)
    extra: str = ""
    throws: tuple[Throw, ...] = ()
    entered: bool = False
    stands: bool = False  # the other side has been asked to answer it, so it cannot be taken back


@dataclass
class Side:
    who: str
    skill: str
    rank: int
    method: str
    throws: tuple[Throw, ...]
    entered: bool = False
    modifier: int = 0
    shield: int = 0
    spends: list[Spend] = field(default_factory=list)
    loan: Loan | None = None

    @classmethod
    def roll(cls, play: Play, actor: Actor, given: Given, shield: int = 0) -> Self:
        method, faces, skill = play.table.options["dice"], given.get("dice"), given["skill"]
        throws = throw(DICE[method], play.dice, faces)
        modifier = given.get("modifier", 0)
        side = cls(actor.key, skill, rank(actor, skill), method, throws, faces is not None, modifier, shield)
        side.loan = loan_in(given)
        play.do(Rolled(actor.key, side.outcome))
        return side

    @property
    def additions(self) -> list[Spend]:
        """Its spends, by the name that the shared mechanics use."""
        return self.spends

    @property
    def outcome(self) -> Outcome:
        shield = Modifier("shield", self.shield)
        return add_up(self, DICE[self.method], shield, self.spends, dice=self.method)

    @property
    def total(self) -> int:
        return roll_total(self, self.shield, self.spends)

    def add(self, spend: Spend) -> Spend:
        self.spends.append(spend)
        return spend

    def stand(self) -> None:
        for spend in self.spends:
            spend.stands = True

    def told(self, table: Table) -> dict[str, Any]:
        return tell_roll(table, self, ladder.name(self.total))


def skill_input(actor: Actor, key: str = "skill", default: str = "") -> Name:
    """Any skill can be rolled: one that is not on the sheet is at Mediocre."""
    usual = () if actor.sheet.options["skill_list"] else SKILLS.in_order(SKILLS.labels)
    return replace(skills_input(actor, usual), key=key, default=default)


def faces_input(table: Table) -> list[Input]:
    method = table.options["dice"]
    hint: Any = FACES_HINTS[method]
    return picks.faces_input(table, signs=FUDGE_SIGNS if method == "4dF" else {}, hint=hint)


def likely_skills(actor: Actor, usual: Sequence[str]) -> list[str]:
    """Of the usual skills for a task, those that the character has, best first; else its nearest thing."""
    skills = actor.sheet["skills"]
    if held := sorted(
        (skill for skill in usual if skills.get(skill, 0) > 0), key=lambda skill: -skills[skill]
    ):
        return held
    listed, best = (
        [each for each in usual if each in actor.sheet.options["skill_list"]],
        best_skills(actor)[:3],
    )
    if (
        best and actor.sheet.is_shared
    ):  # a ship is better served by its own ratings than by a skill that it lacks
        return best
    return listed[:1] or best or list(usual[:1])


def likely_defences(actor: Actor, usual: Sequence[str]) -> list[str]:
    return ship_defences(actor, usual) or likely_skills(actor, usual)


def expected(table: Table, actor: Actor, given: Given, bonus: int = 0) -> Expression:
    added = given.get("modifier", 0) + lent(given) + bonus
    return DICE[table.options["dice"]].plus(rank(actor, given["skill"]) + added)


def odds_opposed(table: Table, mine: Expression, opponent: Actor, bonus: int, by: int) -> Odds:
    """Of an opponent whose sheet the reader may not read, nothing is assumed and no chance is given."""
    if not opponent.readable:
        return odds_of(mine)
    return odds_against(mine, DICE[table.options["dice"]].plus(bonus), by=by)


def roll_option(
    table: Table,
    actor: Actor,
    then: Callable[[Play, Given], None],
    *,
    skills: Sequence[str],
    target: int | None,
    inputs: Sequence[Input] = (),
    shield: int = 0,
) -> Option:
    """Rolling in answer to a prompt, with the likely skills one click away and the odds of each on it."""

    def odds(given: Given) -> Odds:
        return odds_of(expected(table, actor, given, given.get("shield", shield)), target=target)

    all_inputs = [skill_input(actor, default=skills[0]), *lending_input(table, actor), MODIFIER, *inputs]
    all_inputs += faces_input(table)
    return skills_option(table, actor, skills, all_inputs, odds, then)
