"""The single attack that one target faces."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.fate_mechanics.invokes import Then
from rules.outcomes import Modifier, Outcome
from rules.play import GM, Play, Prompt, Table
from rules.systems.fate.invoking import Invoking
from rules.systems.fate.moves.attack import Attack
from rules.systems.fate.rolling import Addition, Effort
from rules.vocabulary import signed


@dataclass
class Share(Effort):
    """It has no dice. Its rank is what it was given of the roll, and what is added counts for it alone."""

    @property
    def outcome(self) -> Outcome:
        whole = super().outcome
        return replace(whole, modifiers=(Modifier("share", self.rank, public=True), *whole.modifiers[1:]))

    def told(self, table: Table) -> dict[str, Any]:
        return {key: value for key, value in super().told(table).items() if key != "rest" or value}


@dataclass(kw_only=True)
class Part(Attack):
    effort: Share
    bought: list[Addition] = field(default_factory=list)  # for the whole roll
    steps: list[int] = field(default_factory=list)  # the last event before each answer about it
    unseen: bool = False  # by the attacker's player, when it was settled, unless a boost was paid for

    @property
    def earns_boost(self) -> bool:
        """One that came from nowhere would give the target away."""
        return super().earns_boost and not self.unseen

    def may_trade(self, table: Table) -> bool:
        return super().may_trade(table) and not self.is_kept_from_attacker(table)

    def boost_lines(self, table: Table, *, for_actor: bool) -> list[str]:
        return super().boost_lines(table, for_actor=for_actor and not self.unseen)

    def is_seen(self, table: Table) -> bool:
        return bool(table[self.target].sight or table[self.opponent].sight)

    def is_public(self, table: Table) -> bool:
        return bool(table[self.target].common_sight or table[self.opponent].common_sight)

    def is_kept_from_attacker(self, table: Table) -> bool:
        return table[self.effort.who].has_player and not self.is_public(table)

    def invoking(self, table: Table, effort: Effort, then: Then, barred: str = "") -> Invoking:
        usual = super().invoking(table, effort, then, barred)
        return replace(usual, bought=self.bought) if effort is self.effort else usual

    def settle(self, play: Play) -> None:
        self.unseen = self.is_kept_from_attacker(play.table) and not self.has_traded
        super().settle(play)

    def rolls_told(self, table: Table, whole: Effort) -> list[dict[str, Any]]:
        """The whole roll stands for a share that is no different."""
        is_whole = self.effort.total == whole.total and not self.effort.additions
        return [(whole if is_whole and each is self.effort else each).told(table) for each in self.efforts]

    def asked(self, table: Table, whole: Effort) -> Iterator[Prompt]:
        """The GM speaks for an attacker who does not know of this target."""
        is_kept, rolls = self.is_kept_from_attacker(table), self.rolls_told(table, whole)
        for prompt in self.stage_prompts(table):
            if is_kept and self.stage == "press" and not prompt.question:
                continue
            who = GM if is_kept and prompt.who == self.effort.who else prompt.who
            named = (
                self.naming_target(table, prompt) if self.stage == "press" and not prompt.question else prompt
            )
            yield replace(named, key=self.prompt_key(table, prompt.key), who=who, rolls=rolls)

    def prompt_key(self, table: Table, key: str) -> str:
        return f"{table[self.target].id}-{key}"

    def naming_target(self, table: Table, prompt: Prompt) -> Prompt:
        """For buttons that would read the same for every target."""
        against = pgettext("a target", "against %s") % table.name(self.target)
        return replace(
            prompt, options=[replace(each, label=f"{each.label} · {against}") for each in prompt.options]
        )

    def line(self, table: Table) -> str:
        name = table.name(self.target)
        if self.defence is None:
            return f"{name}: " + _("has yet to defend against %s") % signed(self.effort.total)
        report = self.report(table)
        totals = _("%(attack)s against %(defence)s") % {
            "attack": signed(self.effort.total),
            "defence": signed(self.defence.total),
        }
        verdict = [] if report.facts["stress"] else [table.term(self.verdict)]
        fall = [table.term(report.verdict)] if report.facts["taken_out"] else []
        roll = [*self._stepping_in(table), totals, *verdict, *self.measure(table)]
        return f"{name}: " + " · ".join([*roll, *self.harm_lines(table), *fall, *self.boosts_told(table)])

    def facts(self, table: Table) -> dict[str, Any]:
        report, target = self.report(table), table[self.target]
        told = {"character": target.id if target.sight else None, "total": self.effort.total}
        return {**told, "verdict": report.verdict, "settled": self.settled, **report.facts}


def target_of(prompt_key: str) -> str:
    """The id in the key of a prompt about one target. Empty for any other prompt."""
    first = prompt_key.partition("-")[0]
    return first if first.isdigit() else ""
