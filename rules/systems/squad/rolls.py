"""One character's roll: bare dice, and each modifier by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.dice import Throw
from rules.fate_mechanics.rolls import MODIFIER
from rules.inputs import Choice, Flag, Input, Number
from rules.outcomes import Modifier, Outcome
from rules.play import Actor, Play, Table
from rules.play.effects import Rolled
from rules.play.lending import Loan, lending_input, lent, loan_in
from rules.play.picks import faces_input, throw
from rules.play.prompts import Given
from rules.sheets.added import added_ratings, ranks_in
from rules.systems.squad import aspects, traits
from rules.systems.squad.layout import HIGH
from rules.systems.squad.outcomes import DICE, SIGNS
from rules.systems.squad.scopes import scope_name
from rules.vocabulary import signed

DIFFICULTY = Number("difficulty", _("Difficulty"), low=-20, high=40)


@dataclass
class Part:
    modifier: Modifier
    ref: str = ""  # the aspect or the Boost that gave it
    way: str = ""  # boost, invoke or impose
    was: int | None = None  # before the GM changed it
    loan: Loan | None = None

    def told(self, table: Table) -> Modifier:
        """The GM, or the other side, may have used an aspect that this reader does not know."""
        if self.loan:
            return replace(self.modifier, text=self.loan.label(table))
        aspect = table.aspect(self.ref)
        is_known = not self.ref or self.modifier.public or table.is_gm or (aspect and table.may_read(aspect))
        return self.modifier if is_known else replace(self.modifier, text="")

    def label(self, table: Table) -> str:
        return self.told(table).text or table.term(self.modifier.term)


@dataclass
class Roll:
    """A Defence is there before it is rolled, so that an aspect can be imposed on it."""

    who: str
    kind: str
    throws: tuple[Throw, ...] = ()
    entered: bool = False
    number: int = 0  # of its result in a batch
    parts: list[Part] = field(default_factory=list)
    scopes: list[str] = field(default_factory=list)
    locked: bool = False
    veiled: bool = False  # the GM's alone until it is settled
    against: str = ""  # the other side, which tells it from its maker's other rolls

    def make(self, play: Play, given: Given) -> None:
        actor, faces = play.table[self.who], given.get("dice")
        self.throws, self.entered = throw(DICE, play.dice, faces), faces is not None
        self.scopes = scopes_of(actor, self.kind, given)
        borrowed = [Part(loan.modifier, loan=loan)] if (loan := loan_in(given)) else []
        self.parts[:0] = [*map(Part, modifiers(play.table, actor, self.kind, given)), *borrowed]
        # Beside a total, the sum of an NPC's dice would give its sheet away.
        play.do(Rolled(self.who, Outcome(str(DICE), self.throws, entered=self.entered, summed=False)))

    @property
    def outcome(self) -> Outcome:
        return Outcome(
            str(DICE), self.throws, tuple(each.modifier for each in self.parts), self.kind, self.entered
        )

    @property
    def total(self) -> int:
        return self.outcome.total

    def has_used(self, way: str, ref: str = "") -> bool:
        return any(
            each.way == way and ref in ("", each.ref) and not each.modifier.vetoed for each in self.parts
        )

    def told(self, table: Table) -> dict[str, Any]:
        actor = table[self.who]
        shown = tuple(each.told(table) for each in self.parts)
        told = replace(self.outcome, modifiers=shown).told(table.term, in_full=actor.readable)
        return told | {"name": table.name(self.who)}

    def sum(self, table: Table) -> str:
        standing = [each for each in self.told(table).get("modifiers", ()) if not each["vetoed"]]
        return " · ".join(f"{each['label']} {signed(each['value'])}" for each in standing)


def _attribute(actor: Actor, kind: str, given: Given) -> str:
    usual, sheet = f"{traits.type_of(kind)}_attribute", actor.sheet
    return str(
        given.get("trait") or (sheet[usual] if usual in sheet.fields else "") or _best_of_its_own(actor)
    )


def _best_of_its_own(actor: Actor) -> str:
    """A ship has no use for a person's attributes."""
    added = added_ratings(actor.sheet, "attributes") if actor.sheet.is_shared else {}
    return next((key for key, each in added.items() if 0 < each.value <= HIGH), "")


