"""Scale: whoever is of a higher order than their opponent picks one benefit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from msgspec import Meta

from rules.fate_mechanics.rolls import skill_label
from rules.inputs import Choice, Flag, Input, Names, Number
from rules.odds import Odds
from rules.outcomes import Modifier
from rules.play import Actor, Option, Shortcut, Table
from rules.play.prompts import Given
from rules.sheets import Section, Sight, State
from rules.system import Values
from rules.systems.fate.rolling import Addition, Effort
from rules.systems.fate.terms import TERMS
from rules.vocabulary import Vocabulary

KEY = "scale"
NAMES = Vocabulary(
    {
        "mundane": pgettext_lazy("scale", "Mundane"),
        "supernatural": pgettext_lazy("scale", "Supernatural"),
        "otherworldly": pgettext_lazy("scale", "Otherworldly"),
        "legendary": pgettext_lazy("scale", "Legendary"),
        "godlike": pgettext_lazy("scale", "Godlike"),
    }
)
MOST_LEVELS = 10
DIAL = Flag(KEY, TERMS[KEY], hint=_("Each sheet has a level, and the higher side of a roll picks a benefit."))
LEVELS = Names(
    "scale_levels",
    _("Levels of scale"),
    hint=_("One to a line, the lowest first. A sheet keeps its place in the list."),
    vocabulary=NAMES,
    default=list(NAMES.labels),
    keeps_order=True,
    limit=MOST_LEVELS,
    detail_of=KEY,
)

BEFORE, AFTER, INVOKES = "before", "after", "invokes"
BENEFITS = {
    BEFORE: _("+1 a level, before the roll"),
    AFTER: _("+2 a level, if it succeeds"),
    INVOKES: _("A free invoke a level, if it succeeds"),
}
GAP = Number(
    "scale_levels",
    _("Levels of scale ahead"),
    hint=_("Below 0 they are the opponent's, and 0 sets scale aside."),
    low=1 - MOST_LEVELS,
    high=MOST_LEVELS - 1,
    default=0,
)


def _names(options: Values) -> Sequence[str]:
    return options[LEVELS.key] or LEVELS.default


@dataclass(frozen=True, kw_only=True)
class Level(State):
    """Its place in the list, so that levels can be renamed. The lowest is the empty one."""

    top: int

    def load(self, stored: str | None) -> str:
        is_number = isinstance(stored, str) and stored.isdecimal() and len(stored) < 3
        return str(min(int(stored or 0), self.top) or "") if is_number else ""


def sections(options: Values) -> list[Section]:
    """Everyone who sees a character sees it, since their choice of benefit depends on it."""
    if not options[KEY]:
        return []
    choices = {str(place or ""): NAMES.label(name) for place, name in enumerate(_names(options))}
    level = Level.of(
        Choice(KEY, DIAL.label, choices=choices), top=len(choices) - 1, sight=Sight.FACE, on_card=True
    )
    return [Section(KEY, DIAL.label, [level], aside=True)]


def in_brief(options: Values) -> Iterator[str]:
    if options[KEY]:
        yield str(
            _(
                "For each level of scale above an opponent, pick one: +1 before the roll, "
                "+2 if it succeeds, or a free invoke on an advantage."
            )
        )


def level_of(actor: Actor) -> int:
    return int(actor.sheet[KEY] or 0) if actor.sheet.options[KEY] and KEY in actor.sheet.fields else 0


def with_bonus(effort: Effort, bonus: int) -> Effort:
    """A copy to be told. What a success adds is never stored, since any invoke can take it away."""
    return replace(effort, additions=[*effort.additions, Addition(Modifier(KEY, bonus, public=True))])


def _benefit(default: str = BEFORE, *, for_advantage: bool = False) -> Choice:
    choices = {key: label for key, label in BENEFITS.items() if for_advantage or key != INVOKES}
    return Choice(KEY, _("Benefit of scale"), choices=choices, default=default)


def benefit_input(table: Table, actor: Actor, *, for_advantage: bool = False) -> list[Input]:
    """It is asked before the dice are rolled, of whoever has anyone to use it on."""
    own = level_of(actor) if table.options[KEY] else 0
    if own and any(level_of(each) < own for each in table.near(actor)):
        return [replace(_benefit(for_advantage=for_advantage), hint=_("Against someone of a lower scale."))]
    return []


@dataclass(frozen=True)
class Scale:
    """How it stands in one action."""

    # That the actor is above the opponent, or below. The bounds are for an exchange from an archive.
    levels: Annotated[int, Meta(gt=-MOST_LEVELS, lt=MOST_LEVELS)] = 0
    benefit: str = BEFORE  # of whichever is higher

    @classmethod
    def between(cls, table: Table, actor: str, opponent: str, benefit: str = BEFORE) -> "Scale":
        """`benefit` is what the actor would pick."""
        levels = level_of(table[actor]) - level_of(table[opponent]) if opponent and table.options[KEY] else 0
        return cls(levels, benefit if levels >= 0 else BEFORE)

    def bonus(self, *, defending: bool = False) -> int:
        """What one side adds before it rolls."""
        return max(-self.levels if defending else self.levels, 0) if self.benefit == BEFORE else 0

    def margin(self, lead: int) -> int:
        """Given by how much the actor's total is ahead. A tie is nobody's success."""
        return lead + 2 * self.levels if self.benefit == AFTER and lead * self.levels > 0 else lead

    def invokes(self, lead: int) -> int:
        return max(self.levels, 0) if self.benefit == INVOKES and lead > 0 else 0

    def additions(self, *, defending: bool = False) -> list[Addition]:
        bonus = self.bonus(defending=defending)
        return [Addition(Modifier(KEY, bonus, public=True))] if bonus else []

    def put_on(self, effort: Effort, *, defending: bool = False) -> None:
        """In place of whatever scale gave that roll before."""
        old = [each for each in effort.additions if each.modifier.term == KEY]
        new = self.additions(defending=defending)
        effort.additions = [*new, *(each for each in effort.additions if each not in old)]
        effort.firm += len(new) - len(old)

    def lines(self, lead: int) -> list[str]:
        """Only for a benefit that depends on the outcome."""
        if added := abs(self.margin(lead) - lead):
            return [_("Scale: +%d for succeeding") % added]
        if count := self.invokes(lead):
            return [ngettext("Scale: %d more free invoke", "Scale: %d more free invokes", count) % count]
        return []

    def promise(self) -> str:
        """What the higher side is to get."""
        count = abs(self.levels)
        if self.benefit == INVOKES:
            return " ".join(self.lines(1))
        if self.benefit == AFTER:
            return _("Scale: +%d if it succeeds") % (2 * count) if count else ""
        return f"{DIAL.label} +{count}" if count else ""

    def offer(self, table: Table, defender: Actor, roll: Option) -> Option:
        """The defender's roll, where the benefit is theirs to pick. Either is one click."""
        if self.levels >= 0 or not (usual := roll.odds):
            return roll

        def odds(given: Given) -> Odds:
            bonus = self.picked(given).bonus(defending=True)
            found = usual({**given, "modifier": given.get("modifier", 0) + bonus})
            assert found, "Fate dice always have odds"
            return found

        def shortcut(skill: str, benefit: str) -> Shortcut:
            given = {"skill": skill, KEY: benefit}
            words = [skill_label(table, defender, skill), self.picked(given).promise(), odds(given).percent]
            return Shortcut(" · ".join(words), given)

        skills = [each.given["skill"] for each in roll.shortcuts]
        shortcuts = [*(shortcut(skill, BEFORE) for skill in skills), shortcut(skills[0], AFTER)]
        return replace(roll, inputs=[*roll.inputs, _benefit(self.benefit)], odds=odds, shortcuts=shortcuts)

    def picked(self, given: Given) -> "Scale":
        """With the defender's answer."""
        return replace(self, benefit=given.get(KEY, self.benefit)) if self.levels < 0 else self

    def amendments(self, *, opposed: bool, for_advantage: bool) -> list[Input]:
        gap = GAP if opposed else replace(GAP, low=0, hint="")
        return [replace(gap, default=self.levels), _benefit(self.benefit, for_advantage=for_advantage)]

    @classmethod
    def amended(cls, given: Given) -> "Scale":
        levels, benefit = given[GAP.key], given[KEY]
        return cls(levels, BEFORE if levels < 0 and benefit == INVOKES else benefit)
