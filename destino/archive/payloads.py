"""Each kind of event's payload, with what only one campaign's game can say of it."""

from dataclasses import replace
from typing import Any

from django.db import models

from campaigns.kinds import KINDS, Payload
from campaigns.models import Campaign
from core.shapes import Hex, at_least, dict_of, exactly
from counters.events import MARK
from counters.models import Counter
from destino.archive import columns
from destino.archive.columns import BOX, DIFFICULTY, LEVEL, LINK, MADE_BY, Shapes, ZoneName
from destino.archive.shapes import CharacterKey
from destino.archive.tables import TABLES
from scenes.models import Aspect, Conflict, Scene


class Payloads:
    def __init__(self, campaign: Campaign) -> None:
        declared = {key: kind.payload for key, kind in KINDS.items() if kind.payload}
        revised = {each.about for each in declared.values() if each.is_revision}
        changes = {model: _change_of(campaign, model) for model in revised}
        self.known = {
            key: replace(each, secret=changes[each.about]) if each.is_revision else each
            for key, each in declared.items()
        }

    def of(self, kind: str) -> Payload:
        return self.known[kind]


def _change_of(campaign: Campaign, model: type[models.Model] | None) -> Any:
    """Undo sets whichever attributes a revision names, so it may name no id and no other row."""
    table = next(each for each in TABLES if each.model is model)
    fixed = {"key", "kind", "shape", *table.references}
    shapes = {key: shape for key, shape in columns.shapes_of(table, campaign).items() if key not in fixed}
    values = exactly(shapes | _in_part(campaign).get(table.model, {}), total=False)
    return exactly({"before": values, "after": values})


def _in_part(campaign: Campaign) -> dict[type[models.Model], Shapes]:
    """A revision has only the keys of a map that differ, with null for one that is not there."""
    details = {key: shape | None for key, shape in columns.details_of(campaign).items()}
    link = exactly(LINK | {key: shape | None for key, shape in DIFFICULTY.items()}, total=False)
    return {
        Scene: {
            "zone_names": dict_of(ZoneName, ZoneName | None),
            "zone_boxes": dict_of(ZoneName, BOX | None),
            "hidden_zones": dict_of(ZoneName, bool | None),
            "links": dict_of(Hex, link | None),
        },
        Aspect: {"details": at_least(details, total=False)},
        Conflict: {
            "settings": at_least(columns.settings_of(campaign), total=False),
            "acted": dict[CharacterKey, int | None],
            "out": dict[CharacterKey, str | None],
        },
        Counter: {
            "home": str,
            "levels": dict_of(Hex, exactly(LEVEL, total=False) | None),
            "marks": dict_of(str, exactly(MARK | MADE_BY, total=False) | None),
            "fired": dict[str, bool | None],
            "revealed": dict[str, bool | None],
        },
    }
