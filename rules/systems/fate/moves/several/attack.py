"""What a split attack and an attack on a zone share.

press → defend → done

In `press` the attacker adds to the whole roll. In `defend` each target's part goes its own way.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.dice import Expression
from rules.fate_mechanics.conflicts import is_out
from rules.fate_mechanics.invokes import Then
from rules.fate_mechanics.rolls import MODIFIER, amend_option
from rules.inputs import Input
from rules.odds import Odds, OutcomeOdds
from rules.play import GM, Actor, Option, Play, Prompt, Report, Table
from rules.play.effects import EndTurn
from rules.play.prompts import Given
from rules.systems.fate import invoking, scale, weapons
from rules.systems.fate.moves.attack import Attack
from rules.systems.fate.moves.opposed import scale_in
from rules.systems.fate.moves.several.part import Part, Share, target_of
from rules.systems.fate.moves.staged import reopening
from rules.systems.fate.targets import DIAL


@dataclass(kw_only=True)
class AttackOnSeveral(Attack):
    """An attack with no opponent of its own."""

    target_input = ""
    is_attack = False
    asks_apart = True

    targets: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    picks: dict[str, str] = field(default_factory=dict)  # what the attack was made with, for its odds
    turn_ended_after: int | None = None

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        """Even with nobody in sight, since a zone can hold someone hidden."""
        return bool(table.options[DIAL.key]) and (table.is_gm or not is_out(table, actor.key))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [each for each in super().inputs(table, actor) if each.key != Attack.target_input]

    @classmethod
    def aimed(cls, play: Play, actor: Actor, given: Given, targets: list[str]) -> Self:
        table = play.table
        given = cls._completed(table, actor, {**given, "target": ""})
        arms = weapons.arms_in(table, actor, None, given)
        picks = {key: given[key] for key in ("skill", "harm", "weapon", scale.KEY) if key in given}
        move = cls.rolled(play, actor, given, harm=given["harm"], arms=arms, roles=given["roles"])
        move.targets, move.picks, move.round = targets, picks, table.round_of(actor.key)
        return move

    @classmethod
    def total_to_beat(cls, table: Table, actor: Actor, given: Given, target: str) -> Expression | None:
        """What a target's share must be above to do harm, if the reader can know it."""
        given = cls._completed(table, actor, {**given, "target": target})
        if (defence := cls.defence_foreseen(table, actor, given)) is None:
            return None
        return defence.plus(
            cls.lead_foreseen(table, actor, given) - 1 - scale_in(table, actor, given).bonus()
        )

    @abstractmethod
    def stand_options(self, table: Table) -> Iterator[Option]:
        """Each ends by calling `share_out`."""

    @property
    def involved(self) -> list[str]:
        others = [*self.targets, *(who for part in self.parts for who in part.involved)]
        return list(dict.fromkeys([self.effort.who, *others]))

    @property
    def is_shared_out(self) -> bool:
        return self.stage != "press"

    @property
    def settled(self) -> bool:
        return self.is_shared_out and all(part.settled for part in self.parts)

    @property
    def finished(self) -> bool:
        return self.settled and all(part.finished for part in self.parts)

    def is_open_for(self, who: str) -> bool:
        if who == self.effort.who or not self.is_shared_out:
            return super().is_open_for(who)
        return any(part.is_open_for(who) for part in self.parts if not part.settled)

    def outdates(self, answered: str, asked: str) -> bool:
        """What one target answers changes nothing for another."""
        return not target_of(asked) or answered == "gm" or target_of(answered) == target_of(asked)

    def seen_parts(self, table: Table) -> list[Part]:
        return [part for part in self.parts if self.is_shared_out and part.is_seen(table)]

    def prompts(self, table: Table) -> Iterator[Prompt]:
        whole = [self.effort.told(table)]
        if not self.is_shared_out:
            adding = self.invoking(table, self.effort, self._stay)
            options = [*self.stand_options(table), *adding.options()]
            yield Prompt("press", self.effort.who, options, self.title(table), self.detail(table), whole)
            yield from adding.from_allies()
        yield from self.for_the_gm(table)
        yield from self._all_at_once(table)
        for part in self.seen_parts(table):
            yield from part.asked(table, self.effort)
        veto = invoking.veto(table, [self.effort], self._stay)
        first = [reopening(self._reopen)] if self.is_shared_out else veto
        yield Prompt("gm", GM, [*first, self.amendment(self._reopen)])
        for part in self.seen_parts(table):
            ruling = part.overruling(table, partial(self._reopen_part, part))
            yield replace(ruling, key=part.prompt_key(table, ruling.key), about=part.target)

    def for_the_gm(self, table: Table) -> Iterator[Prompt]:
        """To a reader who is not told of a target, the table waits for the GM."""
        if self.awaits_unseen(table):
            yield Prompt("unseen", GM, [], self.title(table))

    def awaits_unseen(self, table: Table) -> bool:
        return self.is_shared_out and not all(part.finished or part.is_seen(table) for part in self.parts)

    def amendment(self, then: Then) -> Option:
        """Ratings and scale are amended target by target."""
        usual = amend_option(self, self.effort, None, then)
        return replace(usual, inputs=[each for each in usual.inputs if each.key == MODIFIER.key])

    def option(
        self, table: Table, prompt_key: str, option_key: str, check: Callable[[Prompt], None] | None = None
    ) -> tuple[Prompt, Option]:
        prompt, option = super().option(table, prompt_key, option_key, check)

        def then(play: Play, given: Given) -> None:
            now = play.table.now
            for part in self.parts:
                if target_of(prompt_key) == str(table[part.target].id):
                    part.steps.append(now)
            option.then(play, given)
            self.after_answer(play)

        return prompt, replace(option, then=then)

    def after_answer(self, play: Play) -> None:
        if self.settled and self.round and self.turn_ended_after is None:
            self.turn_ended_after = play.table.now
            play.do(EndTurn(self.effort.who, self.round))

    def share_out(self, play: Play, shares: Mapping[str, int]) -> None:
        """After the roll is reopened, whoever has defended keeps their dice."""
        for part in [each for each in self.parts if each.target not in shares]:
            self.drop(play, part)
        self.stage, self.effort.firm = "defend", len(self.effort.additions)
        begun = {part.target: part for part in self.parts}
        for target, share in shares.items():
            part = begun.get(target) or self._part_for(play.table, target)
            part.effort.rank, part.bought = share, self.effort.standing
            if target not in begun:
                self.parts.append(part.begun(play))
                part.round = ""  # the turn ends once, when all are settled

    def drop(self, play: Play, part: Part) -> None:
        """As if they had never been a target: what was spent on their part is given back."""
        self._unsettle(play, part.settled_after)
        for step in reversed(part.steps):
            self._take_back(play, step)
        self.parts.remove(part)

    def _part_for(self, table: Table, target: str) -> Part:
        share = Share(self.effort.who, self.effort.action, self.effort.skill, 0, ())
        part = Part(effort=share, harm=self.harm, arms=self.arms, roles=self.roles, scale=self.scale)
        part.take_place_of_target(table, target)
        return part

    def _all_at_once(self, table: Table) -> Iterator[Prompt]:
        known = [part for part in self.seen_parts(table) if not part.is_kept_from_attacker(table)]
        if len(pressed := [part for part in known if part.stage == "press"]) > 1:

            def stand(play: Play, given: Given) -> None:
                for part in pressed:
                    part.stand(play, given)

            detail = "\n".join(part.line(table) for part in pressed)
            option = Option("stand_all", _("Let them all stand"), stand)
            yield Prompt("all", self.effort.who, [option], self.title(table), detail, rolls=[])

    def _stay(self, play: Play) -> None:
        """The attacker may go on adding."""

    def _reopen(self, play: Play) -> None:
        steps = {self.turn_ended_after, *(part.settled_after for part in self.parts)}
        for step in sorted(filter(None, steps), reverse=True):
            self._unsettle(play, step)
        for part in self.parts:
            part.unsettle(play)
        self.stage = "press"

    def _reopen_part(self, part: Part, play: Play) -> None:
        self._unsettle(play, part.settled_after)
        part.unsettle(play)

    def _unsettle(self, play: Play, step: int | None) -> None:
        """One step can settle several parts, which then go back together."""
        if step is not None:
            self._take_back(play, step)
            for part in self.parts:
                if part.settled_after == step:
                    part.unsettle(play)

    def _take_back(self, play: Play, step: int) -> None:
        play.take_back(step, one_step=True)
        if step == self.turn_ended_after:
            self.turn_ended_after = None

    def report(self, table: Table) -> Report:
        parts = self.seen_parts(table)
        rolls = [self.effort.told(table)]
        for part in parts:
            rolls += [each.told(table) for each in part.efforts if each.additions or each is part.defence]
        return Report(
            self.title(table),
            "\n".join(part.fate for part in parts if part.fate),
            rolls,
            lines=[part.line(table) for part in parts],
            facts={"targets": [part.facts(table) for part in parts]},
        )


def names_of(table: Table, keys: Sequence[str]) -> str:
    """Those whom the reader does not see are not even counted."""
    return ", ".join(table.name(key) for key in keys if table[key].sight)


def with_chances(odds: Odds, table: Table, chances: Mapping[str, Fraction | None]) -> Odds:
    """Of beating each target's defence, where the reader can know it."""
    known = {key: chance for key, chance in chances.items() if chance is not None}
    each = (OutcomeOdds(str(table[key].id), table.name(key), "good", chance) for key, chance in known.items())
    return replace(odds, outcomes=tuple(each))
