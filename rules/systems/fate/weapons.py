"""Weapon and armour ratings: on the sheet, and in one attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from msgspec import Meta

from rules.inputs import Choice, Flag, Input, Number, Text
from rules.play import Actor, Option, Play, Table
from rules.play.lending import lenders, loan_in
from rules.play.prompts import Given
from rules.refusals import Words
from rules.sheets import List, Section
from rules.system import Values
from rules.systems.fate import skill_roles
from rules.systems.fate.editions import edition
from rules.systems.fate.hits import AttackResult, hit_of
from rules.systems.fate.skill_roles import MENTAL, PHYSICAL, RANGED
from rules.systems.fate.stress import ONLY_TRACK, harms

DIAL = Flag(
    "weapons",
    _("Weapon and armour ratings"),
    hint=_("Sheets list weapons, which add to a hit or a tie, and armour, which takes from it."),
)
WEAPONS, ARMOUR = "weapons", "armour"
BEST, NONE = "", "none"
RATING = Number("rating", pgettext_lazy("of a weapon", "Rating"), low=0, high=20, default=1)
WEAPON_RATING = replace(RATING, key="weapon", label=_("Weapon"))
ARMOUR_RATING = replace(RATING, key="armour", label=_("Armour"))


def sections(stored: Values, options: Values) -> list[Section]:
    if not options[DIAL.key]:
        return []
    weapons = List(
        WEAPONS,
        _("Weapons"),
        hint=_("An attack uses the best that fits, unless you pick another."),
        columns=_columns(stored.get(WEAPONS, ()), options, pgettext_lazy("of a weapon", "For attacks")),
        add_label=_("Name a weapon"),
        folded_label=_("When it counts"),
    )
    armour = List(
        ARMOUR,
        _("Armour"),
        hint=_("Only the best that fits counts."),
        columns=_columns(stored.get(ARMOUR, ()), options, pgettext_lazy("of armour", "Against attacks")),
        add_label=_("Name a piece of armour"),
        folded_label=_("When it counts"),
    )
    return [Section(each.key, each.label, [each]) for each in (weapons, armour)]


def _columns(rows: Sequence[Values], options: Values, kind_label: Words) -> list[Input]:
    kinds = {"": _("Any physical one"), **skill_roles.kinds(edition(options), options)}
    kinds.pop(ONLY_TRACK, None)
    for kind in [MENTAL, *(row.get("kind", "") for row in rows)]:  # even if its track has gone
        kinds.setdefault(kind, skill_roles.LABELS.get(kind, kind))
    return [
        Text("name", pgettext_lazy("of a thing", "Name"), limit=60, required=True),
        RATING,
        Choice("kind", kind_label, choices=kinds, folded=True),
        Flag("put_away", pgettext_lazy("of a weapon", "Put away"), folded=True),
    ]


def in_brief(options: Values) -> Iterator[str]:
    if options[DIAL.key]:
        yield str(
            _("A weapon adds to a hit or a tie, and armour takes from it. Neither counts towards style.")
        )
        yield str(_("A hit or a tie that does no harm gives a boost."))


@dataclass(frozen=True)
class Gear:
    name: str = ""
    rating: Annotated[int, Meta(ge=0, le=1000)] = 0  # the bounds are for an exchange from an archive

    def told(self, unnamed: Words, *, readable: bool = True) -> str:
        """Its name is for those who read its sheet."""
        return f"{self.name if readable and self.name else unnamed} {self.rating}"


@dataclass
class Arms:
    """What one attack is made with, and what it meets."""

    weapon: Gear = field(default_factory=Gear)
    armour: Gear = field(default_factory=Gear)
    set_aside: bool = False  # the armour

    @property
    def protection(self) -> int:
        return 0 if self.set_aside else self.armour.rating

    def hit(self, margin: int) -> AttackResult:
        return hit_of(margin, self.weapon.rating, self.protection)

    def without_armour(self) -> "Arms":
        return Arms(self.weapon)

    def sum(self, margin: int, attacker: Actor, victim: Actor, *, traded: bool = False) -> str:
        """Such as "2 shifts + Blaster 2 − Vest 1 = 3". Nothing for a miss, or where neither counts."""
        if margin < 0 or not (self.weapon.rating or self.protection):
            return ""
        parts = [ngettext("%d shift", "%d shifts", margin) % margin]
        if self.weapon.rating:
            parts.append("+ " + self.weapon.told(WEAPON_RATING.label, readable=attacker.readable))
        if self.protection:
            parts.append("− " + self.armour.told(ARMOUR_RATING.label, readable=victim.readable))
        result = self.hit(margin)
        if traded and result.may_trade:
            parts.append(f"− {_('1 for a boost')}")
            result = result.traded()
        return f"{' '.join(parts)} = {result.stress}"

    def before_the_defence(self, attacker: Actor, victim: Actor) -> list[str]:
        lines = []
        if self.weapon.rating:
            weapon = self.weapon.told(WEAPON_RATING.label, readable=attacker.readable)
            hurts = self.hit(0).stress
            lines.append(
                (_("%s adds to a hit, so even a tie hurts") if hurts else _("%s adds to a hit")) % weapon
            )
        if self.protection:
            armour = self.armour.told(ARMOUR_RATING.label, readable=victim.readable)
            lines.append(_("%s takes from a hit") % armour)
        return lines

    def armour_option(self) -> Option:
        """For the defender, whose armour may not cover this hit."""

        def switch(play: Play, given: Given) -> None:
            self.set_aside = not self.set_aside

        label = _("With %s") if self.set_aside else _("Without %s")
        return Option("armour", label % self.armour.told(ARMOUR_RATING.label), switch, minor=True)

    def amendments(self) -> list[Input]:
        return [
            replace(WEAPON_RATING, default=self.weapon.rating),
            replace(ARMOUR_RATING, default=self.protection),
        ]

    def amend(self, given: Given) -> None:
        self.weapon = replace(self.weapon, rating=given[WEAPON_RATING.key])
        if (rating := given[ARMOUR_RATING.key]) != self.protection:
            self.armour, self.set_aside = replace(self.armour, rating=rating), False


def weapon_input(table: Table, actor: Actor) -> list[Input]:
    named = {row["id"]: _gear(row).told("") for row in _rows(actor, WEAPONS)}
    named |= {key: f"{lender.name}: {_gear(row).told('')}" for key, lender, row in _on_loan(table, actor)}
    if not named:
        return []
    choices: dict[str, Words] = {BEST: _("The best that fits"), **named, NONE: _("No weapon")}
    return [Choice("weapon", WEAPON_RATING.label, choices=choices)]


def arms_in(table: Table, attacker: Actor, victim: Actor | None, given: Given) -> Arms | None:
    """For an attack with this `skill`, `harm`, `weapon` and loan. None while the dial is off."""
    if not table.options[DIAL.key]:
        return None
    kinds = kinds_met(table, attacker, given["skill"], given["harm"])
    return Arms(_weapon(table, attacker, given, kinds), armour_of(victim, kinds))


def _weapon(table: Table, attacker: Actor, given: Given, kinds: Sequence[str]) -> Gear:
    """Unless one is picked, a sheet that lends a rating lends its best weapon too, if any fits."""
    own, on_loan = _rows(attacker, WEAPONS), list(_on_loan(table, attacker))
    if (chosen := given.get("weapon", BEST)) != BEST:
        rows = {row["id"]: row for row in own} | {key: row for key, _lender, row in on_loan}
        return _gear(rows[chosen]) if chosen in rows else Gear()
    loan = loan_in(given)
    lent = _best([row for _key, lender, row in on_loan if loan and lender.key == loan.who], kinds)
    return lent if lent.name else _best(own, kinds)


def _on_loan(table: Table, actor: Actor) -> Iterator[tuple[str, Actor, Values]]:
    """Whoever reads the attacker's sheet is told the weapon's name, so a more secret sheet lends none."""
    for lender in lenders(table, actor):
        if lender.common_sight >= actor.common_sight:
            yield from ((f"{lender.id}.{row['id']}", lender, row) for row in _rows(lender, WEAPONS))


def armour_of(victim: Actor | None, kinds: Sequence[str]) -> Gear:
    return _best(_rows(victim, ARMOUR), kinds) if victim else Gear()


def kinds_met(table: Table, attacker: Actor, skill: str, harm: str) -> list[str]:
    """The kinds of weapon and armour that count in such an attack."""
    tracks, roles = harms(table.options), table.options[skill_roles.KEY]
    if harm not in tracks:  # an overlay's, which may be a hull or a mind
        kinds = list(roles.get(skill, {}).get(skill_roles.ATTACKS, ()))
    elif PHYSICAL in tracks or harm != tracks[0] or harm == MENTAL:
        kinds = skill_roles.kinds_made_with(roles, skill, harm)
    else:  # one track takes every sort of harm, so only the conflict tells a blow from an insult
        fight = table.fights.get(attacker.key)
        return [MENTAL] if fight and fight.settings["kind"] == MENTAL else ["", harm]
    return ["", *kinds] if {PHYSICAL, RANGED} & set(kinds) else kinds


def _rows(actor: Actor, key: str) -> list[Values]:
    return actor.sheet[key] if key in actor.sheet.fields and actor.sheet.options[DIAL.key] else []


def _gear(row: Values) -> Gear:
    return Gear(row["name"], row["rating"])


def _best(rows: Sequence[Values], kinds: Sequence[str]) -> Gear:
    fitting = (_gear(row) for row in rows if row["kind"] in kinds and not row["put_away"])
    return max(fitting, key=lambda each: each.rating, default=Gear())
