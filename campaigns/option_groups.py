"""A game's options as the settings page lays them out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaigns.controls import Control


@dataclass
class OptionGroup:
    heading: str
    # Each control, with those that count only while it is on.
    controls: list[tuple[Control, list[Control]]] = field(default_factory=list)


def grouped(controls: Iterable[Control]) -> list[OptionGroup]:
    """Under their headings, in the order in which those first come."""
    groups: dict[str, OptionGroup] = {}
    details: dict[str, list[Control]] = {}
    for each in controls:
        if each.input.detail_of:
            details.setdefault(each.input.detail_of, []).append(each)
            continue
        heading, own = str(each.input.heading), details.setdefault(each.input.key, [])
        groups.setdefault(heading, OptionGroup(heading)).controls.append((each, own if each.value else []))
    return list(groups.values())
