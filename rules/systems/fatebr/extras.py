from typing import Any

from rules.fate_mechanics.uses import has_use_left
from rules.play import Actor

Extra = dict[str, Any]

MOST_RAISED = 10


def extra_of(actor: Actor, row_id: str) -> Extra | None:
    return next((extra for extra in actor.sheet["extras"] if extra["id"] == row_id), None)


def usable_extras(actor: Actor) -> list[Extra]:
    return [extra for extra in actor.sheet["extras"] if has_use_left(extra)]
