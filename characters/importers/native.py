"""Destino's own character file, written and read. docs/importing.md describes it."""

import base64
from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.importers.files import levels, unreadable
from characters.importers.labels import field_with, labels_in
from characters.importers.newcomers import Entry, Newcomer, name_of_game
from characters.models import Character
from characters.tokens import Colour
from rules.sheets import Field, Sight
from rules.sheets.conditions import MARKED, Conditions
from rules.sheets.rows import Row
from rules.systems import SYSTEMS

FORMAT = "destino-character"
VERSION = 1
MAX_FIELDS = 500
MAX_VALUES = 20_000  # of every depth, in one character


class FieldRecord(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    key: str
    label: str = ""
    kind: str = ""
    sight: Literal["face", "sheet", "owner", "gm"] | None = None
    extra: bool = False
    size: int | None = None
    value: Any


class OwnGame(msgspec.Struct):
    name: str = ""
    labels: dict[str, dict[str, str]] = {}  # by field


class Header(msgspec.Struct):
    version: int = VERSION


class CharacterFile(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    system: str = ""
    game: OwnGame | msgspec.UnsetType = msgspec.UNSET
    name: str | None = None
    kind: Literal["pc", "npc"] = "pc"
    hidden: bool = False
    colour: Any = None
    fields: list[FieldRecord]
    portrait: str | None = None


def write(viewer: Member, character: Character) -> bytes:
    """As much of the character as the viewer may see."""
    sheet, sight = character.sheet, character.sight(viewer)
    sizes = {spec["key"]: spec["size"] for spec in character.custom_fields}
    records = [
        FieldRecord(
            key=key,
            label=str(field.label),
            kind=field.kind,
            sight=field.sight.name.lower(),  # type: ignore[arg-type]
            extra=key in sizes,
            size=sizes.get(key) if sight >= Sight.SHEET else None,
            value=_marked(value) if isinstance(field, Conditions) else value,
        )
        for key, value in sheet.seen(sight).items()
        if (field := sheet.fields[key]).kind != "derived"
    ]
    file = CharacterFile(
        system=character.campaign.system,
        name=character.name,
        kind="npc" if character.is_npc else "pc",
        hidden=character.hidden,
        colour=character.colour,
        fields=records,
        portrait=base64.b64encode(character.portrait.large).decode() if character.portrait else None,
    )
    if character.campaign.definition_key:
        labels = {each.key: labels_in(sheet.fields[each.key], each.value) for each in records}
        file.game = OwnGame(
            name_of_game(character.campaign), {key: each for key, each in labels.items() if each}
        )
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def _marked(conditions: Mapping[str, Row]) -> dict[str, Row]:
    """In the notes of a game that lacks them, the others would read as if the character had them."""
    return {key: row for key, row in conditions.items() if row[MARKED.key]}


def download(viewer: Member, character: Character) -> HttpResponse:
    name = slugify(character.name, allow_unicode=True) or "character"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.destino.json")}
    return HttpResponse(write(viewer, character), content_type="application/json", headers=headers)


def read(data: object) -> list[Newcomer] | None:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        return None
    file = _checked(data)
    origins = _origins(file)
    colour = file.colour if file.colour in Colour.values else ""
    strays = [
        Entry(label=key, kind="", value=value, sight=Sight.OWNER)
        for key, value in data.items()
        if key not in CharacterFile.__struct_fields__ or (key == "colour" and value and not colour)
    ]
    newcomer = Newcomer(
        name=file.name or "",
        system=file.system,
        game=file.game.name if file.game else "",
        is_npc=file.kind == "npc",
        hidden=file.hidden,
        colour=colour,
        portrait=_portrait(file.portrait or ""),
        entries=[*(_entry(record, origins) for record in file.fields), *strays],
    )
    return [newcomer]


def _origins(file: CharacterFile) -> Mapping[str, Field]:
    labels = file.game.labels if file.game else {}
    defined = {
        each.key: origin
        for each in file.fields
        if (origin := field_with(labels.get(each.key, {}), each.key, each.kind))
    }
    system = SYSTEMS.get(file.system)
    return defined | (system.sheet({}, system.options({})).fields if system else {})


def _checked(data: dict[str, Any]) -> CharacterFile:
    try:
        # The version first: a newer file may have any shape.
        if (version := msgspec.convert(data, Header, strict=False).version) > VERSION:
            sentence = _(
                "That file comes from a newer Destino: its format is version %(theirs)d, "
                "and this server reads up to %(ours)d. Update the server first."
            )
            raise unreadable(sentence % {"theirs": version, "ours": VERSION}, "newer_format")
        _refuse_if_crowded(data)
        return msgspec.convert(data, CharacterFile, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        cause = ascii(str(error)[:200])[1:-1]
        raise unreadable(_("That character file is damaged: %s.") % cause, "damaged_file") from error


def _refuse_if_crowded(data: dict[str, Any]) -> None:
    fields = data.get("fields")
    count = len(data.keys() - CharacterFile.__struct_fields__) + (len(fields) if type(fields) is list else 0)
    if count > MAX_FIELDS or sum(map(len, levels(data))) > MAX_VALUES:
        sentence = _(
            "That file holds more than a sheet can: the limits are %(fields)d fields and %(values)d values."
        )
        raise unreadable(sentence % {"fields": MAX_FIELDS, "values": MAX_VALUES}, "too_many")


def _entry(record: FieldRecord, origins: Mapping[str, Field]) -> Entry:
    origin = origins.get(record.key)
    # What does not say who may read it is taken for private.
    usual_sight = origin.sight if origin else Sight.OWNER
    return Entry(
        key=record.key,
        label=record.label or str(origin.label if origin else "") or record.key,
        kind=record.kind or (origin.kind if origin else ""),
        value=record.value,
        sight=Sight[record.sight.upper()] if record.sight else usual_sight,
        is_extra=record.extra,
        size=record.size,
        origin=origin,
    )


def _portrait(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise unreadable(_("That file's portrait is damaged: it is not Base64."), "damaged_file") from error
