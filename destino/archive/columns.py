"""The shape of each column of an archive's tables."""

from datetime import datetime
from typing import Annotated, Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from msgspec import Meta

from campaigns.models import Campaign, Definition, Event, GameDraft, Member, Picture
from campaigns.outcomes import MOST_UNREAD
from characters.events import WAIVER
from characters.models import Character
from core.shapes import (
    Count,
    Hex,
    Object,
    Words,
    at_least,
    between,
    dict_of,
    exactly,
    key_of,
    list_of,
    one_of,
    pair_of,
)
from counters.events import MARK
from counters.models import Counter, Preset
from destino.archive.shapes import CharacterKey, MemberKey, of_inputs
from destino.archive.sheets import SLACK
from destino.archive.tables import Table
from journal.models import Bookmark, Draft, Page, PageVersion, Phase, Post
from rules.counters.filling import MAX_LEVELS, MODES
from rules.counters.shapes import KINDS, LEVEL_INPUTS, MAIN, SIDES
from rules.definitions.limits import FILE_BYTES
from rules.outcomes import Outcome
from rules.play.stances import Stance
from rules.play.upkeep import DURATIONS
from rules.sheets.gauges import MAX_POINTS
from scenes.maps.layout import SIDE
from scenes.maps.stored import MAX_DIFFICULTY, MAX_LINKS, MAX_WORDS, MAX_ZONES
from scenes.models import Aspect, Conflict, Exchange, Roll, Scene

Shapes = dict[str, Any]

Named = Annotated[str, Meta(min_length=1, max_length=100)]
Side = one_of([MAIN, *SIDES])
LEVEL = of_inputs(LEVEL_INPUTS)
MADE_BY = {"entry": int}  # which marks of the first release do not have
Ladder = Annotated[list[Hex], Meta(min_length=1, max_length=MAX_LEVELS)]
ZoneName = Annotated[str, Meta(max_length=MAX_WORDS)]
BOX: Any = Annotated[list_of(between(0, SIDE), 4), Meta(min_length=4)]
LINK = {"ends": pair_of(ZoneName, ZoneName), "words": ZoneName, "hidden": bool}
DIFFICULTY = {"difficulty": between(-MAX_DIFFICULTY, MAX_DIFFICULTY)}
# Links are longer as they are stored than as they were typed.
PAGE_TEXTS = dict.fromkeys(["text", "gm_text"], Annotated[str, Meta(max_length=500_000)])
GAME_TEXT = {"text": Annotated[str, Meta(max_length=FILE_BYTES)]}

# Where the model's own field says too little. Every JSON column must be here or in `_of_game`.
STRICTER: dict[type[models.Model], Shapes] = {
    Campaign: {"name": Named, "chosen_options": Object},
    Member: {"unread_outcomes": Annotated[dict[str, Count], Meta(max_length=MOST_UNREAD)]},
    Definition: {**GAME_TEXT, "key": Annotated[str, Meta(pattern=r"^([0-9a-f]{12})?\Z")]},
    GameDraft: GAME_TEXT,
    Character: {
        "values": Object,
        "custom_fields": list[Object],
        "waived": list[str | WAIVER],
        "shared_with": list[MemberKey],
    },
    Scene: {
        "zones": list_of(ZoneName, MAX_ZONES),
        "zone_names": dict_of(ZoneName, ZoneName),
        "zone_boxes": dict_of(ZoneName, BOX),
        "hidden_zones": dict_of(ZoneName, bool),
        "links": Annotated[dict_of(Hex, exactly(LINK, optional=DIFFICULTY)), Meta(max_length=MAX_LINKS)],
    },
    Aspect: {
        "key": Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,12}\Z")],  # a move can name the one that it places
        "free_uses": list[CharacterKey],
        "lasts": one_of(DURATIONS),
    },
    Conflict: {
        "order": list[CharacterKey],
        "acted": dict[CharacterKey, int],
        "out": dict[CharacterKey, str],
    },
    Exchange: {"state": Object},
    Counter: {
        "mode": one_of(MODES),
        "winner": one_of(["", *SIDES]),
        "labels": dict_of(Side, str),
        "order": dict_of(Side, Ladder),
        "levels": dict_of(Hex, exactly(LEVEL)),
        "marks": dict_of(str, exactly(MARK, optional=MADE_BY)),
        "fired": dict[str, bool],
        "revealed": dict[str, bool],
    },
    Preset: {
        "shape": exactly(
            {
                "name": Named,
                "kind": one_of(KINDS),
                "levels": dict_of(Side, list_of(exactly(LEVEL), MAX_LEVELS)),
                "mode": one_of(MODES),
                "labels": dict_of(Side, str),
                "written": bool,
                "round": bool,
            }
        )
    },
    Post: {"whisper_to": list[MemberKey], "tracks": Object},
    Bookmark: {"skipped": list[Count]},
    Draft: {"whisper_to": list[MemberKey], "text": Annotated[str, Meta(max_length=1024 * 1024)]},
    Page: PAGE_TEXTS,
    PageVersion: PAGE_TEXTS,
    Phase: {"number": between(1, 3)},
    Event: {"public": Object, "secret": Object},
    Roll: {"result": Outcome},
}


