from typing import Any

from rules.play import Actor

Extra = dict[str, Any]

MOST_RAISED = 10


def extra_of(actor: Actor, row_id: str) -> Extra | None:
    return next((extra for extra in actor.sheet["extras"] if extra["id"] == row_id), None)


def has_use_left(extra: Extra) -> bool:
    return extra["uses"] is None or extra["used"] < extra["uses"]
