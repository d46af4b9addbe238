"""A game's rules in brief, as one campaign plays them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, Names
from rules.refusals import Words
from rules.tick_tables import TickTable
from rules.vocabulary import signed


@dataclass(frozen=True)
class Topic:
    title: Words
    lines: Sequence[Words] = ()
    rows: Sequence[tuple[Words, Words]] = ()  # a term, and what it comes to


def ladder_topic(ladder: Mapping[int, Words], bottom: int) -> Topic:
    return Topic(
        _("The ladder"), rows=[(word, signed(rank)) for rank, word in ladder.items() if rank >= bottom]
    )


def options_topic(inputs: Iterable[Input], options: Mapping[str, Any]) -> Topic:
    """Leaves out what is empty, and the rare options that nobody has touched."""
    in_force = (each for each in inputs if not each.detail_of or options[each.detail_of])
    worth_telling = (each for each in in_force if not each.folded or options[each.key] != each.default)
    rows = [row for each in worth_telling for row in _rows(each, options[each.key])]
    return Topic(_("This campaign's options"), rows=[(label, value) for label, value in rows if value])


def _rows(option: Input, value: Any) -> Sequence[tuple[Words, str]]:
    if isinstance(option, TickTable):
        return [] if value == option.default else option.lines(value)
    return [(option.label, _shown(option, value))]


def _shown(option: Input, value: Any) -> str:
    return ", ".join(option.show(value).splitlines()) if isinstance(option, Names) else option.show(value)
