from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.dice import Expression
from rules.inputs import Flag, Input, Number
from rules.odds import Odds, odds_of
from rules.play import Actor, Option, Play, Shortcut, Table
from rules.play.lending import LENT
from rules.play.prompts import Given
from rules.refusals import Invalid
from rules.systems.fate import rolling
from rules.systems.fate.moves.several.attack import AttackOnSeveral, names_of, with_chances
from rules.systems.fate.moves.staged import LET_STAND
from rules.systems.fate.targets import split_evenly


def chance_to_beat(defence: Expression, share: int) -> Fraction:
    totals = odds_of(defence).totals if share > 0 else {}
    return sum((chance for total, chance in totals.items() if total < share), Fraction())


@dataclass(kw_only=True)
class SplitAttack(AttackOnSeveral):
    key = "split_attack"
    label = _("Attack several")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and len(table.opponents(actor)) > 1

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        label = _("Target")
        boxes = [Flag(f"target_{each.id}", f"{label}: {each.name}") for each in table.opponents(actor)]
        return [*super().inputs(table, actor), *boxes]

    @staticmethod
    def chosen(table: Table, actor: Actor, given: Given) -> list[str]:
        return [each.key for each in table.opponents(actor) if given.get(f"target_{each.id}")]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        """With an even split."""
        odds, targets = odds_of(rolling.expected(table, actor, given)), cls.chosen(table, actor, given)
        chances: dict[str, Fraction | None] = {}
        for place, target in enumerate(targets):
            if defence := cls.total_to_beat(table, actor, given, target):
                shares = ((split_evenly(total, len(targets))[place], p) for total, p in odds.totals.items())
                chances[target] = sum((p * chance_to_beat(defence, share) for share, p in shares), Fraction())
        return with_chances(odds, table, chances)

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        if len(cls.chosen(table, actor, given)) < 2:
            return str(_("Choose two targets or more."))
        line = str(_("You split the total once you have seen it. Any chances here are for an even split."))
        return " · ".join(filter(None, [super().preview(table, actor, given), line]))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        if len(targets := cls.chosen(play.table, actor, given)) < 2:
            raise Invalid(_("Choose two targets or more."), code="too_few_targets")
        return cls.aimed(play, actor, given, targets)

    def title(self, table: Table) -> str:
        others = names_of(table, self.targets) or _("Someone unseen")
        return _("%(name)s attacks %(other)s") % {**self.names(table), "other": others}

    def detail(self, table: Table) -> str:
        if self.effort.total < 1:
            return str(_("There is nothing to split, so it reaches nobody."))
        return str(_("Split the total among the targets. Each defends against their share."))

    def stand_options(self, table: Table) -> Iterator[Option]:
        total, targets = self.effort.total, [key for key in self.targets if table[key].sight]
        if total < 1 or not targets:
            yield Option("stand", LET_STAND, lambda play, given: self.share_out(play, {}))
            return
        even = dict(zip(targets, split_evenly(total, len(targets)), strict=True))
        inputs = [
            Number(f"share_{table[key].id}", table.name(key), low=0, high=total, default=share, narrow=True)
            for key, share in even.items()
        ]

        def shares(given: Given) -> dict[str, int]:
            return {
                key: given[each.key] for key, each in zip(targets, inputs, strict=True) if given[each.key]
            }

        def split(play: Play, given: Given) -> None:
            if sum(shares(given).values()) != total:
                raise Invalid(_("The shares must add up to %d.") % total, code="wrong_sum")
            self.share_out(play, shares(given))

        def preview(given: Given) -> str:
            words = {"given": sum(shares(given).values()), "total": total}
            return _("Shared out: %(given)d of %(total)d. Whoever gets 0 is not attacked.") % words

        label = _("Split evenly: %s") % " + ".join(str(share) for share in even.values())
        evenly = Shortcut(label, {each.key: each.default for each in inputs})
        yield Option(
            "split",
            _("Split another way…"),
            split,
            inputs,
            shortcuts=[evenly],
            odds=lambda given: self._odds_of_shares(table, shares(given)),
            preview=preview,
        )

    def _odds_of_shares(self, table: Table, shares: Mapping[str, int]) -> Odds:
        actor, given = table[self.effort.who], {**self.picks, LENT: self.effort.loan}
        defences = {key: self.total_to_beat(table, actor, given, key) for key in shares}
        chances = {key: chance_to_beat(each, shares[key]) for key, each in defences.items() if each}
        return with_chances(Odds({self.effort.total: Fraction(1)}), table, chances)
