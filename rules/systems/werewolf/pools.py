"""Counting a pool of d10."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from math import comb
from typing import Any, Self

from rules.odds import Odds

USUAL_DIFFICULTY = 6
EASIEST, HARDEST = 2, 10
MAX_DICE = 40


@dataclass(frozen=True)
class Counting:
    """The defaults are the one credible reading that fits the rule text's own example."""

    over_difficulty: bool = False
    tens_count_twice: bool = True
    ones_cancel_tens: bool = True
    botch_needs_no_success: bool = False
    ignore_ones: bool = False
    willed: bool = False  # a point of Willpower bought one success, which no 1 cancels

    @classmethod
    def of(cls, options: Mapping[str, Any], *, harm: bool = False, willed: bool = False) -> Self:
        chosen = {each.name: options[each.name] for each in fields(cls) if each.name in options}
        return cls(**chosen, ignore_ones=harm and options["ones_spare_damage"], willed=willed)

    def kind(self, face: int, difficulty: int) -> str:
        if face == 1:
            return "blank" if self.ignore_ones else "one"
        if face < difficulty + self.over_difficulty:
            return "blank"
        return "double" if face == 10 and self.tens_count_twice else "hit"

    def net(self, doubles: int, hits: int, ones: int) -> int:
        lost = min(ones, doubles) if self.ones_cancel_tens else 0
        net = 2 * (doubles - lost) + hits - (ones - lost)
        if self.willed:
            return max(net, 0) + 1
        return max(net, 0) if self.botch_needs_no_success and doubles + hits else net

    def successes(self, faces: Sequence[int], difficulty: int) -> int:
        kinds = Counter(self.kind(face, difficulty) for face in faces)
        return self.net(kinds["double"], kinds["hit"], kinds["one"])

    def parts(self, faces: Sequence[int], difficulty: int) -> list[str]:
        """What each die does for the result."""
        parts = [self.kind(face, difficulty) for face in faces]
        weakened = {"double": "cancelled" if self.ones_cancel_tens else "hit", "hit": "cancelled"}
        for _one in range(parts.count("one")):
            if victim := next((kind for kind in weakened if kind in parts), None):
                parts[parts.index(victim)] = weakened[victim]
        return parts

    def odds(self, size: int, difficulty: int) -> Odds:
        """Exact: the ways to split the dice among the four kinds of face."""
        sides = Counter(self.kind(face, difficulty) for face in range(1, 11))
        ways: Counter[int] = Counter()
        for doubles in range(size + 1):
            for hits in range(size - doubles + 1):
                rest = size - doubles - hits
                so_far = comb(size, doubles) * comb(size - doubles, hits)
                so_far *= sides["double"] ** doubles * sides["hit"] ** hits
                for ones in range(rest + 1):
                    others = comb(rest, ones) * sides["one"] ** ones * sides["blank"] ** (rest - ones)
                    ways[self.net(doubles, hits, ones)] += so_far * others
        totals = {net: Fraction(ways[net], 10**size) for net in sorted(ways) if ways[net]}
        failing = frozenset(net for net in totals if net < 1)
        return Odds(totals, 1, sum((totals[net] for net in totals.keys() - failing), Fraction()), failing)


def verdict(successes: int) -> str:
    return "success" if successes > 0 else "botch" if successes < 0 else "failure"


def margin(attack: int, dodge: int) -> int:
    """An attack hits when this is above 0. A botched dodge is only a failed one."""
    return attack - max(dodge, 0)
