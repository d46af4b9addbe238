"""Puts an overlay's sections with the game's own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.defined.sheets import section_key
from rules.definitions import fields as kinds
from rules.sheets import Section


def joined(
    built_in: Sequence[Section], added: Sequence[Section], defined: Iterable[kinds.Section]
) -> list[Section]:
    """One that goes `into` a section which this sheet lacks stands by itself."""
    into = {section_key(each): each.into for each in defined}
    sections, apart = {each.key: each for each in _offering(built_in, added)}, []
    for section in added:
        if host := sections.get(into.get(section.key, "")):
            sections[host.key] = replace(host, fields=[*host.fields, *section.fields])
        else:
            apart.append(section)
    return [*sections.values(), *apart]


def _offering(built_in: Sequence[Section], added: Sequence[Section]) -> list[Section]:
    """It reads no values, so that sheets which differ only in their ranks still share a layout."""
    rolled = [field for section in added for field in section.fields if field.rolled_as]
    labels = {each.key: each.label for field in rolled for each in field.ratings(field.load(None))}
    return [replace(each, fields=[field.offering(labels) for field in each.fields]) for each in built_in]
