"""One character's d10 against a target, and how that target is worked out from the sheets."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.dice import Throw
from rules.inputs import Choice, Input, Name, Number
from rules.outcomes import Outcome
from rules.play import Actor, Play, Table
from rules.play.effects import Rolled
from rules.play.lending import Loan, lent, loan_in
from rules.play.picks import throw
from rules.play.prompts import Given
from rules.refusals import Invalid, Refused
from rules.sheets.added import added_ratings, built_in_ratings, ranks_in, with_added
from rules.systems.roll_under.target import D10, EVEN, USUAL_PASSIVE, Target, damage_bonus, passive_value
from rules.systems.roll_under.traits import ATTRIBUTES, SAMPLES, SKILLS
from rules.vocabulary import minus, signed

MODIFIER = Number("modifier", _("Modifier"), low=-50, high=50, default=0)
PASSIVE = Number("passive", _("Passive value"), low=-50, high=250, default=USUAL_PASSIVE)
MOST_USUAL = 20  # an added number above this counts something else, such as money
BASE = Choice("base", _("Base attribute"), choices={"": _("The usual one"), **ATTRIBUTES}, folded=True)


@dataclass(frozen=True)
class Trait:
    """An attribute, or a skill with its base."""

    name: str
    base: str
    rank: int = 0
    combat: bool = False
    ranged: bool = False

    @property
    def is_skill(self) -> bool:
        return self.name != self.base

    def value(self, actor: Actor) -> int:
        return attributes_of(actor).get(self.base, 0) + self.rank


def attributes_of(actor: Actor) -> dict[str, int]:
    """With the ratings that an overlay adds."""
    return ranks_in(actor.sheet, "attributes")


def skills_of(actor: Actor) -> list[Trait]:
    """The best first."""
    rows = actor.sheet["skills"]
    skills = [Trait(row["name"], row["base"], row["rank"], row["combat"], row["ranged"]) for row in rows]
    return sorted(skills, key=lambda skill: -skill.value(actor))


def trait_of(actor: Actor, name: str, base: str = "", *, untrained_base: str = "") -> Trait:
    if name in attributes_of(actor):
        return Trait(name, name)
    if held := next((skill for skill in skills_of(actor) if skill.name == name), None):
        return Trait(name, base or held.base, held.rank, held.combat, held.ranged)
    if sample := SAMPLES.get(name):
        return Trait(name, base or sample.base, combat=sample.combat)
    if not (base or untrained_base):
        raise Invalid(_("Choose a base attribute for a skill that is not on the sheet."), field="base")
    return Trait(name, base or untrained_base)


def may_try(actor: Actor, trait: Trait) -> bool:
    return bool(trait.rank) or trait.name not in actor.sheet.options["trained_only"]


def trait_input(actor: Actor, default: str = "") -> Input:
    held = {skill.name: skill.value(actor) for skill in skills_of(actor)} | actor.sheet["attributes"]
    offered = list(dict.fromkeys([*held, *SKILLS.in_order(SAMPLES)]))
    name = Name(
        "trait",
        _("Skill or attribute"),
        vocabulary=built_in_ratings(actor.sheet, "attributes").vocabulary,
        offered=offered,
        ranks=held,
        rank_name=str,
        default=default or offered[0],
    )
    return with_added(name, actor.sheet, "attributes")


def own_ratings(actor: Actor) -> list[Trait]:
    """Those that an overlay gives a ship, which serve it where a person would use a skill."""
    added = added_ratings(actor.sheet, "attributes") if actor.sheet.is_shared else {}
    return [Trait(key, key) for key, each in added.items() if 0 < each.value <= MOST_USUAL]


def resistance(defender: Actor, trait: Trait, attribute: str = "") -> int:
    """The defender never rolls. Training must not leave them worse off, so they get their better value."""
    attributes, skills = attributes_of(defender), skills_of(defender)
    if trait.combat:
        return int(
            attributes.get(attribute or "dexterity", 0)
            + max((each.rank for each in skills if each.combat), default=0)
        )
    bare = passive_value(
        attributes.get(attribute or trait.base, 0), bare_attribute=trait.is_skill, combat=False
    )
    return max(
        [bare, *(each.value(defender) for each in skills if each.name == trait.name and not attribute)]
    )


def target_for(table: Table, actor: Actor, trait: Trait, passive: int, modifier: int) -> Target:
    aims = trait.ranged and table.options["dexterity_bonus"] == "attack"
    bonus = damage_bonus(actor.sheet["attributes"]["dexterity"]) if aims else 0
    return Target(trait.value(actor) + bonus + modifier, passive, table.options["strictly_under"])


@dataclass
class Trial:
    who: str
    trait: Trait
    target: Target
    modifier: int
    throws: tuple[Throw, ...]
    entered: bool = False
    opponent: str = ""
    loan: Loan | None = None

    @classmethod
    def roll(
        cls, play: Play, actor: Actor, trait: Trait, passive: int, given: Given, opponent: str = ""
    ) -> Self:
        if not may_try(actor, trait):
            raise Refused(_("That skill cannot be tried untrained."), code="untrained", field="trait")
        target = target_for(play.table, actor, trait, passive, given["modifier"] + lent(given))
        faces = given.get("dice")
        target.impossible = given.get("impossible", False)
        trial = cls(
            actor.key,
            trait,
            target,
            given["modifier"],
            throw(D10, play.dice, faces),
            faces is not None,
            opponent,
            loan_in(given),
        )
        play.do(Rolled(actor.key, trial.outcome))
        return trial

    @property
    def outcome(self) -> Outcome:
        options = {"strictly_under": self.target.strictly_under}
        return Outcome(str(D10), self.throws, trait=self.trait.name, entered=self.entered, options=options)

    @property
    def succeeds(self) -> bool:
        return self.target.is_met_by(self.outcome.total)

    @property
    def verdict(self) -> str:
        return "success" if self.succeeds else "failure"

    def amend(self, modifier: int, passive: int) -> None:
        """The same die is read again."""
        self.target.active += modifier - self.modifier
        self.modifier, self.target.passive = modifier, passive

    def shows_target(self, table: Table) -> bool:
        """The target gives away both sides' values."""
        return all(table[who].readable for who in (self.who, self.opponent) if who)

    def told(self, table: Table) -> dict[str, Any]:
        # One die with nothing added tells nothing of a sheet.
        told = self.outcome.told(table.term, in_full=True) | {"name": table.name(self.who), "is_bare": True}
        return told if table[self.who].sight else told | {"trait": "", "trait_label": ""}

    def sum(self, table: Table) -> str:
        target, trait = self.target, table.term(self.trait.name) if table[self.who].sight else ""
        ruling = [str(_("ruled impossible"))] if target.impossible else []
        if not self.shows_target(table):
            return " · ".join(filter(None, [trait, *ruling]))
        parts = [self.loan.words(table)] if self.loan else []
        parts += [f"{MODIFIER.label} {signed(self.modifier)}"] if self.modifier else []
        modifier = f" ({', '.join(parts)})" if parts else ""
        number = minus(target.number)
        needs = _("under %s") if target.strictly_under else _("%s or less")
        return " · ".join(
            [f"{trait} {target.active}{modifier} − {target.passive} + {EVEN} → {needs % number}", *ruling]
        )
