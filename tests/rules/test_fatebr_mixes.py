from itertools import product

import pytest

from rules.play import Actor
from rules.systems.fatebr.harm import mixes
from tests.rules.sheets import blank, patched

WORTH = {"mild": 1, "moderate": 2, "severe": 4}


def oracle(stress, boxes, open_levels, spare, several):
    """Try everything in every slot. Keep what leaves one standing with no consequence to spare."""
    slots = [[None, level] for level in open_levels] + [[None, *WORTH]] * spare
    for filling in product(*slots):
        taken = sorted(filter(None, filling))
        absorbed = sum(WORTH[level] for level in taken)
        needless = any(absorbed - WORTH[level] >= stress for level in taken)
        if absorbed + boxes >= stress and not needless and (several or len(taken) <= 1):
            yield tuple(taken), max(0, stress - absorbed)


@pytest.mark.parametrize("several", [True, False])
@pytest.mark.parametrize("spare", [0, 1, 2])
def test_the_mixes_offered_are_exactly_the_legal_ones(spare, several):
    fresh = patched(
        blank(several_consequences=several), {"extras": [{"name": "Tough", "consequence": True}] * spare}
    )
    for marked, *filled in product(range(4), *[(False, True)] * 3):
        taken = {level: {"text": "Hurt"} for level, full in zip(WORTH, filled, strict=True) if full}
        sheet = patched(fresh, {"consequences": taken, "physical_stress": [True] * marked})
        victim = Actor("victim", 1, "Victim", lambda sheet=sheet: sheet)
        for stress in range(1, 20):
            offered = list(mixes(victim, "physical", stress))
            legal = set(oracle(stress, 3 - marked, WORTH.keys() - taken.keys(), spare, several))
            assert sorted((mix.levels, mix.boxes) for mix in offered) == sorted(legal)
            for mix in offered:
                assert len(set(mix.slots) - taken.keys()) == len(mix.levels)
