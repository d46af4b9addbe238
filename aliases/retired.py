"""What a release had, and the project has no more use for. `released.toml` leads here."""

from collections.abc import Callable

from campaigns.kinds import KINDS, Kind, Reverse
from campaigns.revisions import revised
from characters.events import EDITED, MARKED, POOL_ADJUSTED
from core.shapes import exactly, key_of
from counters.events import marks, triggers
from journal.events import SAID
from scenes.events import ROLLED
from scenes.models import Exchange, Scene

SceneKey, ExchangeKey = key_of(Scene), key_of(Exchange)
CHARACTER_CHANGED = EDITED.template
FATE_ATTACKS = {"physical": ("fight", "shoot"), "mental": ("provoke",)}
FATE_DEFENCES = {"physical": ("athletics", "fight"), "mental": ("will",)}
LOG_ONLY, ON_CARDS = (SAID, ROLLED), (POOL_ADJUSTED, MARKED, EDITED)

_TOLD = {"round": int, "by": int, "current": int, "reason": str, "winner": str, "winner_label": str}
_TOLD |= marks._TOLD | triggers._TOLD | {"boxes": int}
TOLD, REVISED = exactly(_TOLD, total=False), revised(_TOLD)

FIXED = {key: kind.payload for key, kind in KINDS.items() if kind.payload and not kind.payload.is_revision}
PIECES = {key: kind.about for key, kind in KINDS.items() if key not in FIXED}
WHOLE_KINDS = tuple(kind for kind in KINDS.values() if kind.chronicle)


def undoes(*kinds: Kind, personal: bool = False) -> Callable[[Reverse], Reverse]:
    def attach(reverse: Reverse) -> Reverse:
        for kind in kinds:
            kind.reverse, kind.personal = reverse, personal
        return reverse

    return attach
