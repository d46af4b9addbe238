"""What can be done to a part besides filling in its form. Each gives the game that results."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from destino.editor.common_options import without_option
from destino.editor.keys import key_from, with_keys
from destino.editor.languages import rewritten
from destino.editor.places import Holder, Placed, list_at
from rules.definitions import fields as kinds
from rules.definitions.checked import ONLY_SHEET
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.definitions.rolls import Option

ANY_SECTION = "fields"  # the place of a field that is added with no section in mind


def list_to_add_to(game: Game, place: str) -> Holder:
    """With whatever a first part needs round it: a field a section, and a type of sheet the one so far."""
    if place == ANY_SECTION:
        if not game.sections:
            game = replace(game, sections=(kinds.Section(key_from(_("Character"), ()), _("Character")),))
        place = f"sections.{game.sections[0].key}.fields"
    if place == "sheets" and not game.sheets:
        game = replace(game, sheets=(replace(ONLY_SHEET, label=_("Character")),))
    return list_at(game, place)


def with_part(edited: Placed) -> Game:
    """A new outcome that has a test goes above a last one that has none, or it could never come."""
    if edited.is_new and edited.holder and edited.holder.attribute.name == "outcomes" and edited.index:
        *others, last = edited.holder.parts
        if last.when is True and edited.part.when is not True:
            return edited.holder.holding([*others, edited.part, last])
    return edited.replaced(edited.part)


def removed(placed: Placed) -> Game:
    if isinstance(placed.part, Option) and placed.holder:
        roll = placed.holder.owner
        return roll.replaced(without_option(roll.part, placed.part))
    return placed.replaced()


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
