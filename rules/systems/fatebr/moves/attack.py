"""An attack, from the first roll to the last consequence.

defend → press → absorb → done          the defender rolls, the attacker stands, the victim chooses
           ↑       ↓ ↘
           resist     terms, fate       the defender spends; offers to concede; is taken out
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from rules.fate_mechanics.conflicts import defends_unasked
from rules.fate_mechanics.harm import taken_out_prompt
from rules.fate_mechanics.rolls import MODIFIER, rank
from rules.inputs import Choice, Input
from rules.odds import Odds, odds_of
from rules.outcomes import Term, terms_told
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import EndTurn, LeaveFight
from rules.play.hits import TRACK, aiming_input, marked_lines, track_name
from rules.play.lending import lending_input
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fatebr import harm, ladder, rolling
from rules.systems.fatebr.combat import (
    ARMOUR,
    ATTACK_SKILLS,
    DEFENCE_SKILLS,
    HARMS,
    SHIELD,
    WEAPON,
    arms,
    harm_in,
    harms,
    weapon_for,
)
from rules.systems.fatebr.moves.absorbing import Wound, absorbing_options, mark_boxes
from rules.systems.fatebr.moves.concession import TERMS, Concession
from rules.systems.fatebr.rolling import Side
from rules.systems.fatebr.spending import spending_options, veto_options
from rules.vocabulary import quoted, signed

FATE = Aloud(
    "fate",
    _("What becomes of them"),
    hint=_("It must suit the conflict. Death is not automatic."),
    limit=1000,
)


@dataclass
class Attack(Move):
    key = "attack"
    target_input = "target"
    is_attack = True
    label = verb = pgettext_lazy("move", "Attack")
    group = _("Act")
    rolls = True
    takes_turn = True

    attack: Side
    target: str
    harm: str
    weapon: int
    tie_hits: bool
    round: str
    stage: Literal["defend", "press", "absorb", "resist", "terms", "fate", "done"] = "defend"
    defence: Side | None = None
    armour: int = 0
    concession: Concession | None = None
    wound: Wound | None = None
    taken_out: bool = False
    fate: str = ""
    settled_after: int | None = None  # the last event before its outcome was applied
    aimed: str = ""  # at one of an overlay's tracks

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(table.opponents(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        kind = harm_in(table, actor)
        return [
            rolling.skill_input(actor, default=rolling.likely_skills(actor, ATTACK_SKILLS[kind])[0]),
            *lending_input(table, actor),
            replace(MODIFIER, folded=True),
            replace(WEAPON, hint=_("Empty for what the sheet says."), folded=True),
            Choice("harm", _("It deals"), choices=harms(table), default=kind, folded=True),
            *aiming_input(table.opponents(actor)),
            *rolling.faces_input(table),
            pick_character("target", _("Target"), table.opponents(actor), as_buttons=True),
        ]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        mine = rolling.expected(table, actor, given)
        if not given["target"]:
            return odds_of(mine)
        target, kind = table[given["target"]], given["harm"]
        best = rank(target, rolling.likely_defences(target, DEFENCE_SKILLS[kind])[0])
        by = 0 if table.options["tie_hits"] else 1
        return rolling.odds_opposed(table, mine, target, best + arms(target, "shield", kind), by)

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        if not (bonus := weapon_for(actor, given)):
            return str(_("No weapon adds to this attack."))
        name = actor.sheet["arms"]["weapon"]["name"] if given["weapon"] is None else ""
        return " ".join(filter(None, [f"{WEAPON.label}:", name, signed(bonus)]))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        table, kind = play.table, given["harm"]
        weapon, side = weapon_for(actor, given), Side.roll(play, actor, given)
        attack = cls(
            side, given["target"], kind, weapon, table.options["tie_hits"], table.round_of(actor.key)
        )
        attack.aimed = given.get(TRACK, "")
        if defends_unasked(table, actor.key, attack.target):
            best = rolling.likely_defences(table[attack.target], DEFENCE_SKILLS[kind])[0]
            attack._defend(play, {"skill": best})
        return attack

    @property
    def involved(self) -> list[str]:
        return [self.attack.who, self.target]

    @property
    def finished(self) -> bool:
        return self.stage == "done"

    @property
    def margin(self) -> int:
        return self.attack.total - self.defence.total if self.defence else 0

    @property
    def to_hit(self) -> int | None:
        return self.defence.total + (0 if self.tie_hits else 1) if self.defence else None

    @property
    def to_avoid(self) -> int:
        return self.attack.total + (1 if self.tie_hits else 0)

    @property
    def stress(self) -> int:
        return harm.stress_of(self.margin, self.weapon, self.armour, tie_hits=self.tie_hits)

    @property
    def verdict(self) -> str:
        if self.defence is None:
            return ""
        return "hit" if harm.hits(self.margin, tie_hits=self.tie_hits) else "miss"

    def prompts(self, table: Table) -> Iterator[Prompt]:
        match self.stage:
            case "defend":
                yield self._defence_prompt(table)
            case "press":
                options = [
                    Option("stand", _("Let it stand"), self._stand),
                    *spending_options(table, self.attack, self.to_hit),
                ]
                yield Prompt("press", self.attack.who, options, self._standing(table), self._sum(table))
            case "absorb" | "resist":
                yield self._victim_prompt(table)
            case "terms" if self.concession:
                yield self.concession.prompt(table, self._hear_answer)
            case "fate":
                yield taken_out_prompt(table, self.target, self.attack.who, FATE, self._narrate)
        if self.defence:
            vetoes = veto_options(table, [self.attack, self.defence], self._reopen)
            yield Prompt("gm", GM, [*vetoes, self._amendment(table)])

    def report(self, table: Table) -> Report:
        title = _("%(name)s attacks %(other)s") % self._names(table)
        rolls = [side.told(table) for side in (self.attack, self.defence) if side]
        lines = [self._sum(table)] if self.defence else []
        if self.concession:
            answer = table.term(self.concession.answer)
            lines.append(f"{self.concession.title(table)}: {quoted(self.concession.terms)} {answer}".strip())
        if self.wound:
            lines += marked_lines(table, self.target, self.wound.added)
            lines += self.wound.lines(partial(table.said, self.target))
        facts = {"stage": self.stage, "taken_out": self.taken_out}
        known = {"margin": self.margin, "stress": self.stress} if self.defence else {}
        verdict = "taken_out" if self.taken_out else self.verdict
        return Report(title, self.fate, rolls, verdict, lines, facts | known)

    def _names(self, table: Table) -> dict[str, str]:
        return {"name": table.name(self.attack.who), "other": table.name(self.target)}

    def _sum(self, table: Table) -> str:
        margin = _("Margin %s") % signed(self.margin)
        if self.verdict == "miss":
            return margin
        sees_victim = table[self.target].readable
        terms = [
            Term(str(WEAPON.label), self.weapon, sees_victim or table[self.attack.who].readable),
            Term(str(ARMOUR.label), -self.armour, sees_victim),
        ]
        stress = self.stress
        parts = [margin, *terms_told(terms, stress - self.margin)]
        likeliest = harm.tracks(table[self.target], self.harm, self.aimed)[0]
        track = track_name(table, self.target, likeliest) or HARMS[self.harm]
        return f"{' · '.join(parts)} → {track} {stress}"

    def _standing(self, table: Table) -> str:
        sentence = _("%(name)s hits %(other)s") if self.verdict == "hit" else _("%(name)s misses %(other)s")
        return sentence % self._names(table)

    def _defence_prompt(self, table: Table) -> Prompt:
        target = table[self.target]
        shield = arms(target, "shield", self.harm)
        option = rolling.roll_option(
            table,
            target,
            self._defend,
            skills=rolling.likely_defences(target, DEFENCE_SKILLS[self.harm]),
            target=self.to_avoid,
            inputs=[
                replace(SHIELD, default=shield),
                replace(ARMOUR, default=arms(target, "armour", self.harm)),
            ],
            shield=shield,
        )
        attacker, total = table.name(self.attack.who), ladder.name(self.attack.total)
        question = _("%(name)s defends against %(other)s, who has %(total)s")
        words = {"name": target.name, "other": attacker, "total": total}
        return Prompt("defend", target.key, [option], question % words)

    def _defend(self, play: Play, given: Given) -> None:
        target = play.table[self.target]
        self.defence = Side.roll(play, target, given, given.get("shield", arms(target, "shield", self.harm)))
        self.armour, self.stage = given.get("armour", arms(target, "armour", self.harm)), "press"

    def _resist(self, defence: Side, play: Play, given: Given) -> None:
        defence.stand()
        self.stage = "press"

    def _stand(self, play: Play, given: Given) -> None:
        self.attack.stand()
        if self.stress:
            self.stage = "absorb"
        else:
            self._settle(play)

    def _victim_prompt(self, table: Table) -> Prompt:
        assert self.defence, "the victim is asked only once both have rolled"
        victim = table[self.target]
        spending = spending_options(
            table, self.defence, self.to_avoid, lambda play: setattr(self, "stage", "resist")
        )
        if self.stage == "resist":
            # The attacker gets to answer whatever was spent, before anything is marked.
            stand = Option("stand", _("Let it stand"), partial(self._resist, self.defence))
            return Prompt("resist", victim.key, [stand, *spending], self._standing(table), self._sum(table))
        free = harm.room(victim, self.harm, self.aimed)
        options = list(
            absorbing_options(victim, self.attack.who, self.harm, self.stress, self._suffer, self.aimed)
        )
        if self.concession is None:
            options.append(Option("concede", _("Concede"), self._concede, [TERMS]))
        if harm.absorb(self.stress, len(harm.free_boxes(victim, self.harm, self.aimed)), []).taken_out:
            options.append(
                Option("fall", pgettext_lazy("one's own choice", "Taken out"), self._fall, grave=True)
            )
        question = ngettext(
            "%(name)s takes %(stress)d stress, with %(free)d box free",
            "%(name)s takes %(stress)d stress, with %(free)d boxes free",
            free,
        ) % {"name": victim.name, "stress": self.stress, "free": free}
        return Prompt("absorb", victim.key, [*options, *spending], question, self._sum(table))

    def _suffer(self, play: Play, wound: Wound) -> None:
        self.wound = wound
        self._settle(play)

    def _fall(self, play: Play, given: Given) -> None:
        victim = play.table[self.target]
        mark_boxes(play, victim, self.harm, self.stress, self.aimed)
        play.do(LeaveFight(victim.key, "taken_out"))
        self._settle(play)
        self.taken_out, self.stage = True, "fate"

    def _narrate(self, play: Play, given: Given) -> None:
        self.fate, self.stage = given.get("fate", ""), "done"

    def _concede(self, play: Play, given: Given) -> None:
        self.concession, self.stage = Concession(self.target, self.attack.who, given["terms"]), "terms"

    def _hear_answer(self, play: Play) -> None:
        if self.concession and self.concession.answer == "accepted":
            self._settle(play)
        else:
            self.stage = "absorb"

    def _settle(self, play: Play) -> None:
        self.settled_after, self.stage = play.table.now, "done"
        play.do(EndTurn(self.attack.who, self.round))

    def _reopen(self, play: Play) -> None:
        """Boxes, consequence and free invoke go back together, and the same dice are read again."""
        if self.settled_after is not None:
            play.take_back(self.settled_after)
        if self.concession and self.concession.answer != "refused":
            self.concession = None
        self.settled_after = self.wound = None
        self.taken_out, self.fate, self.stage = False, "", "press"

    def _amendment(self, table: Table) -> Option:
        attack, defence = self.attack, self.defence
        assert defence, "the GM amends an attack only once both have rolled"

        def amend(play: Play, given: Given) -> None:
            self._reopen(play)
            attack.modifier = given["attack"]
            defence.modifier, defence.shield = given["defence"], given["shield"]
            self.weapon, self.armour, self.harm = given["weapon"], given["armour"], given["harm"]
            if self.stress:
                self.stage = "absorb"

        inputs = [
            replace(MODIFIER, key="attack", label=_("Attack's modifier"), default=attack.modifier),
            replace(MODIFIER, key="defence", label=_("Defence's modifier"), default=defence.modifier),
            replace(WEAPON, default=self.weapon),
            replace(ARMOUR, default=self.armour),
            replace(SHIELD, default=defence.shield),
            Choice(
                "harm", _("It deals"), choices=harms(table) | {self.harm: HARMS[self.harm]}, default=self.harm
            ),
        ]
        return Option("amend", _("Amend"), amend, inputs, minor=True)
