"""The kinds of event as a Markdown table, for the API's schema and for the manual."""

from itertools import groupby

from campaigns.kinds import KINDS, Kind


def table_of_kinds() -> str:
    rows = ["| Kind | In its `data` | Who can undo it |", "|---|---|---|"]
    for cells, kinds in groupby(sorted(KINDS.values(), key=_place), key=_cells):
        keys = ", ".join(f"`{kind.key}`" for kind in kinds)
        rows.append(f"| {' | '.join([keys, *cells])} |")
    return "\n".join(rows)


def _cells(kind: Kind) -> tuple[str, str]:
    if not kind.reverse:
        return kind.description, "Nobody"
    return kind.description, "GMs, and whoever did it" if kind.personal else "GMs"


def _place(kind: Kind) -> tuple[str, ...]:
    return kind.key.partition(".")[0], *_cells(kind), kind.key
