"""The game's names. The rule text lists few, so the GM renames those and adds the rest."""

from zlib import crc32

from django.utils.translation import pgettext_lazy

from rules.refusals import Words
from rules.system import Values
from rules.vocabulary import Vocabulary, fold

ATTRIBUTES: dict[str, Words] = {
    "endurance": pgettext_lazy("squad", "Endurance"),
    "will": pgettext_lazy("squad", "Will"),
}
TRACKERS: dict[str, Words] = {
    "physical": pgettext_lazy("squad", "Physical stress"),
    "mental": pgettext_lazy("squad", "Mental stress"),
}
DEFENCES: dict[str, Words] = {
    "dodge": pgettext_lazy("squad", "Dodge"),
    "block": pgettext_lazy("squad", "Block"),
    "parry": pgettext_lazy("squad", "Parry"),
}
ROLLS: dict[str, Words] = {
    "attack": pgettext_lazy("squad", "Attack"),
    "defence": pgettext_lazy("squad", "Defence"),
    **DEFENCES,
    "support": pgettext_lazy("squad", "Support"),
    "check": pgettext_lazy("squad", "Check"),
}
WORDS = Vocabulary({**ATTRIBUTES, **ROLLS})


def attributes(options: Values) -> dict[str, Words]:
    renamed = {key: options[f"{key}_name"] or label for key, label in ATTRIBUTES.items()}
    return renamed | {name: name for name in options["attributes"] if name not in renamed}


def trackers(options: Values) -> dict[str, Words]:
    """By the kind of harm. A key goes into addresses, so the GM's own are known by a digest."""
    renamed = {key: options[f"{key}_name"] or label for key, label in TRACKERS.items()}
    return renamed | {f"harm{crc32(fold(name).encode()):x}": name for name in options["trackers"]}


def track_of(harm: str) -> str:
    return f"{harm}_stress"


def type_of(kind: str) -> str:
    """Dodge, Block and Parry are all a Defence."""
    return "defence" if kind in DEFENCES else kind
