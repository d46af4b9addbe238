"""What is typed into a move is its speaker's own, and told through `Table.said`, unless it is `Aloud`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, Text
from rules.play.table import Actor


@dataclass(frozen=True, kw_only=True)
class Aloud(Text):
    """Words that the other side needs, such as terms. All who see the exchange read them, whoever speaks."""

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "aloud": True}


def with_warnings(inputs: Sequence[Input], speaker: Actor | None) -> list[Input]:
    """For a form, so that nobody gives a hidden character away without knowing."""
    if speaker is None or speaker.common_sight:
        return list(inputs)
    warning = _("%s is hidden, but these words are not: players may read them.") % speaker.name
    return [
        replace(each, hint=f"{each.hint} {warning}".strip()) if isinstance(each, Aloud) else each
        for each in inputs
    ]
