"""A character's tracks as they stood when a post was written."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Member
from characters.models import Character
from rules.sheets import Field, Figure, Pool, Sight, Slots, Track, Wounds


@dataclass(frozen=True)
class Gauge:
    key: str
    kind: str
    label: str
    value: Any  # by kind: a number, a flag for each box, a letter for each wound, or a slot's words
    maximum: int | None = None


@dataclass(frozen=True)
class Tracks:
    signature: str
    gauges: list[Gauge]


def snapshot(character: Character) -> dict[str, Any]:
    """Values alone: labels, and who may see what, are looked up for each reader."""
    sheet = character.sheet
    on_card = [field for field in sheet.fields.values() if field.on_card]
    kept = {field.key: _kept(field, sheet[field.key]) for field in on_card}
    gauges = {key: gauge for key, gauge in kept.items() if gauge}
    return {"signature": character.campaign.rules.signature(sheet), "gauges": gauges}


def _kept(field: Field, value: Any) -> dict[str, Any] | None:
    match field:
        case Pool():
            return {"value": value, "maximum": field.maximum}
        case Track() | Wounds():
            return {"value": value}
        case Slots():
            return {"value": [[slot.key, text] for slot, text in field.taken(value)]}
    return None


def as_seen(reader: Member, character: Character, stored: dict[str, Any]) -> Tracks | None:
    sight = character.sight(reader)
    fields = [field for field in character.sheet.fields.values() if field.key in stored["gauges"]]
    gauges = [
        gauge
        for field in fields
        if field.sight <= sight and not isinstance(field, Figure)  # which has taken a gauge's key since
        for gauge in _gauges(field, stored["gauges"][field.key], sight)
    ]
    signature = stored["signature"] if sight >= Sight.SHEET else ""
    return Tracks(signature, gauges) if signature or gauges else None


def _gauges(field: Field, kept: dict[str, Any], sight: Sight) -> list[Gauge]:
    if isinstance(field, Slots):
        labels = {slot.key: slot.label for slot in field.slots}
        return [
            Gauge(f"{field.key}.{key}", field.kind, str(labels.get(key, field.label)), text)
            for key, text in kept["value"]
        ]
    value = field.seen(kept["value"], sight)
    # A maximum can follow from a rating, which a face does not show.
    maximum = kept.get("maximum") if sight >= Sight.SHEET else None
    return [] if value in ("", []) else [Gauge(field.key, field.kind, str(field.label), value, maximum)]