def scopes_of(actor: Actor, kind: str, given: Given) -> list[str]:
    return ["", kind, traits.type_of(kind), _attribute(actor, kind, given), given.get("expertise", "")]


def modifiers(table: Table, actor: Actor, kind: str, given: Given) -> list[Modifier]:
    sheet, attribute, expertise = actor.sheet, _attribute(actor, kind, given), given.get("expertise", "")
    own_name = table.options.get(f"{attribute}_name", "") if attribute in traits.ATTRIBUTES else attribute
    if attribute not in sheet["attributes"] and attribute in added_ratings(sheet, "attributes"):
        own_name = ""  # the overlay has a label for it
    named = (
        [Modifier(attribute, ranks_in(sheet, "attributes").get(attribute, 0), own_name)] if attribute else []
    )
    named += [
        Modifier("expertise", row["rank"], expertise)
        for row in sheet["expertises"]
        if row["name"] == expertise
    ][:1]
    flat = [Modifier(kind, sheet["combat"].get(kind, 0)), Modifier("modifier", given.get("modifier", 0))]
    scopes = scopes_of(actor, kind, given)
    lasting = [
        each.modifier
        for each in aspects.flat_modifiers(table, actor)
        if each.scope in scopes and given.get(f"with_{each.ref}", True)
    ]
    return [*named, *(each for each in flat if each.value), *lasting]


def bonus(table: Table, actor: Actor, kind: str, given: Given) -> int:
    return sum(each.value for each in modifiers(table, actor, kind, given)) + lent(given)


def real_dice(table: Table) -> list[Input]:
    return faces_input(table, signs=SIGNS, hint=_("Four Fudge dice, + + − 0, or four D3: 3 3 1 2."))


def roll_inputs(table: Table, actors: Sequence[Actor], roll_type: str) -> list[Input]:
    """For one character, or for a squad that all go about it the same way."""
    first, alone = actors[0], len(actors) == 1
    ranks = ranks_in(first.sheet, "attributes")
    # Where an overlay hides the attributes, its ratings take their place.
    is_replaced = alone and "attributes" in first.sheet.hidden and first.sheet.rolled_as
    names = {} if is_replaced else traits.attributes(table.options)
    for actor in actors:
        added = added_ratings(actor.sheet, "attributes")
        names |= {key: each.label for key, each in added.items() if key not in names}
    choices = {key: f"{name} {signed(ranks[key])}" if alone else name for key, name in names.items()}
    has_usual_attribute = roll_type in ("attack", "defence")
    trait = Choice(
        "trait",
        pgettext_lazy("squad", "Attribute"),
        choices={"": _("The usual one"), **choices} if has_usual_attribute else choices,
        default="" if has_usual_attribute else _best_of_its_own(first) or next(iter(choices), ""),
        narrow=True,
    )
    held = {
        row["name"]: f"{row['name']} {signed(row['rank'])}" if alone else row["name"]
        for actor in actors
        for row in actor.sheet["expertises"]
    }
    # The rank and file may be shooting without an expertise in it, and the fog counts all the same.
    listed = {name: name for name in table.options["expertises"] if name not in held}
    expertise = Choice(
        "expertise", _("Expertise"), choices={"": _("None that fits"), **held, **listed}, narrow=True
    )
    own = [trait, *([expertise] if held or listed else []), *(lending_input(table, first) if alone else [])]
    return [*own, MODIFIER, *_offers(table, actors, roll_type)]


def _offers(table: Table, actors: Sequence[Actor], roll_type: str) -> list[Input]:
    """What lies on the table and may count on this roll, for the roller to untick if it does not fit."""
    offered = {
        each.ref: f"{each.modifier.text} {signed(each.modifier.value)} · "
        + scope_name(table.options, each.scope)
        for actor in actors
        for each in aspects.flat_modifiers(table, actor)
        if each.ref and (each.scope not in traits.ROLLS or traits.type_of(each.scope) == roll_type)
    }
    return [Flag(f"with_{ref}", label, default=True) for ref, label in offered.items()]
