from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.harm import taken_out_prompt
from rules.fate_mechanics.rolls import best_skills, rank
from rules.inputs import Choice, Input
from rules.odds import Odds
from rules.play import Actor, Option, Play, Prompt, Report, Table
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fate import aimed_at, aspects, rolling, scale, skill_roles, stunts, weapons
from rules.systems.fate.hits import AttackResult
from rules.systems.fate.moves.absorbing import Harm, Hit
from rules.systems.fate.moves.opposed import scale_in
from rules.systems.fate.moves.staged import StagedAction
from rules.systems.fate.scale import Scale
from rules.systems.fate.weapons import Arms

FOLLOWS_SKILL = ""
FATE = Aloud("fate", _("What becomes of them"), limit=1000)


def usual_harm(table: Table, actor: Actor) -> str:
    fight, tracks = table.fights.get(actor.key), list(aimed_at.own_tracks(table))
    return str(fight.settings["kind"]) if fight and fight.settings["kind"] in tracks else tracks[0]


def attack_skills(table: Table, actor: Actor) -> list[str]:
    """Under a changed table, one with no rated attack of the usual kind is first offered its best other."""
    roles = table.options[skill_roles.KEY]
    fitting = rolling.likely(actor, skill_roles.attacking(roles, usual_harm(table, actor)))
    if not skill_roles.changed(table.options) or rank(actor, fitting[0]) > 0:
        return fitting
    attacks = {skill for harm in aimed_at.own_tracks(table) for skill in skill_roles.attacking(roles, harm)}
    rated = [skill for skill in best_skills(actor) if skill in attacks and rank(actor, skill) > 0]
    return [*rated[:1], *fitting]


def harm_input(table: Table, actor: Actor) -> Choice:
    """Where the GM has said what each skill deals, an attack follows that."""
    tracks = aimed_at.own_tracks(table)
    choices = {**tracks, **aimed_at.tracks(table, actor)}
    usual = Choice("harm", _("It deals"), choices=choices, default=usual_harm(table, actor), folded=True)
    if len(tracks) > 1 and skill_roles.changed(table.options):
        return replace(
            usual, choices={FOLLOWS_SKILL: _("What the skill deals"), **choices}, default=FOLLOWS_SKILL
        )
    return usual


def with_harm(table: Table, actor: Actor, given: Given) -> Given:
    if given["harm"] != FOLLOWS_SKILL:
        return given
    roles, tracks = table.options[skill_roles.KEY], [usual_harm(table, actor), *aimed_at.own_tracks(table)]
    dealt = (harm for harm in tracks if given["skill"] in skill_roles.attacking(roles, harm))
    return {**given, "harm": next(dealt, tracks[0])}


def lead_to_harm(arms: Arms | None, gap: Scale | None) -> int:
    """The least by which an attack's total must be ahead to deal any stress."""
    return next(lead for lead in count() if (arms or Arms()).hit((gap or Scale()).margin(lead)).stress)


