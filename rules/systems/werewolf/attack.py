"""Attack, dodge and damage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Input, Number
from rules.odds import Odds
from rules.play import GM, Actor, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import EndTurn
from rules.play.hits import TRACK, aiming_input, landing_input
from rules.play.lending import lending_input, lent
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.systems.werewolf import attempts, health
from rules.systems.werewolf.attempts import DIFFICULTY, EXTRA_DICE, Attempt, PoolMove
from rules.systems.werewolf.forms import CLAWED
from rules.systems.werewolf.harm import AMOUNT, HEALTH, KIND, Harm
from rules.systems.werewolf.pools import MAX_DICE, USUAL_DIFFICULTY, Counting, margin
from rules.systems.werewolf.testing import odds_of_pool

DAMAGE_DICE = Number(
    "damage_dice", _("Damage dice"), hint=_("Claws roll Strength + 1."), low=0, high=MAX_DICE
)
DODGING = ["dexterity", "dodge"]


def dodging(actor: Actor, given: Given) -> list[str]:
    if "attribute" in given:
        return attempts.traits_in(given)
    attribute, ability = DODGING
    return ["" if "attributes" in actor.sheet.hidden else attribute, attempts.usual_ability(actor, ability)]


@dataclass
class Attack(PoolMove):
    key = "attack"
    target_input = "target"
    is_attack = True
    label = verb = pgettext_lazy("move", "Attack")
    takes_turn = True

    attack: Attempt
    target: str
    damage_dice: int
    kind: str
    began: int
    round: str
    defended: bool = False
    dodge: Attempt | None = None
    damage: Attempt | None = None
    harm: Harm | None = None
    soak: Attempt | None = None  # of a harm that was taken back
    aimed: str = ""  # at one of an overlay's tracks

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and bool(table.opponents(actor))

    @classmethod
    def suggested(cls, table: Table, actor: Actor) -> Given:
        bare_hands = {DAMAGE_DICE.key: attempts.strength(actor), KIND.key: "C"}
        return {} if actor.sheet["form"] in CLAWED else bare_hands

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        claws = attempts.strength(actor) + 1
        return [
            *attempts.pool_inputs(table, actor, "dexterity", attempts.usual_ability(actor, "brawl")),
            replace(DAMAGE_DICE, default=claws),
            replace(KIND, default="G"),
            *aiming_input(table.opponents(actor)),
            replace(EXTRA_DICE, folded=True),
            *([replace(DIFFICULTY, folded=True)] if table.is_gm else []),
            *attempts.real_dice(table),
            pick_character("target", _("Target"), table.opponents(actor), as_buttons=True),
        ]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds | None:
        """Of hitting a target who dodges, where the reader knows their dice."""
        own = odds_of_pool(table, cls.pool(actor, given), given.get("difficulty", USUAL_DIFFICULTY))
        target = table.actors.get(given["target"])
        if not (own and target and target.readable):
            return own and replace(own, chance=None, target=None)
        dodge = Counting.of(table.options).odds(
            attempts.action_dice(target, dodging(target, {})), USUAL_DIFFICULTY
        )
        pairs = product(own.totals.items(), dodge.totals.items())
        chance = sum((p * q for (ours, p), (theirs, q) in pairs if margin(ours, theirs) > 0), Fraction())
        return replace(own, chance=chance, target=None)

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        attempt, table = Attempt.act(play, actor, attempts.traits_in(given), given), play.table
        attempt.difficulty = given.get("difficulty", attempt.difficulty)
        attack = cls(
            attempt,
            given["target"],
            given["damage_dice"],
            given["kind"],
            table.now,
            table.round_of(actor.key),
            aimed=given.get(TRACK, ""),
        )
        attack._go_on(play)
        return attack

    def answer(self, play: Play, option: Option, given: object) -> None:
        super().answer(play, option, given)
        self._go_on(play)

    @property
    def margin(self) -> int:
        return margin(self.attack.successes, self.dodge.successes if self.dodge else 0)

    @property
    def involved(self) -> list[str]:
        return [self.attack.who, self.target]

    @property
    def finished(self) -> bool:
        return self.margin < 1 or bool(self.harm and self.harm.finished)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.harm:
            yield from self.harm.prompts(table)
        elif not self.finished:
            yield self._question(table)
        inputs = [replace(DIFFICULTY, default=self.attack.difficulty)]
        if self.dodge:
            label = _("Difficulty of the dodge")
            inputs.append(
                replace(DIFFICULTY, key="dodge_difficulty", label=label, default=self.dodge.difficulty)
            )
        yield Prompt("gm", GM, [Option("amend", _("Amend"), self._amend, inputs, minor=True)])

    def report(self, table: Table) -> Report:
        hits = self.margin > 0
        rolls = [self.attack, self.dodge, self.damage if hits else None, self.harm and self.harm.soak]
        verdict = (
            "botch"
            if self.attack.verdict == "botch"
            else "miss"
            if not hits
            else "hit"
            if self.defended
            else ""
        )
        return Report(
            _("%(name)s attacks %(other)s") % self._names(table),
            rolls=[each.told(table) for each in rolls if each],
            verdict=verdict,
            lines=self.harm.lines(table) if self.harm else [],
            facts={"damage": self.harm.taken} if self.harm else {},
        )

    def _names(self, table: Table) -> dict[str, str]:
        return {"name": table.name(self.attack.who), "other": table.name(self.target)}

    def _go_on(self, play: Play) -> None:
        """Whatever needs nobody's decision."""
        if self.finished:
            play.do(EndTurn(self.attack.who, self.round))
        elif (
            self.defended and not self.damage and not (self.attack.entered and self._damage_dice(play.table))
        ):
            self._roll_damage(play, {})

    def _damage_dice(self, table: Table) -> int:
        extra = self.margin - 1 if table.options["margin_adds_damage"] else 0
        return attempts.harm_dice(table[self.attack.who], self.damage_dice + extra)

    def _roll_damage(self, play: Play, given: Given) -> None:
        size = self._damage_dice(play.table)
        self.damage = Attempt.roll(play, self.attack.who, ["damage"], size, given.get("dice"), harm=True)

    def _question(self, table: Table) -> Prompt:
        if self.damage:
            return self._ask_for_damage(table, self.damage)
        return self._ask_for_dice(table) if self.defended else self._ask_for_dodge(table)

    def _ask_for_dice(self, table: Table) -> Prompt:
        """Whoever attacked with real dice will want to roll those for damage too."""
        hit, dice = _("%(name)s hits %(other)s") % self._names(table), self._damage_dice(table)
        faces, at_once = attempts.real_dice(table, dice), [Shortcut(_("Roll"), {})]
        roll = Option("roll", _("With real dice…"), self._roll_damage, faces, shortcuts=at_once)
        return Prompt("dice", self.attack.who, [roll], hit, f"{DAMAGE_DICE.label}: {dice}")

    def _ask_for_dodge(self, table: Table) -> Prompt:
        target = table[self.target]
        usual = dodging(target, {})
        # The game has one way to dodge. Only an overlay's ratings make it a choice.
        traits = attempts.trait_inputs(target, *usual) if target.sheet.rolled_as else []
        inputs = [*traits, *lending_input(table, target), EXTRA_DICE, *attempts.real_dice(table)]

        def preview(given: Given) -> str:
            return attempts.dice_to_roll(
                attempts.action_dice(target, dodging(target, given), given["modifier"], lent(given))
            )

        at_once = (
            [Shortcut(pgettext_lazy("move", "Dodge"), {})] if attempts.action_dice(target, usual) else []
        )
        dodge = Option("dodge", _("Another way…"), self._dodge, inputs, shortcuts=at_once, preview=preview)
        stand = Option("stand", _("Do not dodge"), self._stand)
        options = [dodge, stand] if attempts.may_roll(table, target) else [stand]
        return Prompt("dodge", self.target, options, _("%(name)s attacks %(other)s") % self._names(table))

    def _ask_for_damage(self, table: Table, damage: Attempt) -> Prompt:
        amount = max(damage.successes, 0)
        kinds = dict.fromkeys([self.kind, *health.KINDS])
        shortcuts = [Shortcut(f"{amount} {kind} · {health.KINDS[kind]}", {"kind": kind}) for kind in kinds]
        inputs = [replace(AMOUNT, default=amount), replace(KIND, default=self.kind)]
        inputs += landing_input(table[self.target].sheet, HEALTH, self.aimed)
        option = Option("damage", _("Other damage…"), self._deal, inputs, shortcuts=shortcuts)
        warning = (
            "" if health.can_soak(self.kind, table.options) else _("Aggravated damage cannot be soaked.")
        )
        return Prompt("damage", GM, [option], _("%(name)s hits %(other)s") % self._names(table), str(warning))

    def _dodge(self, play: Play, given: Given) -> None:
        target = play.table[self.target]
        self.dodge, self.defended = Attempt.act(play, target, dodging(target, given), given), True

    def _stand(self, play: Play, given: Given) -> None:
        self.defended = True

    def _deal(self, play: Play, given: Given) -> None:
        self.harm = Harm.deal(play, self.target, given, self.soak)

    def _amend(self, play: Play, given: Given) -> None:
        play.take_back(self.began)
        self.soak = (self.harm and self.harm.soak) or self.soak
        self.harm, self.attack.difficulty = None, given["difficulty"]
        if self.dodge:
            self.dodge.difficulty = given["dodge_difficulty"]
        if self.damage and self.margin > 0 and play.table.options["margin_adds_damage"]:
            self.damage.resize(play, self._damage_dice(play.table))
