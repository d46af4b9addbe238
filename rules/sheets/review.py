"""Where a new character departs from the creation limits, and how much of that the GM has excused."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


@dataclass(frozen=True)
class Finding:
    """It never blocks saving or play."""

    code: str  # stable, so that the GM can waive it
    field: str
    message: str
    over: bool = False  # over budget, rather than still to be filled in
    by: int = 0  # how far above the limit, or below it, where that can vary
    about: str = ""  # the name at fault, where the code does not hold it

    def waiver(self) -> dict[str, Any]:
        """What is stored to excuse it as it stands."""
        return {"code": self.code, "by": self.by, "about": self.about}

    def is_within(self, waiver: Mapping[str, Any]) -> bool:
        low, high = sorted((0, waiver["by"]))
        return (self.code, self.about) == (waiver["code"], waiver["about"]) and low <= self.by <= high


def budget_findings(field: str, spent: int, budget: int) -> Iterator[Finding]:
    count = abs(budget - spent)
    if spent < budget:
        sentence = ngettext("%d point is left to spend.", "%d points are left to spend.", count)
        yield Finding(f"{field}_short", field, sentence % count, by=-count)
    elif spent > budget:
        sentence = ngettext("%d point too many.", "%d points too many.", count)
        yield Finding(f"{field}_over", field, sentence % count, over=True, by=count)


def range_findings(
    field: str, part: str, name: object, number: int, *, low: int, high: int
) -> Iterator[Finding]:
    if by := number - min(max(number, low), high):
        sentence = _("%(name)s: a new character has from %(low)d to %(high)d.")
        words = {"name": name, "low": low, "high": high}
        yield Finding(f"{part}_out_of_range", field, sentence % words, over=True, by=by)
