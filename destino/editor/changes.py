"""What can be done to a part besides filling in its form. Each gives the game that results."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from destino.editor.bases import base_under, usual_name
from destino.editor.common_options import without_option
from destino.editor.keys import key_from, with_keys
from destino.editor.languages import rewritten
from destino.editor.places import Holder, Placed, list_at
from destino.editor.refills import without_stray_refills
from rules.definitions import fields as kinds
from rules.definitions.checked import ONLY_SHEET
from rules.definitions.game import BuiltIn, Game
from rules.definitions.parts import Named
from rules.definitions.rolls import Option
from rules.overlays.bases import in_every_language
from rules.overlays.hiding import hidden_on, tidied, types_of, with_hidden
from rules.refusals import NotFound
from rules.shared_sheets import without_shared_sheet

ANY_SECTION = "fields"  # the place of a field that is added with no section in mind
WITHIN = "within."  # and the keys of a built-in section and of a type of sheet


def place_within(section: str, sheet_type: str) -> str:
    return f"{WITHIN}{section}.{sheet_type}"


def list_to_add_to(game: Game, place: str) -> Holder:
    """With whatever a first part needs round it: a field a section, and a type of sheet the one so far."""
    if place.startswith(WITHIN):
        host, _dot, sheet_type = place.removeprefix(WITHIN).partition(".")
        return _fields_within(game, host, sheet_type)
    if place == ANY_SECTION:
        if not game.sections:
            game = replace(game, sections=(kinds.Section(key_from(_("Character"), ()), _("Character")),))
        place = f"sections.{game.sections[0].key}.fields"
    if place == "sheets" and not game.sheets:
        game = replace(game, sheets=(replace(ONLY_SHEET, label=_("Character")),))
    return list_at(game, place)


def _fields_within(game: Game, host: str, sheet_type: str) -> Holder:
    if host not in base_under(game).keys("section") or sheet_type not in types_of(game):
        raise NotFound
    sheets = (sheet_type,) if len(game.sheets) > 1 else ()
    section = next((each for each in game.sections if (each.into, each.sheets) == (host, sheets)), None)
    if not section:
        key = key_from(host, [each.key for each in game.sections])
        section = kinds.Section(key, in_every_language(usual_name(game, "section", host)), sheets, into=host)
        game = replace(game, sections=(*game.sections, section))
    return list_at(game, f"sections.{section.key}.fields")


def hidden(game: Game, part: str, key: str, sheet_type: str, *, is_hidden: bool) -> Game:
    if key not in base_under(game).keys(part) or sheet_type not in types_of(game):
        raise NotFound
    others = hidden_on(game, part, key) - {sheet_type}
    return with_hidden(game, part, key, others | {sheet_type} if is_hidden else others)


def with_part(edited: Placed) -> Game:
    """A new outcome that has a test goes above a last one that has none, or it could never come."""
    if edited.is_new and edited.holder and edited.holder.attribute.name == "outcomes" and edited.index:
        *others, last = edited.holder.parts
        if last.when is True and edited.part.when is not True:
            return edited.holder.holding([*others, edited.part, last])
    game = edited.replaced(edited.part)
    return tidied(game) if isinstance(edited.part, BuiltIn) else game


def removed(placed: Placed) -> Game:
    if isinstance(placed.part, Option) and placed.holder:
        roll = placed.holder.owner
        return roll.replaced(without_option(roll.part, placed.part))
    is_shared = isinstance(placed.part, kinds.SheetType) and placed.part.shared
    game = without_shared_sheet(placed.game, placed.part.key) if is_shared else placed.replaced()
    # A section that only extends a built-in one has no line of its own, by which to remove it.
    game = replace(game, sections=tuple(each for each in game.sections if each.fields or not each.into))
    return without_stray_refills(game, placed.game)


def moved(placed: Placed, by: int) -> Game:
    assert placed.holder
    parts = list(placed.holder.parts)
    parts.insert(max(placed.index + by, 0), parts.pop(placed.index))
    return placed.holder.holding(parts)


def moved_to(field: Placed, section: str) -> Game:
    return list_at(field.replaced(), f"sections.{section}.fields").new(field.part).replaced(field.part)


def doubled(placed: Placed, used: Mapping[str, str]) -> Game:
    assert placed.holder
    copy = placed.part
    if isinstance(copy, Named):
        copy = _without_keys(replace(copy, label=rewritten(copy.label, _("%s (copy)") % copy.name)))
    return placed.replaced(placed.part, with_keys(placed.holder.new(copy), used))


def _without_keys(part: Named) -> Any:
    """Fields and traits share one set of names, so those of a copy need new keys too."""
    inner = {
        name: tuple(map(_without_keys, held))
        for name in ("fields", "traits")
        if (held := getattr(part, name, ()))
    }
    return replace(part, key="", label=part.label or str(part.name), **inner)
