"""What every roll of the game goes through: roll, see, adjust, confirm; and only then its outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Flag, Input, Text
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Shortcut, Table
from rules.play.effects import EndTurn, PlaceAspect, retract_placing
from rules.play.prompts import Given, Share
from rules.refusals import Refused
from rules.systems.squad import adjusting, aspects, batches, defending
from rules.systems.squad.bouts import Bout
from rules.systems.squad.defending import RollGroup
from rules.systems.squad.outcomes import shifts, verdict
from rules.systems.squad.rolls import DIFFICULTY, Roll

NO_ACTION = Flag("no_action", _("It costs no Action"), folded=True)
TWIST = Text("text", _("What happens"), limit=1000, multiline=True, required=True)


def gm_inputs(table: Table) -> list[Input]:
    return [NO_ACTION] if table.is_gm else []


def can_act(table: Table, actor: Actor) -> bool:
    fight = table.fights.get(actor.key)
    return fight is None or actor.key in fight.yet_to_act


def act(play: Play, actor: Actor, kind: str, given: Given, *, number: int = 0, against: str = "") -> Bout:
    """The Action is spent as the dice fall, so nobody can leave a bad roll and make another."""
    roll = Roll(
        actor.key, kind, number=number, locked=not actor.has_player, veiled=given.get("veiled", False)
    )
    roll.against = against
    roll.make(play, given)
    if not given.get(NO_ACTION.key):
        play.do(EndTurn(actor.key, play.table.round_of(actor.key)))
    return Bout(
        roll, Roll(against, "defence", against=actor.key) if against else None, given.get("difficulty")
    )


@dataclass
class RolledMove(Move):
    group = _("Act")
    verb = _("Roll")
    rolls = asks_many = True

    bouts: list[Bout]
    twist: str | None = None  # the GM's word on a stylish outcome

    def title(self, table: Table) -> str:
        first = self.bouts[0].act.who
        return f"{table.name(first)} · {self.label}" if len(self.bouts) == 1 else str(self.label)

    def degree(self, margin: int) -> int:
        """Margins of the same degree do the same to the table."""
        return max(min(margin, 1), -1)

    def succeed(self, play: Play, bout: Bout, margin: int) -> None:
        """What a success does to the table."""

    def foresee(self, table: Table, bout: Bout, margin: int) -> str:
        return table.term(verdict(margin))

    def opened(self, play: Play) -> Self:
        self._go_on(play)
        return self

    def answer(self, play: Play, option: Option, given: object) -> None:
        super().answer(play, option, given)
        self._go_on(play)

    @property
    def involved(self) -> list[str]:
        return list(dict.fromkeys(roll.who for bout in self.bouts for roll in bout.rolls))

    @property
    def finished(self) -> bool:
        return self._is_played_out and (self.twist is not None or not self._stylish)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if acting := [(bout, bout.act) for bout in self.bouts if not bout.act.locked]:
            yield self._ask_to_confirm(table, "act", acting)
        elif any(bout.defence is None and bout.difficulty is None for bout in self.bouts):
            usual = [Shortcut(str(each), {"difficulty": each}, step=each) for each in (2, 0, 1, 3, 4, 5)]
            question = str(_("How hard is it?"))
            yield Prompt("difficulty", GM, [self._difficulty(shortcuts=usual)], self.title(table), question)
        for key, group in defending.open_defences(table, self.bouts).items():
            if unrolled := [(bout, roll) for bout, roll in group if not roll.throws]:
                yield defending.ask(table, key, unrolled, self.title(table))
            else:
                yield self._ask_to_confirm(table, key, group)
        if self._is_played_out and not self.finished:
            yield self._ask_for_twist(table)
        if table.is_gm:
            yield Prompt("gm", GM, list(self._gm_options(table)))

    def report(self, table: Table) -> Report:
        seen = [bout for bout in self.bouts if bout.is_seen(table)]
        shown = [roll for bout in seen for roll in bout.shown(table)]
        is_alone = len(self.bouts) == 1
        lines = [line for bout in seen if (line := self._line(table, bout, is_alone))]
        lines += [line for roll in shown for line in adjusting.amendments(table, roll)]
        results = [
            {"margin": bout.settled, "verdict": bout.verdict, "shifts": shifts(bout.settled or 0)}
            for bout in seen
        ]
        said = dict.fromkeys([self.twist, *(bout.prize for bout in seen)])
        return Report(
            self.title(table),
            "\n".join(filter(None, said)),
            [roll.told(table) for roll in shown],
            self.bouts[0].verdict if is_alone else "",
            lines,
            {"results": results},
        )

    def outcome_words(self, table: Table, bout: Bout) -> list[str]:
        return [table.term("boost")] if bout.verdict == "tie" and bout.placed else []

    def _line(self, table: Table, bout: Bout, is_alone: bool) -> str:
        if not is_alone:
            words = [bout.line(table), table.term(bout.verdict)]
        else:
            words = (
                [] if bout.defence or bout.difficulty is None else [f"{DIFFICULTY.label} {bout.difficulty}"]
            )
        return " · ".join(filter(None, [*words, *self.outcome_words(table, bout)]))

    @property
    def _is_played_out(self) -> bool:
        return all(
            bout.settled is not None and (not bout.wound or bout.wound.finished) for bout in self.bouts
        )

    @property
    def _stylish(self) -> list[Bout]:
        return [bout for bout in self.bouts if bout.verdict.startswith("stylish")]

    @property
    def _earned(self) -> list[str]:
        return [ref for bout in self.bouts for ref in bout.placed]

    def _go_on(self, play: Play) -> None:
        """Whatever needs nobody's decision. A margin that the GM has changed is settled anew."""
        if enemies := defending.open_defences(play.table, self.bouts).get("defend-"):
            defending.defend([(bout, roll) for bout, roll in enemies if not roll.throws], play, {})
        for bout in self.bouts:
            if (margin := bout.final_margin) is not None and margin != bout.settled:
                self._settle(play, bout, margin)

    def _settle(self, play: Play, bout: Bout, margin: int) -> None:
        if bout.uses_its_outcome:
            raise Refused(_("A roll cannot use what has come of it."), code="own_outcome")
        before, stylish = bout.settled, [each.verdict for each in self._stylish]
        bout.settled = margin
        if not stylish or stylish != [each.verdict for each in self._stylish]:
            self.twist = None
        if before is None or self.degree(before) != self.degree(margin):
            self._take_back(play, bout)
            self._apply(play, bout, margin)

    def _apply(self, play: Play, bout: Bout, margin: int) -> None:
        if margin > 0:
            self.succeed(play, bout, margin)
        elif margin == 0:
            self._boost(play, bout, bout.act.who, bout.act.kind)
            if bout.defence and play.table.options["tie_boosts_defender"]:
                self._boost(play, bout, bout.defence.who, "defence")

    def new_ref(self, play: Play, bout: Bout) -> str:
        """Known beforehand, so that the bout can take back what it placed."""
        bout.placed.append(f"s{play.table.now:x}x{len(play.effects):x}")
        return bout.placed[-1]

    def _boost(self, play: Play, bout: Bout, who: str, scope: str) -> None:
        play.do(PlaceAspect(aspects.new_boost(play.table, self.new_ref(play, bout), who, scope)))

    def _take_back(self, play: Play, bout: Bout) -> None:
        wound = bout.wound
        play.do(*map(retract_placing, bout.placed))
        bout.placed, bout.wound, bout.prize = [], None, ""
        if wound:
            others = [each.wound for each in self.bouts if each.wound and each.wound.who == wound.who]
            wound.take_back(play, others)

    def _ask_to_confirm(self, table: Table, key: str, group: RollGroup) -> Prompt:
        own, user = [roll for _bout, roll in group], table[group[0][1].who]
        others = [other for bout, roll in group if (other := bout.other(roll))]

        def confirm(play: Play, given: Given) -> None:
            for roll in own:
                roll.locked = True

        options = [
            Option("confirm", _("Reveal the Defence") if own[0].veiled else _("Confirm"), confirm),
            *batches.assign_options(table, own),
            *adjusting.boost_options(table, own, self._earned),
            *adjusting.aspect_options(table, user, own, others),
            *([] if user.has_player else adjusting.overruling_options(table, [*others, *own])),
        ]
        if len(group) > 1:
            shares = [
                self._share(table, *each, at) for each, at in zip(group, batches.positions(own), strict=True)
            ]
            return Prompt(key, user.key, options, self.title(table), rolls=(), shares=shares)
        (bout, roll), *_none = group
        rolls = [each.told(table) for each in bout.shown(table)]
        return Prompt(key, user.key, options, self.title(table), self._outlook(table, bout, roll), rolls)

    def _outlook(self, table: Table, bout: Bout, roll: Roll) -> str:
        """What confirming would come to, if this side can know."""
        other, margin = bout.other(roll), bout.margin
        if margin is None or (other and not bout.is_shown(table, other)):
            return ""
        return self.foresee(table, bout, margin)

    def _share(self, table: Table, bout: Bout, roll: Roll, result: int) -> Share:
        other, outlook = bout.other(roll), self._outlook(table, bout, roll)
        return Share(
            table.name(roll.who),
            result,
            roll.outcome.dice_total,
            roll.sum(table),
            roll.total,
            bout.side(table, other) if other else "",
            outlook,
            hurts=bool(outlook) and ((bout.margin or 0) > 0) != (roll is bout.act),
        )

    def _difficulty(self, **more: Any) -> Option:
        def set_difficulty(play: Play, given: Given) -> None:
            for bout in self.bouts:
                bout.difficulty = given["difficulty"]

        value = replace(DIFFICULTY, default=self.bouts[0].difficulty, required=True)
        return Option("difficulty", _("Difficulty…"), set_difficulty, [value], **more)

    def _ask_for_twist(self, table: Table) -> Prompt:
        options = [
            Option("plain", _("Nothing more"), self._narrate),
            Option("narrate", _("Say what happens…"), self._narrate, [TWIST]),
        ]
        detail = "\n".join(f"{bout.line(table)} · {table.term(bout.verdict)}" for bout in self._stylish)
        return Prompt(
            "style", GM, options, str(_("A stylish outcome: does anything more come of it?")), detail, ()
        )

    def _gm_options(self, table: Table) -> Iterator[Option]:
        made = [roll for bout in self.bouts for roll in bout.rolls if roll.throws]
        yield from adjusting.boost_options(table, made, self._earned)
        yield from adjusting.aspect_options(table, None, made, made)
        yield from adjusting.overruling_options(table, made)
        if self.bouts[0].difficulty is not None and not self.bouts[0].defence:
            yield self._difficulty(minor=True)
        if ties := [bout for bout in self.bouts if bout.verdict == "tie" and bout.placed]:
            label = _("A consolation prize, not a Boost…")
            yield Option("console", label, partial(self._console, ties), [TWIST], minor=True)

    def _narrate(self, play: Play, given: Given) -> None:
        self.twist = given.get(TWIST.key, "")

    def _console(self, ties: Sequence[Bout], play: Play, given: Given) -> None:
        for bout in ties:
            self._take_back(play, bout)
            bout.prize = given[TWIST.key]
