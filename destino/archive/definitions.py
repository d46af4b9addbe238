"""A campaign's definitions, and the shapes of all that any of them has had sheets store."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from core.shapes import Slug, Words, at_least, between, dict_of, exactly, list_of
from destino.archive.shapes import BOX_NUMBER, MAX_NUMBER, MOST, BadRow, CharacterKey
from rules.definitions import file
from rules.definitions.checked import CheckedGame
from rules.definitions.game import Game
from rules.definitions.sheet_names import SLOT_TEXT
from rules.definitions.stored import check_keys, stored_by
from rules.overlays.bases import base_of
from rules.refusals import Invalid
from rules.sheets.rows import FREE_USES
from rules.sheets.states import SHEET_TYPE
from rules.systems import SYSTEMS

# No range or choice is held to: a value outlives the definition that allowed it.
WHOLE = between(-MAX_NUMBER, MAX_NUMBER)
MARKS = Annotated[str, Meta(pattern=r"^[A-Z]*\Z", max_length=MOST)]
PLAIN = {"text": Words, "number": WHOLE, "tick": bool}


class KeyShapes(NamedTuple):
    """As `FieldShapes`, for a key that may be of no field today."""

    kind: str
    stored: Any
    parts: Any
    gauge: Any = Any


class Definitions:
    def __init__(self, system: str) -> None:
        self.base = base_of(SYSTEMS[system]) if system in SYSTEMS else None
        self.kinds: dict[str, str] = {}  # by key, as `stored_by` gives them

    def learn(self, text: str, *, unplayed: bool) -> Game:
        game = self.checked(text, {} if unplayed else self.kinds)
        self.kinds |= {} if unplayed else {each.key: each.kind for each in stored_by(game)}
        return game

    def checked(self, text: str, used: Mapping[str, str]) -> Game:
        try:
            game = CheckedGame(file.read(text), self.base).game
            check_keys(game, used)
        except Invalid as refusal:
            raise BadRow(file.with_place(refusal)) from refusal
        return game

    def shapes(self) -> dict[str, KeyShapes]:
        parts: dict[str, dict[str, str]] = {key: {} for key in self.kinds if "." not in key}
        for key, kind in self.kinds.items():
            field, _dot, part = key.partition(".")
            if part:
                parts[field][part] = kind
        fields = {key: _shapes(self.kinds[key], each) for key, each in parts.items()}
        return fields | {SHEET_TYPE: _shapes("text", {})}


def _shapes(kind: str, parts: Mapping[str, str]) -> KeyShapes:
    match kind:
        case "pool":
            return KeyShapes(kind, exactly({"holds": WHOLE}, optional={"lacks": WHOLE}), WHOLE, WHOLE)
        case "track":
            boxes = list_of(bool, MOST)
            return KeyShapes(kind, boxes, dict_of(BOX_NUMBER, bool | None), boxes)
        case "ratings":
            return KeyShapes(kind, dict_of(str, WHOLE), dict_of(str, WHOLE | None))
        case "list":
            cells = {key: PLAIN[each] for key, each in parts.items()}
            rows = list_of(exactly({"id": Slug}, optional=cells), MOST)
            return KeyShapes(kind, rows, dict_of(Slug, exactly(cells, total=False) | None))
        case "slots":
            row = at_least({SLOT_TEXT: Words, FREE_USES: list[CharacterKey]}, total=False)
            return KeyShapes(kind, dict_of(str, row), dict_of(str, row | None), list[tuple[str, str]])
        case "wounds":
            return KeyShapes(kind, MARKS, MARKS, MARKS)
    return KeyShapes(kind, PLAIN[kind], PLAIN[kind])
