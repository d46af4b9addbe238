from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.harm import taken_out_prompt
from rules.inputs import Choice, Input
from rules.odds import Odds
from rules.play import Actor, Option, Play, Prompt, Report, Table
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fate import aspects, rolling, stunts
from rules.systems.fate.moves.absorbing import Harm, Hit
from rules.systems.fate.moves.staged import StagedAction
from rules.systems.fate.stress import harm_label, harms

MELEE, RANGED = "fight", "shoot"
ATTACKS = {"physical": (MELEE, RANGED), "mental": ("provoke",)}
DEFENCES = {"physical": ("athletics", MELEE), "mental": ("will",)}
FATE = Aloud("fate", _("What becomes of them"), limit=1000)


def usual_harm(table: Table, actor: Actor) -> str:
    fight, tracks = table.fights.get(actor.key), harms(table.options)
    return str(fight.settings["kind"]) if fight and fight.settings["kind"] in tracks else tracks[0]


def attack_skills(table: Table, actor: Actor) -> list[str]:
    return rolling.likely(actor, ATTACKS.get(usual_harm(table, actor), ()))


@dataclass(kw_only=True)
class Attack(StagedAction):
    key = action = "attack"
    target_input = "target"
    is_attack = True
    label = verb = stunts.ACTIONS["attack"]

    harm: str
    traded: bool = False  # a shift for a boost
    result: Harm | None = None
    fate: str = ""

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and bool(table.opponents(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        tracks = {harm: harm_label(harm) for harm in harms(table.options)}
        return [
            *rolling.roll_inputs(table, actor, attack_skills(table, actor)),
            Choice("harm", _("It deals"), choices=tracks, default=usual_harm(table, actor), folded=True),
            pick_character("target", _("Target"), table.opponents(actor), as_buttons=True),
        ]

    @classmethod
    def defences(cls, given: Given) -> Sequence[str]:
        usual = DEFENCES.get(given["harm"], ())
        may_be_ranged = given.get("skill", "") in (RANGED, "")
        return [skill for skill in usual if not (may_be_ranged and skill == MELEE)]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return super().odds(table, actor, {**given, "opponent": given["target"]})

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls.rolled(play, actor, {**given, "opponent": given["target"]}, harm=given["harm"]).begun(play)

    def defences_against(self, skill: str) -> Sequence[str]:
        return self.defences({"skill": skill, "harm": self.harm})

    @property
    def has_traded(self) -> bool:
        return self.traded and self.verdict == "stylish_success" and self.stage != "press"

    @property
    def hit(self) -> int:
        return max(self.margin - self.has_traded, 0)

    @property
    def earns_boost(self) -> bool:
        return self.has_traded or self.verdict == "tie"

    def title(self, table: Table) -> str:
        return _("%(name)s attacks %(other)s") % self.names(table)

    def measure(self, table: Table) -> list[str]:
        return [f"{harm_label(self.harm)} {hit}"] if (hit := self.hit) else []

    def stand(self, play: Play, given: Given) -> None:
        self.traded = False
        super().stand(play, given)

    def stand_options(self, table: Table) -> Iterator[Option]:
        def trade(play: Play, given: Given) -> None:
            self.stand(play, given)
            self.traded = True

        yield from super().stand_options(table)
        if self.verdict == "stylish_success":
            yield Option("trade", _("One shift less, for a boost"), trade)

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

    def report(self, table: Table) -> Report:
        result, victim = self.result or Harm(), table[self.opponent]
        heard = [(slot, text) for slot, text in result.consequences if table.said(victim.key, text)]
        result = replace(result, consequences=heard)
        # What a hidden victim made of the hit is as secret as its sheet.
        lines = list(result.lines(in_full=victim.readable)) if victim.sight else []
        lines += self.boost_lines(table, for_actor=self.earns_boost)
        report = self.told(
            table, self.title(table), lines, self.fate, stress=self.hit, taken_out=result.taken_out
        )
        return replace(report, verdict="taken_out") if result.taken_out else report