def shapes_of(table: Table, campaign: Campaign | None) -> Shapes:
    """`campaign` is None only until its game has been read."""
    stricter = STRICTER.get(table.model, {}) | (_of_game(campaign).get(table.model, {}) if campaign else {})
    return {
        column: stricter[column] if column in stricter else _or_null(field)
        for column, field in table.fields.items()
    }


def details_of(campaign: Campaign) -> Shapes:
    """What a stance has left behind outlives the option that allowed it."""
    system = campaign.rules
    dials = {move.dial: True for move in system.moves if issubclass(move, Stance)}
    return of_inputs(system.aspect_inputs(system.options({**campaign.chosen_options, **dials})), SLACK)


def settings_of(campaign: Campaign) -> Shapes:
    return of_inputs(campaign.rules.conflict_inputs(campaign.options))


def _of_game(campaign: Campaign) -> dict[type[models.Model], Shapes]:
    details = details_of(campaign)
    # Only its details can stand in for an aspect's words.
    text = Annotated[str, Meta(min_length=0 if details else 1, max_length=200)]
    return {
        Aspect: {"details": at_least(details, total=False), "text": text},
        Conflict: {"settings": at_least(settings_of(campaign))},
        **_of_moves(campaign),
    }


def _of_moves(campaign: Campaign) -> dict[type[models.Model], Shapes]:
    if campaign.definition_keys:  # its moves are those of the definition that each exchange names
        return {Exchange: {"definition_key": key_of(Definition)}}
    moves = [move.key for move in campaign.rules.moves]
    return {
        Exchange: {"move": one_of(moves), "definition_key": one_of([""])},
        Roll: {"move": one_of(["", *moves])},
    }


def _or_null(field: "models.Field[Any, Any]") -> Any:
    return _of_field(field) | None if field.null else _of_field(field)


def _of_field(field: "models.Field[Any, Any]") -> Any:
    match field:
        case models.ForeignKey():
            return int if field.related_model in (Event, Picture) else str
        case ArrayField():
            return list_of(_of_field(field.base_field), 5000)
        case models.CharField() if field.choices:
            return one_of([*(value for value, _label in field.flatchoices), *([""] if field.blank else [])])
        case models.CharField():
            return Hex if field.name == "key" else Annotated[str, Meta(max_length=field.max_length)]
    plain: dict[type, Any] = {
        models.TextField: Words,
        models.BooleanField: bool,
        models.PositiveSmallIntegerField: between(0, 2**15 - 1),
        models.IntegerField: between(-MAX_POINTS, MAX_POINTS),
        models.PositiveIntegerField: Count,
        models.PositiveBigIntegerField: Count,
        models.DateTimeField: Annotated[datetime, Meta(tz=True)],
    }
    return plain[type(field)]
