"""Each field of a definition as a `Field`, before any formula has sized it."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.defined import fields
from rules.definitions import fields as kinds
from rules.definitions.controls import PARAGRAPHS, as_input, start_of, writer
from rules.definitions.game import BLANK
from rules.definitions.parts import words
from rules.definitions.sheet_names import SIGHTS, SLOT_TEXT, SheetNames
from rules.inputs import Text
from rules.sheets import Field, Sight, Slot, TextField, Track
from rules.vocabulary import Vocabulary, minus, signed

OUT = "taken_out"


def blank_fields(names: SheetNames, moves: Mapping[str, str]) -> dict[str, Field]:
    """`moves` says which roll a click on each field, or on a trait of it, makes."""
    return {key: _blank(names, each, moves.get(key, "")) for key, each in names.added.items()}


def _blank(names: SheetNames, field: kinds.Field, move: str) -> Field:
    common: dict[str, Any] = {
        "key": field.key,
        "label": field.name,
        "hint": words(field.hint),
        "sight": _sight(names, field),
        "set_by": Sight.GM if field.set_by == "gm" else Sight.OWNER,
        "on_card": field.on_card,
        "captioned": True,
        "move": move,
        "is_aspect": getattr(field, "aspect", False),
        "out_as": OUT if getattr(field, "out", False) else "",
    } | _as_rating(names, field, move)
    match field:
        case kinds.Text():
            return TextField(
                limit=PARAGRAPHS if field.multiline else 200, multiline=field.multiline, **common
            )
        case kinds.Derived():
            return fields.DefinedFigure(
                value=0, is_alert=field.style == "alert", write=writer(field), **common
            )
        case kinds.Pool():
            starts_full = field.start is None and field.maximum is not None
            start = max(field.low, 0) if field.start is None else field.start
            is_vital = field.out or (starts_full and _can_put_out(names, field.key))
            return fields.DefinedPool(
                start=start, floor=field.low, starts_full=starts_full, keeps_harm=is_vital, **common
            )
        case kinds.Track():
            is_open = names.sight(field.key) == Sight.FACE
            is_clock = isinstance(field, kinds.Clock)
            hits = "" if is_clock or field.hits == "never" or names.base.key == BLANK else field.hits
            # How much an NPC can take is as secret as the length of the game's own tracks.
            return Track(boxes=0, is_clock=is_clock, open_length=is_open and not hits, hits=hits, **common)
        case kinds.Ratings():
            return _ratings(field, **common)
        case kinds.List():
            common |= {"add_label": _("A new line"), "folded_label": _("More")}
            closed_by = [each.key for each in field.columns if isinstance(each, kinds.Tick) and each.closes]
            is_die = any(isinstance(each, kinds.Die) and each.key == field.worth for each in field.columns)
            return fields.DefinedList(
                columns=names.columns(field), closed_by=closed_by, worth_is_die=is_die, **common
            )
        case kinds.Slots():
            slots = [Slot(each.key, each.name, [Text(SLOT_TEXT, field.name)]) for each in field.slots]
            return fields.DefinedSlots(slots=slots, in_play=True, **common)
        case kinds.Wounds():
            marks = {each.key.upper(): each.name for each in field.marks}
            return fields.DefinedWounds(levels=[words(each) for each in field.levels], marks=marks, **common)
    return fields.DefinedState(input=as_input(field, names.fields), in_play=field.on_card, **common)


def _as_rating(names: SheetNames, field: kinds.Field, move: str) -> dict[str, Any]:
    """A number that is drawn as boxes measures progress, and a roll would tell a secret one to the table."""
    is_rating = isinstance(field, kinds.Number | kinds.Ratings) and field.rolled
    is_boxed = isinstance(field, kinds.Number) and field.per_box
    if not is_rating or is_boxed or names.sight(field.key) > Sight.SHEET:
        return {}
    rolled_as = getattr(field, "rolled_as", "") or next(iter(names.base.rolled), "")
    move, move_input = names.base.clicks[rolled_as] if rolled_as and not move else (move, "trait")
    return {"is_lent": True, "rolled_as": rolled_as, "move": move, "move_input": move_input}


def _can_put_out(names: SheetNames, key: str) -> bool:
    """By way of something that is derived from it."""
    derived = (each for each in names.fields.values() if isinstance(each, kinds.Derived) and each.out)
    return any(key in names.sources[each.key] for each in derived)


def _sight(names: SheetNames, field: kinds.Field) -> Sight:
    """A face shows the marks of a track and not its length, so that may follow from the rest of the sheet."""
    made_from = names.sight(field.key)
    return SIGHTS[field.seen_by] if isinstance(field, kinds.Track) and made_from <= Sight.SHEET else made_from


def _ratings(field: kinds.Ratings, **common: Any) -> Field:
    traits = [each.key for each in field.traits]
    common |= {
        "low": field.low,
        "high": field.high,
        "trait_label": field.name,
        "vocabulary": Vocabulary({each.key: each.name for each in field.traits}),
        "offered": traits,
        "rank_name": signed if field.style in ("signed", "ranks") else minus,
    }
    match field.style:
        case "ranks":
            return fields.DefinedRatings(**common)
        case "dots":
            return fields.DefinedDots(start=start_of(field), groups=[("", traits)], **common)
    return fields.DefinedScores(start=start_of(field), **common)
