"""Tests and attacks. Only the active side rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Flag, Input, Number, refuse_unused
from rules.odds import Odds
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import EndTurn
from rules.play.hits import TRACK, aiming_input, landing_input
from rules.play.lending import lending_input, lent
from rules.play.picks import faces_input, pick_character
from rules.play.prompts import Given
from rules.refusals import Invalid
from rules.sheets.added import added_ratings
from rules.systems.roll_under import trial as trials
from rules.systems.roll_under.damage import AMOUNT, POOL, Blow, roll_amount, wound
from rules.systems.roll_under.target import UNKNOWN_ODDS, damage_bonus
from rules.systems.roll_under.traits import ATTRIBUTES
from rules.systems.roll_under.trial import BASE, MODIFIER, PASSIVE, Trait, Trial

IMPOSSIBLE = Flag("impossible", _("Impossible, even on a 1"), folded=True)
AGAINST = Choice(
    "against", _("They resist with"), choices={"": _("The usual one"), **ATTRIBUTES}, folded=True
)


def _against(others: Sequence[Actor]) -> Choice:
    """With the added ratings of those whose sheets the reader knows."""
    sheets = [each.sheet for each in others if each.readable]
    added = {key: each.label for sheet in sheets for key, each in added_ratings(sheet, "attributes").items()}
    return replace(AGAINST, choices={**AGAINST.choices, **added})


def _rare_inputs(table: Table, others: Sequence[Actor]) -> list[Input]:
    return [BASE, _against(others), *([IMPOSSIBLE] if table.is_gm else []), *faces_input(table, signs={})]


@dataclass
class Test(Move):
    key = "test"
    target_input = "opponent"
    label = _("Make a test")
    verb = _("Roll")
    group = _("Act")
    rolls = True

    trial: Trial

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        others = [each for each in table.near(actor) if each is not actor]
        opponent = pick_character("opponent", _("Opposed by"), others, nobody=_("Nobody"))
        passive = replace(PASSIVE, hint=_("If nobody opposes."))
        own = [trials.trait_input(actor), *lending_input(table, actor), MODIFIER]
        return [*own, passive, opponent, *_rare_inputs(table, others)]

    @classmethod
    def trait(cls, actor: Actor, given: Given) -> Trait:
        return trials.trait_of(actor, given["trait"], given["base"])

    @classmethod
    def passive(cls, table: Table, trait: Trait, given: Given) -> int:
        opponent = given["opponent"]
        return (
            trials.resistance(table[opponent], trait, given["against"]) if opponent else int(given["passive"])
        )

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        is_known = table[given["opponent"]].readable if given["opponent"] else "passive" in given
        try:
            trait = cls.trait(actor, given)
        except Invalid:
            return UNKNOWN_ODDS
        if not is_known:
            return UNKNOWN_ODDS
        passive, added = cls.passive(table, trait, given), given["modifier"] + lent(given)
        target = trials.target_for(table, actor, trait, passive, added)
        return replace(target, impossible=given.get("impossible", False)).odds

    @classmethod
    def attempt(cls, play: Play, actor: Actor, given: Given) -> Trial:
        trait = cls.trait(actor, given)
        if given["opponent"]:
            refuse_unused([PASSIVE], given, _("An opponent's sheet gives the passive value."))
        else:
            refuse_unused([AGAINST], given, _("Choose who resists."))
        if given["base"] != trait.base:
            refuse_unused([BASE], given, _("Only a skill has a base attribute."))
        return Trial.roll(play, actor, trait, cls.passive(play.table, trait, given), given, given["opponent"])

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(cls.attempt(play, actor, given))

    @property
    def involved(self) -> list[str]:
        return [who for who in (self.trial.who, self.trial.opponent) if who]

    @property
    def finished(self) -> bool:
        return True

    def prompts(self, table: Table) -> Iterator[Prompt]:
        target = self.trial.target
        inputs = [
            replace(MODIFIER, default=self.trial.modifier),
            replace(PASSIVE, default=target.passive),
            replace(IMPOSSIBLE, default=target.impossible, folded=False),
        ]
        yield Prompt("gm", GM, [Option("amend", _("Amend"), self.amend, inputs, minor=True)])

    def amend(self, play: Play, given: Given) -> None:
        self.trial.amend(given["modifier"], given["passive"])
        self.trial.target.impossible = given["impossible"]

    def title(self, table: Table) -> str:
        names = {"name": table.name(self.trial.who), "other": table.name(self.trial.opponent)}
        return _("%(name)s against %(other)s") % names if self.trial.opponent else names["name"]

    def report(self, table: Table) -> Report:
        trial = self.trial
        facts = {"target": trial.target.number} if trial.shows_target(table) else {}
        return Report(self.title(table), "", [trial.told(table)], trial.verdict, [trial.sum(table)], facts)


@dataclass
class Attack(Test):
    """The game has no table of weapons: on a hit the GM names the damage, and the bonus is added to it."""

    key = "attack"
    is_attack = True
    label = verb = pgettext_lazy("move", "Attack")
    takes_turn = True

    round: str = ""
    blow: Blow | None = None
    settled_after: int | None = None
    aimed: str = ""  # at one of an overlay's tracks

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(table.opponents(actor))

    @classmethod
    def weapons(cls, actor: Actor) -> list[Trait]:
        trained = [skill for skill in trials.skills_of(actor) if skill.combat]
        return trained or trials.own_ratings(actor) or [trials.trait_of(actor, "street_fighting")]

    @classmethod
    def shortcuts(cls, table: Table, actor: Actor) -> list[Shortcut]:
        return [
            Shortcut(f"{cls.label}: {table.term(skill.name)} {skill.value(actor)}", {"trait": skill.name})
            for skill in cls.weapons(actor)[:3]
        ]

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        opponent = pick_character("opponent", _("Target"), table.opponents(actor), as_buttons=True)
        return [
            trials.trait_input(actor, cls.weapons(actor)[0].name),
            *lending_input(table, actor),
            MODIFIER,
            *aiming_input(table.opponents(actor)),
            *_rare_inputs(table, table.opponents(actor)),
            opponent,
        ]

    @classmethod
    def trait(cls, actor: Actor, given: Given) -> Trait:
        return replace(super().trait(actor, given), combat=True)

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        attack = cls(
            cls.attempt(play, actor, given), play.table.round_of(actor.key), aimed=given.get(TRACK, "")
        )
        if not attack.trial.succeeds:
            attack._settle(play)
        return attack

    @property
    def finished(self) -> bool:
        return self.blow is not None or not self.trial.succeeds

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            bonus = Number("bonus", _("Damage bonus"), low=0, high=100, default=self._bonus(table))
            amounts = [
                Shortcut(f"{amount} + {bonus.default}", {"amount": str(amount)}) for amount in (1, 2, 3)
            ]
            inputs = [AMOUNT, bonus, *landing_input(table[self.trial.opponent].sheet, POOL, self.aimed)]
            option = Option("damage", _("Other damage…"), self._strike, inputs, shortcuts=amounts)
            names = {"name": table.name(self.trial.who), "other": table.name(self.trial.opponent)}
            question = _("%(name)s hits %(other)s") % names
            yield Prompt("damage", GM, [option], question, str(_("How much damage, before the bonus?")))
        yield from super().prompts(table)

    def amend(self, play: Play, given: Given) -> None:
        if self.settled_after is not None:
            play.take_back(self.settled_after)
        self.blow = self.settled_after = None
        super().amend(play, given)
        if not self.trial.succeeds:
            self._settle(play)

    def title(self, table: Table) -> str:
        return _("%(name)s attacks %(other)s") % {
            "name": table.name(self.trial.who),
            "other": table.name(self.trial.opponent),
        }

    def report(self, table: Table) -> Report:
        report = super().report(table)
        if self.blow is None:
            return report
        facts = report.facts | {"damage": self.blow.damage, "down": self.blow.down}
        return replace(report, lines=[*report.lines, self.blow.line(table)], facts=facts)

    def _bonus(self, table: Table) -> int:
        attributes = table[self.trial.who].sheet["attributes"]
        if not self.trial.trait.ranged:
            return damage_bonus(attributes["strength"])
        return damage_bonus(attributes["dexterity"]) if table.options["dexterity_bonus"] == "damage" else 0

    def _strike(self, play: Play, given: Given) -> None:
        trial = self.trial
        damage = roll_amount(play, trial.who, given["amount"]) + given["bonus"]
        self.blow = wound(play, trial.opponent, damage, trial.who, given.get(TRACK, ""))
        self._settle(play)

    def _settle(self, play: Play) -> None:
        self.settled_after = play.table.now
        play.do(EndTurn(self.trial.who, self.round))
