"""What a game no longer has, but its sheets may still hold. It comes back under its old key."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns import games
from campaigns.models import Campaign
from destino.editor.places import Placed, part_at
from destino.editor.references import fields_of
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.definitions.stored import stored_by
from rules.formulas.syntax import as_name
from rules.refusals import Invalid

Retired = Mapping[str, Named]  # by what each is stored under: `gear`, or `gear.damage`
INNER = ("traits", "columns", "slots")


class WasRetired(Invalid):
    """A new field would stand, empty, where its GM expects the old one. That may have been a secret."""

    def __init__(self, old: Named) -> None:
        sentence = _(
            "Sheets still keep what “%s” held. Bring it back, or for an empty one type a new "
            "“Name in formulas” under “More”."
        )
        super().__init__(sentence % old.name, code="retired", field="label")
        self.old = old


def retired_from(game: Game, campaign: Campaign) -> Retired:
    """Each as the game last had it."""
    present = {each.key for each in (*stored_by(game), *fields_of(game))}
    last = games.last_games_with(campaign, games.used_keys(campaign).keys() - present)
    return {
        key: part_at(old, next(each.place for each in stored_by(old) if each.key == key)).part
        for key, old in last.items()
    }


def retired_fields(retired: Retired) -> list[Named]:
    return [part for key, part in retired.items() if "." not in key]


def with_old_keys(placed: Placed, retired: Retired) -> Any:
    """The part, in which each new trait, column or slot with a retired one's name is that one again."""
    part, holder = placed.part, placed.holder
    if not holder or not isinstance(part, Named):
        return part
    if holder.attribute.name in INNER:
        return _revived(part, holder.owner.part.key, retired)
    if holder.attribute.name != "fields":
        return part
    if not part.key and (old := _namesake(part, retired_fields(retired))):
        raise WasRetired(old)
    inner = {name: getattr(part, name) for name in INNER if hasattr(part, name)}
    return replace(
        part, **{name: tuple(_revived(each, part.key, retired) for each in inner[name]) for name in inner}
    )


def _revived(part: Named, field: str, retired: Retired) -> Named:
    of_field = [each for key, each in retired.items() if key.startswith(f"{field}.")]
    old = None if part.key else _namesake(part, of_field)
    return replace(part, key=old.key) if old else part


def _namesake(part: Named, among: list[Named]) -> Named | None:
    return next((each for each in among if type(each) is type(part) and _names(each) & _names(part)), None)


def _names(part: Named) -> set[str]:
    labels = part.label.values() if isinstance(part.label, dict) else [str(part.name)]
    return {as_name(each) for each in labels if each}
