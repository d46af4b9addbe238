"""Support makes an Advantage, a Disadvantage, an aspect or a Boost. A player asks the GM before rolling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Flag, Input, refuse_unused
from rules.odds import Odds
from rules.play import GM, Actor, Aspect, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import PlaceAspect
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.upkeep import LASTS, LEFT, check_duration
from rules.play.words import Aloud
from rules.refusals import Refused
from rules.systems.squad import aspects, rolls
from rules.systems.squad.bouts import Bout
from rules.systems.squad.checks import odds_to_beat
from rules.systems.squad.rolled_move import RolledMove, act, can_act
from rules.systems.squad.scopes import scope_input
from rules.systems.squad.traits import ROLLS
from rules.vocabulary import quoted

DIFFICULTY = replace(rolls.DIFFICULTY, default=2)
OPPOSED = Flag("opposed", _("Its target defends, in place of a difficulty"))


@dataclass
class Support(RolledMove):
    key = "support"
    target_input = "target"
    label = ROLLS["support"]
    verb = _("Propose")
    takes_turn = True
    rolls = False  # not until the GM has agreed

    who: str = ""
    target: str = ""
    text: str = ""
    terms: dict[str, Any] = field(default_factory=dict)
    ruling: str = ""  # agreed, or refused

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        near = sorted(table.near(actor), key=lambda each: each is not actor)
        return [
            Aloud("text", _("What it makes"), required=True),
            replace(aspects.KIND, default="modifier"),
            aspects.BONUS,
            scope_input(table.options),
            pick_character("target", _("On whom"), near, nobody=_("Scene")),
            replace(aspects.WHOLE_SQUAD, folded=False, hint=_("With nobody chosen, your own squad.")),
        ]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        terms = {key: given[key] for key in ("kind", "bonus", "scope", "whole_squad")}
        target = given["target"] or (actor.key if given["whole_squad"] else "")
        inputs = cls.inputs(play.table, actor)
        aspects.check_details(inputs, given["kind"], play.table.actors.get(target), given)
        return cls([], who=actor.key, target=target, text=given["text"], terms=terms)

    @property
    def involved(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.who, self.target])))

    @property
    def finished(self) -> bool:
        return self.ruling == "refused" or (bool(self.bouts) and super().finished)

    def title(self, table: Table) -> str:
        return f"{table.name(self.who)} · {self.label}"

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if self.bouts:
            yield from super().prompts(table)
        elif self.ruling == "agreed":
            yield self._ask_to_roll(table)
        elif not self.ruling:
            yield self._ask_the_gm(table)

    def report(self, table: Table) -> Report:
        report = super().report(table) if self.bouts else Report(self.title(table))
        return replace(
            report,
            verdict="refused" if self.ruling == "refused" else report.verdict,
            lines=[self._aim(table), *report.lines],
        )

    def succeed(self, play: Play, bout: Bout, margin: int) -> None:
        play.do(PlaceAspect(self._aspect(play.table, self.new_ref(play, bout))))

    def _aspect(self, table: Table, ref: str = "") -> Aspect:
        terms = self.terms
        details = {key: terms[key] for key in ("kind", "bonus", "scope", "whole_squad")}
        scene, lasts, left = table[self.who].scene, terms.get("lasts", ""), terms.get("left", 1)
        return Aspect(ref, self.text, on=self.target, scene=scene, lasts=lasts, left=left, details=details)

    def _aim(self, table: Table) -> str:
        on = table.name(self.target) if self.target else str(_("Scene"))
        aspect = self._aspect(table)
        return " · ".join(filter(None, [quoted(table.wording(aspect)), on, aspects.note(table, aspect)]))

    def _ask_the_gm(self, table: Table) -> Prompt:
        proposed = [aspects.KIND, aspects.BONUS, scope_input(table.options)]
        inputs = [
            *(replace(each, default=self.terms[each.key]) for each in proposed),
            replace(LASTS, default=aspects.boost_life(table)) if self.terms["kind"] == "boost" else LASTS,
            LEFT,
            DIFFICULTY,
        ]
        inputs += [OPPOSED] if self.target not in ("", self.who) else []
        usual = [Shortcut(_("Agree, against %d") % each, {"difficulty": each}) for each in (2, 1, 3)]
        options = [
            Option("agree", _("On other terms…"), partial(self._agree, inputs), inputs, shortcuts=usual),
            Option("refuse", _("Refuse"), self._refuse),
        ]
        return Prompt("ruling", GM, options, self.title(table), self._aim(table))

    def _ask_to_roll(self, table: Table) -> Prompt:
        actor, difficulty = table[self.who], None if self.terms.get("opposed") else self.terms["difficulty"]

        def odds(given: Given) -> Odds:
            return odds_to_beat(table, actor, "support", given, difficulty)

        inputs = [*rolls.roll_inputs(table, [actor], "support"), *rolls.real_dice(table)]
        options = [
            Option("roll", _("Roll…"), self._roll, inputs, odds=odds),
            Option("drop", _("Drop it"), self._refuse),
        ]
        return Prompt("roll", self.who, options, self.title(table), self._aim(table))

    def _agree(self, inputs: Sequence[Input], play: Play, given: Given) -> None:
        aspects.check_details(inputs, given["kind"], play.table.actors.get(self.target), given)
        check_duration(given)
        if given.get("opposed"):
            refuse_unused([DIFFICULTY], given, _("An opponent's Defence takes the place of a difficulty."))
        self.terms, self.ruling = self.terms | dict(given), "agreed"

    def _refuse(self, play: Play, given: Given) -> None:
        self.ruling = "refused"

    def _roll(self, play: Play, given: Given) -> None:
        table = play.table
        if not (table.is_gm or can_act(table, table[self.who])):
            raise Refused(_("%s has no Action left this round.") % table.name(self.who), code="out_of_turn")
        against = self.target if self.terms.get("opposed") else ""
        self.bouts = [
            act(
                play,
                table[self.who],
                "support",
                {**given, "difficulty": self.terms["difficulty"]},
                against=against,
            )
        ]
