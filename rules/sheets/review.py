"""Where a new character departs from the creation limits, and how much of that the GM has excused."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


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