@dataclass(kw_only=True)
class Attack(StagedAction):
    key = action = "attack"
    target_input = "target"
    is_attack = True
    label = verb = stunts.ACTIONS["attack"]
    put_to_opponent = _("%(other)s attacks %(name)s with %(total)s")

    harm: str
    traded: bool = False  # a shift for a boost
    result: Harm | None = None
    fate: str = ""
    arms: Arms | None = None  # if the campaign had such ratings when the dice were rolled
    roles: dict[str, dict[str, list[str]]] | None = None  # its table of skills then, if not the book's

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and bool(table.opponents(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [
            *rolling.roll_inputs(table, actor, attack_skills(table, actor)),
            *weapons.weapon_input(table, actor),
            *scale.benefit_input(table, actor),
            harm_input(table, actor),
            pick_character("target", _("Target"), table.opponents(actor), as_buttons=True),
        ]

    @classmethod
    def defences(cls, given: Given) -> Sequence[str]:
        roles = given.get("roles")
        usual = skill_roles.USUAL if roles is None else roles
        return skill_roles.defending(usual, given.get("skill", ""), given["harm"])

    @classmethod
    def _completed(cls, table: Table, actor: Actor, given: Given) -> Given:
        roles = skill_roles.changed(table.options)
        return {**with_harm(table, actor, given), "opponent": given["target"], "roles": roles}

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return super().odds(table, actor, cls._completed(table, actor, given))

    @classmethod
    def lead_foreseen(cls, table: Table, actor: Actor, given: Given) -> int:
        target = table.actors.get(given["opponent"])
        arms = weapons.arms_in(table, actor, target if target and target.readable else None, given)
        return lead_to_harm(arms, scale_in(table, actor, given))

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        arms = weapons.arms_in(table, actor, None, with_harm(table, actor, given))
        if not (arms and weapons.weapon_input(table, actor)):
            return ""
        if not arms.weapon.name:
            return str(_("No weapon adds to this attack."))
        return f"{weapons.WEAPON_RATING.label}: {arms.weapon.told('')}"

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        table = play.table
        given = cls._completed(table, actor, given)
        arms = weapons.arms_in(table, actor, table[given["target"]], given)
        return cls.rolled(play, actor, given, harm=given["harm"], arms=arms, roles=given["roles"]).begun(play)

    def defences_against(self, skill: str) -> Sequence[str]:
        return self.defences({"skill": skill, "harm": self.harm, "roles": self.roles})

    def take_place_of_target(self, table: Table, protector: str) -> None:
        super().take_place_of_target(table, protector)
        if self.arms:
            kinds = weapons.kinds_met(table, table[self.effort.who], self.effort.skill, self.harm)
            self.arms = Arms(self.arms.weapon, weapons.armour_of(table[protector], kinds))

    def _knows_armour(self, table: Table) -> bool:
        """Whoever does not read the victim's sheet learns of it when the hit has landed, if they see that."""
        victim = table[self.opponent]
        return victim.readable or bool(self.settled and victim.sight)

    def _arms_known(self, table: Table) -> Arms | None:
        return self.arms.without_armour() if self.arms and not self._knows_armour(table) else self.arms

    def lead_needed(self, table: Table) -> int:
        return lead_to_harm(self._arms_known(table), self.scale)

    def _outcome(self, arms: Arms | None) -> AttackResult:
        if self.defence is None:
            return AttackResult()
        result = (arms or Arms()).hit(self.margin)
        return result.traded() if self.has_traded else result

    @property
    def has_traded(self) -> bool:
        return self.traded and self.verdict == "stylish_success" and self.stage != "press"

    @property
    def hit(self) -> int:
        return self._outcome(self.arms).stress

    @property
    def earns_boost(self) -> bool:
        return self._outcome(self.arms).boost

    def title(self, table: Table) -> str:
        return _("%(name)s attacks %(other)s") % self.names(table)

    def measure(self, table: Table) -> list[str]:
        arms, lines = self._arms_known(table), self.scale_lines()
        sides = table[self.effort.who], table[self.opponent]
        hit = arms.sum(self.margin, *sides, traded=self.has_traded) if arms and self.defence else ""
        if stress := self._outcome(arms).stress:
            harm = aimed_at.label_on(table, table[self.opponent], self.harm)
            hit = f"{harm}: {hit}" if hit else f"{harm} {stress}"
            if arms and not self._knows_armour(table):
                hit = _("%s, less any armour") % hit
        return [*lines, hit] if hit else lines

    def faced(self, table: Table) -> list[str]:
        arms = self._arms_known(table)
        return arms.before_the_defence(table[self.effort.who], table[self.opponent]) if arms else []

    def detail(self, table: Table) -> str:
        return "\n".join(filter(None, [super().detail(table), self._what_more_would_do(table)]))

    def _what_more_would_do(self, table: Table) -> str:
        """Where ratings count, the totals alone do not say what an invoke is worth."""
        arms, is_sure = self._arms_known(table), self._knows_armour(table)
        if not (arms and (arms.weapon.rating or arms.protection)):
            return ""
        short = self.lead_needed(table) - self.lead
        if self.stage == "press" and short > 0:
            sentence = ngettext("%d more would do harm", "%d more would do harm", short) % short
            return sentence if is_sure else _("%s, unless armour stops it") % sentence
        if self.stage == "resist" and (over := 1 - short) > 0 and is_sure:
            return ngettext("%d more would stop the harm", "%d more would stop the harm", over) % over
        return ""

    def amendments(self) -> list[Input]:
        return [*(self.arms.amendments() if self.arms else ()), *super().amendments()]

    def amend(self, given: Given) -> None:
        super().amend(given)
        if self.arms:
            self.arms.amend(given)

    def stand(self, play: Play, given: Given) -> None:
        self.traded = False
        super().stand(play, given)

    def stand_options(self, table: Table) -> Iterator[Option]:
        def trade(play: Play, given: Given) -> None:
            self.stand(play, given)
            self.traded = True

        yield from super().stand_options(table)
        if self.may_trade(table):
            yield Option("trade", _("One shift less, for a boost"), trade)

    def may_trade(self, table: Table) -> bool:
        return self._outcome(self._arms_known(table)).may_trade

    def yield_options(self, table: Table) -> Iterator[Option]:
        def suffer(play: Play, result: Harm) -> None:
            self.result = result
            self.settle(play)

        if self.hit:
            yield from Hit(
                table, table[self.opponent], self.effort.who, self.harm, self.hit, suffer
            ).options()
        else:
            yield from super().yield_options(table)
        if self.arms and self.arms.armour.rating and self.margin >= 0:
            yield self.arms.armour_option()

    def resolve(self, play: Play) -> None:
        if self.earns_boost:
            play.do(aspects.boost(play.table[self.effort.who]))
        if self.result and self.result.taken_out:
            self.stage = "choose"

    def choice(self, table: Table) -> Iterator[Prompt]:
        def decide(play: Play, given: Given) -> None:
            self.fate, self.stage = given.get("fate", ""), "done"

        yield taken_out_prompt(table, self.opponent, self.effort.who, FATE, decide)

    def forget(self) -> None:
        self.result, self.fate = None, ""

    def harm_lines(self, table: Table) -> list[str]:
        """What a hidden victim made of the hit is as secret as its sheet."""
        result, victim = self.result or Harm(), table[self.opponent]
        heard = [(slot, text) for slot, text in result.consequences if table.said(victim.key, text)]
        result = replace(result, consequences=heard)
        return list(result.lines(in_full=victim.readable, term=table.term)) if victim.sight else []

    def boosts_told(self, table: Table) -> list[str]:
        return self.boost_lines(table, for_actor=self._outcome(self._arms_known(table)).boost)

    def report(self, table: Table) -> Report:
        result, known = self.result or Harm(), self._outcome(self._arms_known(table))
        lines = [*self.harm_lines(table), *self.boosts_told(table)]
        report = self.told(
            table, self.title(table), lines, self.fate, stress=known.stress, taken_out=result.taken_out
        )
        return replace(report, verdict="taken_out") if result.taken_out else report
