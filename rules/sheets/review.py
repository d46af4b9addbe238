from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Where a new character departs from the creation limits. It never blocks saving or play."""

    code: str  # stable, so that the GM can waive it
    field: str
    message: str
    over: bool = False  # over budget, rather than still to be filled in
