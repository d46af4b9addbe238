"""One character's effort: four Fate dice, a skill, and whatever has been added since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.dice import FUDGE, Expression, Pool, Throw
from rules.fate_mechanics.rolls import (
    MODIFIER,
    SKILLS,
    add_up,
    best_skills,
    rank,
    ranks,
    roll_total,
    ship_defences,
    skills_input,
    skills_option,
    tell_roll,
)
from rules.inputs import Input, Name
from rules.odds import Odds, odds_of
from rules.outcomes import Modifier, Outcome
from rules.play import Actor, Aspect, Option, Play, Table
from rules.play.effects import Rolled, remove_aspect
from rules.play.lending import Loan, lending_input, lent, loan_in
from rules.play.picks import faces_input, throw
from rules.play.prompts import Given
from rules.sheets.added import built_in_ratings
from rules.system import Values
from rules.systems.fate.aspects import help_for
from rules.systems.fate.editions import edition
from rules.systems.fate.stress import STANDING

DICE = Expression((Pool(4, FUDGE),))
STYLE = 3


def outcome_of(margin: int) -> str:
    if margin >= STYLE:
        return "stylish_success"
    return "success" if margin > 0 else "failure" if margin else "tie"


def team_bonus(helpers: int, rank: int, options: Values) -> int:
    return min(helpers, max(rank, 0)) if edition(options).help_is_capped else helpers


@dataclass
class Addition:
    """An invoke or a stunt, with what it cost, so that just that can be given back."""

    modifier: Modifier
    stunt: str = ""
    aspect: Aspect | None = None
    payer: str = ""  # of a fate point
    holder: str = ""  # of a free invoke
    victim: str = ""  # of a hostile invoke
    throws: tuple[Throw, ...] = ()  # of a reroll
    entered: bool = False
    hinders: bool = False  # it adds to the difficulty instead
    scene: str | None = None  # whose pool an NPC paid from, which older exchanges do not name


@dataclass
class Effort:
    who: str
    action: str
    skill: str
    rank: int
    throws: tuple[Throw, ...]
    entered: bool = False
    modifier: int = 0
    teamwork: int = 0
    additions: list[Addition] = field(default_factory=list)
    firm: int = 0  # how many of those the other side has been asked to answer
    loan: Loan | None = None

    @classmethod
    def roll(
        cls, play: Play, actor: Actor, action: str, given: Given, added: Sequence[Addition] = ()
    ) -> Self:
        skill, faces = given["skill"], given.get("dice")
        effort = cls(
            actor.key, action, skill, rank(actor, skill), throw(DICE, play.dice, faces), faces is not None
        )
        effort.modifier, effort.teamwork = given.get("modifier", 0), teamwork(play.table, actor, skill)
        effort.additions, effort.firm = list(added), len(added)
        effort.loan = loan_in(given)
        play.do(Rolled(actor.key, effort.outcome), *map(remove_aspect, _help(play.table, actor, skill)))
        return effort

    @property
    def standing(self) -> list[Addition]:
        return [each for each in self.additions if not each.modifier.vetoed]

    @property
    def hindrances(self) -> list[Addition]:
        return [each for each in self.standing if each.hinders]

    @property
    def _helps(self) -> list[Addition]:
        return [each for each in self.additions if not each.hinders]

    @property
    def outcome(self) -> Outcome:
        return add_up(self, DICE, Modifier("teamwork", self.teamwork), self._helps)

    @property
    def total(self) -> int:
        return roll_total(self, self.teamwork, self._helps)

    def told(self, table: Table) -> dict[str, Any]:
        return tell_roll(table, self, edition(table.options).rank_name(self.total))


def mob_helpers(actor: Actor, skill: str) -> int:
    """The members of a mob help one another."""
    in_mob = STANDING in actor.sheet.fields and rank(actor, skill) > 0
    return int(max(actor.sheet[STANDING] - 1, 0)) if in_mob else 0


def teamwork(table: Table, actor: Actor, skill: str) -> int:
    helpers = len(_help(table, actor, skill)) + mob_helpers(actor, skill)
    return team_bonus(helpers, rank(actor, skill), table.options)


def _help(table: Table, actor: Actor, skill: str) -> list[Aspect]:
    return [each for each in help_for(table, actor) if each.details.get("skill", skill) == skill]


def expected(table: Table, actor: Actor, given: Given) -> Expression:
    skill = given["skill"]
    seen = teamwork(replace(table, placed=list(filter(table.may_read, table.placed))), actor, skill)
    return DICE.plus(rank(actor, skill) + seen + lent(given) + given.get("modifier", 0))


def likely(actor: Actor, usual: Sequence[str] = ()) -> list[str]:
    """The usual skills for a task that the character is good at; else its best, where any might do."""
    ratings, held = built_in_ratings(actor.sheet, SKILLS), ranks(actor)
    best = [skill for skill in best_skills(actor) if held[skill] > 0]
    # A ship is better served by its own ratings than by a skill that it lacks.
    listed = [] if best and actor.sheet.is_shared else [skill for skill in usual if skill in ratings.offered]
    fallback = [*ratings.offered, *edition(actor.sheet.options).skills]
    return [skill for skill in best if skill in usual] or listed[:1] or best[:3] or fallback[:1]


def likely_defences(actor: Actor, usual: Sequence[str]) -> list[str]:
    return ship_defences(actor, usual) or likely(actor, usual)


def skill_input(actor: Actor, default: str = "") -> Name:
    return replace(skills_input(actor), key="skill", default=default)


def roll_inputs(table: Table, actor: Actor, usual: Sequence[str] = ()) -> list[Input]:
    return [
        skill_input(actor, likely(actor, usual)[0]),
        *lending_input(table, actor),
        replace(MODIFIER, folded=True),
        *faces_input(table),
    ]


def roll_option(
    table: Table, actor: Actor, skills: Sequence[str], target: int | None, then: Callable[[Play, Given], None]
) -> Option:
    def odds(given: Given) -> Odds:
        return odds_of(expected(table, actor, given), target=target)

    inputs = [skill_input(actor, skills[0]), *lending_input(table, actor), MODIFIER, *faces_input(table)]
    return skills_option(table, actor, skills, inputs, odds, then)
