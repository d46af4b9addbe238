"""Puts an overlay's sections with the game's own."""

from collections.abc import Sequence
from dataclasses import replace

from rules.defined.sheets import section_key
from rules.definitions import fields as kinds
from rules.sheets import Due, Field, Section
from rules.sheets.states import TypeOfSheet
from rules.system import Values


def joined(
    built_in: Sequence[Section], added: Sequence[Section], defined: Sequence[kinds.Section]
) -> list[Section]:
    """One that goes `into` a section which this sheet lacks stands by itself. Points due stay last."""
    into = {section_key(each): each.into for each in defined}
    sections, apart = {each.key: each for each in _offering(built_in, added)}, []
    for section in added:
        if host := sections.get(into.get(section.key, "")):
            fields = sorted([*host.fields, *section.fields], key=lambda each: isinstance(each, Due))
            sections[host.key] = replace(host, fields=fields)
        else:
            apart.append(section)
    first = _only_on_shared_sheets(added, defined)
    return sorted([*sections.values(), *apart], key=lambda each: each.key not in first)


def off_the_card_until_used(section: Section, stored: Values) -> Section:
    def shown(field: Field) -> Field:
        is_unused = field.on_card and field.load(stored.get(field.key)) == field.load(None)
        return replace(field, on_card=False) if is_unused else field

    return replace(section, fields=list(map(shown, section.fields)))


def _only_on_shared_sheets(added: Sequence[Section], defined: Sequence[kinds.Section]) -> set[str]:
    """These come first, since a ship is mostly what the overlay makes it."""
    pickers = (field for section in added for field in section.fields if isinstance(field, TypeOfSheet))
    shared = {key for each in pickers for key in each.shared}
    return {section_key(each) for each in defined if each.sheets and shared.issuperset(each.sheets)}


def _offering(built_in: Sequence[Section], added: Sequence[Section]) -> list[Section]:
    """It reads no values, so that sheets which differ only in their ranks still share a layout."""
    rolled = [field for section in added for field in section.fields if field.rolled_as]
    labels = {each.key: each.label for field in rolled for each in field.ratings(field.load(None))}
    return [replace(each, fields=[field.offering(labels) for field in each.fields]) for each in built_in]
