"""One character's d10 against a target, and how that target is worked out from the sheets."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.dice import Throw
from rules.inputs import Choice, Input, Name, Number
from rules.outcomes import Outcome
from rules.play import Actor, Play, Table
from rules.play.effects import Rolled
from rules.play.picks import throw
from rules.play.prompts import Given
from rules.refusals import Invalid, Refused
from rules.systems.roll_under.target import D10, EVEN, USUAL_PASSIVE, Target, damage_bonus, passive_value
from rules.systems.roll_under.traits import ATTRIBUTES, SAMPLES, SKILLS, TRAITS
from rules.vocabulary import minus, signed

MODIFIER = Number("modifier", _("Modifier"), low=-50, high=50, default=0)
PASSIVE = Number("passive", _("Passive value"), low=-50, high=250, default=USUAL_PASSIVE)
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
        return self.name not in ATTRIBUTES

    def value(self, actor: Actor) -> int:
        return int(actor.sheet["attributes"][self.base] + self.rank)


def skills_of(actor: Actor) -> list[Trait]:
    """The best first."""
    rows = actor.sheet["skills"]
    skills = [Trait(row["name"], row["base"], row["rank"], row["combat"], row["ranged"]) for row in rows]
    return sorted(skills, key=lambda skill: -skill.value(actor))


def trait_of(actor: Actor, name: str, base: str = "", *, untrained_base: str = "") -> Trait:
    if name in ATTRIBUTES:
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
    return Name(
        "trait",
        _("Skill or attribute"),
        vocabulary=TRAITS,
        offered=offered,
        ranks=held,
        rank_name=str,
        default=default or offered[0],
    )


def resistance(defender: Actor, trait: Trait, attribute: str = "") -> int:
    """The defender never rolls. Training must not leave them worse off, so they get their better value."""
    attributes, skills = defender.sheet["attributes"], skills_of(defender)
    if trait.combat:
        return int(
            attributes[attribute or "dexterity"]
            + max((each.rank for each in skills if each.combat), default=0)
        )
    bare = passive_value(attributes[attribute or trait.base], bare_attribute=trait.is_skill, combat=False)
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

    @classmethod
    def roll(
        cls, play: Play, actor: Actor, trait: Trait, passive: int, given: Given, opponent: str = ""
    ) -> Self:
        if not may_try(actor, trait):
            raise Refused(_("That skill cannot be tried untrained."), code="untrained", field="trait")
        target, faces = target_for(play.table, actor, trait, passive, given["modifier"]), given.get("dice")
        target.impossible = given.get("impossible", False)
        trial = cls(
            actor.key,
            trait,
            target,
            given["modifier"],
            throw(D10, play.dice, faces),
            faces is not None,
            opponent,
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
        modifier = f" ({_('Modifier')} {signed(self.modifier)})" if self.modifier else ""
        number = minus(target.number)
        needs = _("under %s") if target.strictly_under else _("%s or less")
        return " · ".join(
            [f"{trait} {target.active}{modifier} − {target.passive} + {EVEN} → {needs % number}", *ruling]
        )
