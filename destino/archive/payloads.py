"""What each kind of event holds. Undo writes it back into the game, so it is checked as the game is."""

from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

from django.db import models
from msgspec import Meta

from campaigns.models import Campaign, GameSession, Member, Role
from characters.models import Approval, Character
from counters.models import Counter, Preset
from destino.archive import columns
from destino.archive.columns import LEVEL, MADE_BY, MARK, Hex, Object, Shapes
from destino.archive.shapes import (
    CharacterKey,
    ExchangeKey,
    MemberKey,
    SceneKey,
    Words,
    dict_of,
    exactly,
    one_of,
    pair_of,
    record,
)
from destino.archive.sheets import WAIVER
from destino.archive.tables import TABLES
from journal.models import Audience, Page, Post, Room, Thread
from rules.sheets import Sight
from scenes.models import Aspect, Conflict, Place, Scene


@dataclass(frozen=True)
class Payload:
    about: type[models.Model] | None  # what its subject is the key of
    public: Any
    secret: Any
    or_nobody: bool = False
    is_revision: bool = False


NOTHING = exactly({})
SIGHT = one_of(sight.name for sight in Sight)
APPROVAL = one_of(Approval.values)
SHARING = exactly({"audience": one_of(Audience.values), "readers": list[Hex]})
WHEREABOUTS = pair_of(SceneKey, one_of(Room.values))
WITNESSES = {"witnesses": list[str]}
TOLD = exactly(
    {
        **dict.fromkeys(["side", "side_label", "winner", "winner_label", "reason"], str),
        "detail": record({**MARK, "landed": MARK["severity"]}, total=False),
        "trigger": record({"level": str, "title": str, "text": str}),
        "veiled": bool,
        **dict.fromkeys(["boxes", "round", "by", "current"], int),
    },
    total=False,
)
REVISED = exactly({"unseen": bool, "vanished": bool, "told": TOLD})


def _of_character(public: Shapes | None = None, secret: Any = NOTHING) -> Payload:
    return Payload(Character, record({"sight": SIGHT, **(public or {})}), secret)


def _voiced(public: Shapes) -> Payload:
    secret = exactly({"signature": str}, total=False)
    return Payload(Character, record({"hidden": bool, **public}), secret, or_nobody=True)


_APPROVAL = _of_character(
    {"before": pair_of(APPROVAL, Words), "after": APPROVAL},
    exactly({"note": Words}),
)
_FOR_ITS_HISTORY = {
    "let_go": NotRequired[int],
    "way": NotRequired[str],
    "refund": NotRequired[exactly({"points": int, "paid_anew": int})],
}
_CHANGE = {"before": Any, "after": Any}

# By kind, or else by the word before its dot.
FIXED = {
    "action.undone": Payload(None, exactly({"group": int}), exactly(WITNESSES)),
    "campaign": Payload(None, NOTHING, NOTHING),
    "campaign.changed": Payload(
        None, exactly({"changed": list[str]}), exactly({"before": Object, "after": Object})
    ),
    "pause": Payload(None, NOTHING, NOTHING),
    "member": Payload(Member, exactly({"role": one_of(Role.values)}), NOTHING),
    "invite": Payload(None, NOTHING, exactly({"role": str})),
    "character": _of_character(),
    "character.fell": _of_character({"reason": str}),
    "character.renamed": _of_character(secret=exactly({"before": str, "after": str})),
    "character.handed": _of_character(dict.fromkeys(["owner", "lost_by"], MemberKey | None)),
    "character.fields_changed": _of_character(secret=exactly(dict.fromkeys(_CHANGE, Object | None))),
    "sheet": _of_character({"field": str}, record(_CHANGE)),
    "sheet.submitted": _APPROVAL,
    "sheet.approved": _APPROVAL,
    "sheet.sent_back": _APPROVAL,
    "sheet.waived": _of_character(
        secret=exactly({"code": str, "waived": bool}, optional={"before": list[WAIVER]})
    ),
    "pool.adjusted": _of_character({"field": str, "by": int, "current": int, **_FOR_ITS_HISTORY}),
    "chat.said": _voiced({"text": Words}),
    "dice.rolled": _voiced({}),
    "exchange": Payload(
        Character,
        record({"exchange": ExchangeKey, "step": int, "prompt": str}),
        exactly({"state": Annotated[Object, Meta(min_length=1)]}),
    ),
    "scene.picture_changed": Payload(Scene, REVISED, exactly({"after": list[str]})),
    "post": Payload(Post, NOTHING, exactly(WITNESSES, total=False)),
    "post.moved": Payload(Post, NOTHING, exactly(dict.fromkeys(_CHANGE, WHEREABOUTS) | WITNESSES)),
    "page": Payload(Page, NOTHING, record({"sharing": SHARING})),
    "page.shared": Payload(Page, NOTHING, record({"sharing": SHARING, "before": SHARING})),
}

PIECES: dict[str, type[models.Model]] = {
    "session": GameSession,
    "scene": Scene,
    "scene.cast_changed": Place,
    "aspect": Aspect,
    "conflict": Conflict,
    "counter": Counter,
    "trigger": Counter,
    "preset": Preset,
    "thread": Thread,
}


class Payloads:
    def __init__(self, campaign: Campaign) -> None:
        self.known = FIXED | {kind: _revision(campaign, model) for kind, model in PIECES.items()}

    def of(self, kind: str) -> Payload:
        return self.known.get(kind) or self.known[kind.partition(".")[0]]


def _revision(campaign: Campaign, model: type[models.Model]) -> Payload:
    """Undo sets whichever attributes a revision names, so it may name no id and no other row."""
    table = next(each for each in TABLES if each.model is model)
    fixed = {"key", "kind", "shape", *table.references}
    shapes = {key: shape for key, shape in columns.shapes_of(table, campaign).items() if key not in fixed}
    values = exactly(shapes | _in_part(campaign).get(model, {}), total=False)
    return Payload(model, REVISED, exactly(dict.fromkeys(_CHANGE, values)), is_revision=True)


def _in_part(campaign: Campaign) -> dict[type[models.Model], Shapes]:
    """A revision has only the keys of a map that differ, with null for one that is not there."""
    details = {key: shape | None for key, shape in columns.details_of(campaign).items()}
    return {
        Aspect: {"details": record(details, total=False)},
        Conflict: {
            "settings": record(columns.settings_of(campaign), total=False),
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
