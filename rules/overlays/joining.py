"""Puts an overlay's sections with the game's own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.defined.sheets import section_key
from rules.definitions import fields as kinds
from rules.sheets import Section


def joined(
    built_in: Sequence[Section], added: Iterable[Section], defined: Iterable[kinds.Section]
) -> list[Section]:
    """One that goes `into` a section which this sheet lacks stands by itself."""
    into = {section_key(each): each.into for each in defined}
    sections, apart = {each.key: each for each in built_in}, []
    for section in added:
        if host := sections.get(into.get(section.key, "")):
            sections[host.key] = replace(host, fields=[*host.fields, *section.fields])
        else:
            apart.append(section)
    return [*sections.values(), *apart]
