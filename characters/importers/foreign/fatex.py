"""Actors of Foundry's FateX, which keeps nearly everything in items."""

from django.utils.translation import gettext as _

from characters.importers.foreign import foundry
from characters.importers.foreign.foundry import Record, html_in, paragraphs, payload, switched_off
from characters.importers.foreign.labels import type_of
from characters.importers.foreign.loose import as_dict, as_flag, as_number, as_text, records
from characters.importers.foreign.markup import line
from characters.importers.foreign.transcript import Transcript

MOST_BOXES = 64
COUNTED, ONES, CUSTOM = range(3)  # a track's `labelType`
CONDITION = 1  # a consequence's `type`


def read(actor: Record) -> Transcript | None:
    sheet = payload(actor)
    if "fatepoints" not in sheet:
        return None
    found, items = foundry.begin(actor), records(actor.get("items"))
    skills = [each for each in items if type_of(each) == "skill" and not _is_off(each)]
    found.skills(_("Skills"), [(line(each.get("name")), payload(each).get("rank")) for each in skills])
    for item in items:
        _item(found, item)
    points = as_dict(sheet["fatepoints"])
    found.number("fate_points", _("Fate points"), points.get("current"))
    found.number("refresh", _("Refresh"), points.get("refresh"))
    found.note(_("Biography"), found.text_of(_("Biography"), html_in(sheet.get("biography"))))
    return found


def _is_off(item: Record) -> bool:
    return as_flag(payload(item).get("disabled"))


def _item(found: Transcript, item: Record) -> None:
    kind, data, name = type_of(item), payload(item), line(item.get("name"))
    label = line(data.get("label")) or name
    described = paragraphs(
        *(found.text_of(label, data.get(key)) for key in ("shortDescription", "description"))
    )
    if kind in ("stunt", "extra"):
        (found.stunt if kind == "stunt" else found.extra)(
            switched_off(name) if _is_off(item) else name, described
        )
        return
    value = found.text_of(label, data.get("rank" if kind == "skill" else "value"))
    if _is_off(item):
        found.note(switched_off(label), "" if value == "0" else value)
    elif kind == "aspect":
        found.aspect(label, value)
        found.note(_("Corrupted"), value if as_flag(data.get("corrupted")) else "")
    elif kind == "stress":
        marks = _marks(data.get("size"), data.get("value"))
        found.track(name, marks, _box_labels(data, len(marks)), is_stress=True, at_least=True)
    elif kind == "consequence":
        _consequence(found, label, value, data)
    elif kind != "skill":
        found.note(label, value)
    found.aside(label, described)


def _marks(size: object, mask: object) -> list[bool]:
    """A bit for each box. Skills add boxes only on screen, so bits may lie past the size."""
    bits = max(as_number(mask) or 0, 0)
    count = min(max(as_number(size) or 0, bits.bit_length()), MOST_BOXES)
    return [bool(bits >> box & 1) for box in range(count)]


def _box_labels(data: Record, count: int) -> list[str]:
    kind = as_number(data.get("labelType")) or COUNTED
    if kind == CUSTOM:
        return [*as_text(data.get("customLabel")).split(), *[""] * count][:count]
    return ["1" if kind == ONES else str(box) for box in range(1, count + 1)]


def _consequence(found: Transcript, label: str, text: str, data: Record) -> None:
    marks = _marks(data.get("boxAmount"), data.get("boxValues"))
    if as_number(data.get("type")) == CONDITION:
        found.condition(label, text, marks, is_ticked=as_flag(data.get("active")))
    else:
        # Its icon is how much it absorbs, which tells its level in any language.
        found.consequence(f"{label} {line(data.get('icon'))}".strip(), text)
        found.track(label, marks if any(marks) else [])
