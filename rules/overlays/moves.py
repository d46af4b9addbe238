"""A built-in move, as an overlay hides or renames it and what it asks for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.functional import lazy

from rules.inputs import Input
from rules.overlays.renaming import Renaming
from rules.play import Actor, Move, Table
from rules.play.moves import Report
from rules.play.prompts import Prompt


def hidden_from(move: type[Move], is_hidden: Callable[[Actor | None], bool]) -> type[Move]:
    def offered(cls: type[Move], table: Table, actor: Actor | None) -> bool:
        return not is_hidden(actor) and move.offered(table, actor)

    def why_missing(cls: type[Move], table: Table, actor: Actor | None) -> str:
        return "" if is_hidden(actor) else move.why_missing(table, actor)

    def refusal(cls: type[Move], table: Table, actor: Actor | None) -> Exception:
        return (Move if is_hidden(actor) else move).refusal(table, actor)

    return _like(move, **{each.__name__: classmethod(each) for each in (offered, why_missing, refusal)})


def renamed(move: type[Move], names: Renaming) -> type[Move]:
    def inputs(cls: type[Move], table: Table, actor: Actor | None) -> Sequence[Input]:
        return names.inputs(move.inputs(table, actor))

    def prompts(self: Move, table: Table) -> Iterable[Prompt]:
        return map(names.prompt, move.prompts(self, table))

    def report(self: Move, table: Table) -> Report:
        """Its sentence is the game's own, so the new name stands before it."""
        told = move.report(self, table)
        title = names.opening(("move", move.key), told.title)
        return replace(told, title=title if str(self.label) in title else f"{self.label} · {title}")

    label = names.labels.get(("move", move.key))
    own: dict[str, Any] = {"label": label, "verb": label, "report": report} if label else {}
    own["group"] = lazy(names.about_a_field, str)(move.group)
    return _like(move, inputs=classmethod(inputs), prompts=prompts, **own)


def _like(move: type[Move], **changed: Any) -> type[Move]:
    return type(move.__name__, (move,), changed | {"__module__": move.__module__})
