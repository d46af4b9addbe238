"""The everyday roll. Nobody waits on it: what it earns follows each invoke."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.rolls import MODIFIER
from rules.inputs import Flag, Input
from rules.play import GM, Actor, Aspect, Play, Prompt, Report, Table
from rules.play.effects import EndTurn, remove_aspect, retract_placing, retract_removal
from rules.play.lending import lending_input
from rules.play.picks import faces_input, pick_aspect
from rules.play.prompts import Given
from rules.systems.fate import aspects, invoking, rolling, stunts
from rules.systems.fate.editions import edition
from rules.systems.fate.moves.opposed import RESISTING, Opposed, boost_line, opposition_inputs

COSTS = {"failure": _("or success at a serious cost"), "tie": _("success at a minor cost")}


@dataclass(kw_only=True)
class Overcome(Opposed):
    key = "test"
    target_input = "opponent"
    label = stunts.ACTIONS["overcome"]
    verb = _("Roll")
    action = "overcome"

    obstacle: Aspect | None = None
    cleared: bool = False
    boosted: str = ""
    boost: str = ""
    used_boosts: list[str] = field(default_factory=list)  # whose: the roll earns each side only one

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        inputs = [
            rolling.skill_input(actor),
            *lending_input(table, actor),
            *opposition_inputs(table, actor),
            replace(MODIFIER, folded=True),
        ]
        if placed := [
            each for each in table.placed_for(actor) if aspects.is_lasting(each) and not each.copy_of
        ]:
            pick = pick_aspect(table, placed, none=pgettext_lazy("aspect", "None"), folded=True)
            inputs.append(replace(pick, label=_("Aspect that it removes")))
        if (fight := table.fights.get(actor.key)) and fight.turn == actor.key:
            inputs.append(Flag("takes_turn", _("This is the turn's action"), default=True))
        return [*inputs, *faces_input(table)]

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        return 0

    @classmethod
    def defences(cls, given: Given) -> Sequence[str]:
        return [given["skill"], *RESISTING]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        move = cls.rolled(play, actor, given, obstacle=given.get("aspect") or None)
        move._follow(play)
        if given.get("takes_turn"):
            play.do(EndTurn(actor.key, play.table.round_of(actor.key)))
        return move

    @property
    def finished(self) -> bool:
        return not self.opponent or self.defence is not None

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            yield self.defence_prompt(table, self.suggested_defences(table), self._follow)
        for key, effort in zip(("roller", "opponent"), self.efforts, strict=False):
            adding = self.invoking(table, effort, self._follow, self.boost)
            if options := list(adding.options()):
                yield Prompt(key, effort.who, options)
            if effort is self.defence:  # an ally of both sides may invoke for either
                yield from (replace(each, key=f"{key}-{each.key}") for each in adding.from_allies())
            else:
                yield from self.from_others(adding)
        yield Prompt(
            "gm", GM, [*invoking.veto(table, self.efforts, self._follow), self.amendment(self._follow)]
        )

    def report(self, table: Table) -> Report:
        names = self.names(table)
        lines = [str(COSTS[self.verdict])] if self.verdict in COSTS else []
        if self.obstacle and self.cleared:
            lines.append(f"{_('Aspect gone')}: {table.wording(self.obstacle)}")
        elif self.obstacle:
            lines.append(_("Still in the way: %s") % table.wording(self.obstacle))
        if self.boosted:
            lines.append(boost_line(table, self.boosted))
        return self.told(
            table, _("%(name)s against %(other)s") % names if self.opponent else names["name"], lines
        )

    def _follow(self, play: Play) -> None:
        """Bring the boost and the obstacle in line with the totals."""
        table = play.table
        due = (
            self.effort.who
            if self.verdict == "stylish_success"
            else self.opponent
            if self.defended_with_style and edition(table.options).defends_overcome
            else ""
        )
        if due != self.boosted:
            self._move_boost(play, due)
        clears = self.verdict not in ("", "failure")
        if self.obstacle and clears != self.cleared:
            self.cleared = clears
            play.do(remove_aspect(self.obstacle) if clears else retract_removal(self.obstacle.ref))

    def _move_boost(self, play: Play, due: str) -> None:
        table = play.table
        if any(each.ref == self.boost for each in table.placed):
            play.do(retract_placing(self.boost))
        elif self.boost:
            self.used_boosts.append(self.boosted)
        self.boosted, self.boost = due, ""
        if due and due not in self.used_boosts:
            # No other step has this event before it, so its number is a key that nothing else has.
            self.boost = f"{table.now:012x}"
            play.do(aspects.boost(table[due], ref=self.boost))
