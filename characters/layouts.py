"""Laying out a sheet costs as much as a query or three, and few changes to its values alter the layout.

So each layout is kept under the values that layouts of its game have been seen to read, and is shared by
all sheets that agree in those.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from django.utils.translation import get_language

from campaigns.models import Campaign
from rules.sheets import Sheet
from rules.system import System, Values

KEPT = 1000
LONGEST_KEPT = 10_000  # characters of what a layout follows from

# Weak, since each change to a defined game makes another system.
_read_by: WeakKeyDictionary[System, list[str]] = WeakKeyDictionary()


def sheet_of(
    campaign: Campaign, system: System, values: Values, *, npc: bool, custom: Sequence[Values]
) -> Sheet:
    while True:
        known = _read_by.get(system, [])
        relevant = {key: values[key] for key in known if key in values}
        given = json.dumps([campaign.chosen_options, relevant, npc, custom])
        if len(given) > LONGEST_KEPT:
            return system.sheet(values, system.options(campaign.chosen_options), npc=npc, custom=custom)
        sheet, read = _laid_out(system, given, get_language())
        if read.issubset(known):
            return replace(sheet, stored=values)
        _read_by[system] = sorted(read.union(known))


@lru_cache(maxsize=KEPT)
def _laid_out(system: System, given: str, language: str) -> tuple[Sheet, set[str]]:
    """With the keys that it read. Some labels are put together in the language of the moment."""
    chosen_options, relevant, npc, custom = json.loads(given)
    options, values = system.options(chosen_options), _Noting(relevant)
    return system.sheet(values, options, npc=npc, custom=custom), values.read


class _Noting(Mapping[str, Any]):
    def __init__(self, values: Values) -> None:
        self.values_by_key = values
        self.read: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.read.add(key)
        return self.values_by_key[key]

    def __iter__(self) -> Iterator[str]:
        raise TypeError("A layout asks for each value by its key.")

    def __len__(self) -> int:
        return sum(1 for _key in self)
