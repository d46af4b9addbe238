"""Stress tracks, and the nameless NPCs who have nothing else between them and a hit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Number
from rules.sheets import Adjustable, Reserve, Sheet, Sight, Track
from rules.sheets.custom import MAX_BOXES
from rules.system import Values
from rules.systems.fate.editions import edition
from rules.systems.fate.traits import TRACKS

ONLY_TRACK = "stress"
STANDING = "standing"
LABELS = {"physical": _("Physical stress"), "mental": _("Mental stress")}

NAMELESS = Choice(
    "nameless",
    _("Kind of NPC"),
    choices={
        "": _("Named: stress and consequences"),
        "0": _("Nameless: any hit takes it out"),
        "1": _("Nameless: one stress box"),
        "2": _("Nameless: two stress boxes"),
        "3": _("Nameless: three stress boxes"),
    },
)
MOB = Number(
    "mob",
    _("Size of the mob"),
    hint=_("More than one is a mob, which acts as one and takes no consequences."),
    low=1,
    high=50,
    default=1,
)


def harms(options: Values) -> Sequence[str]:
    """The campaign's tracks, by name."""
    return options["tracks"] or [ONLY_TRACK]


def harm_label(harm: str) -> str:
    return str(LABELS.get(harm) or TRACKS.label(harm))


def track_key(harm: str) -> str:
    if harm in LABELS:
        return f"{harm}_stress"
    # A table's own name for a track may be in any script, and a field's key goes in addresses.
    return harm if harm == ONLY_TRACK else f"stress_{crc32(harm.encode()):08x}"


def sturdiness(stored: Values, options: Values, harm: str) -> int:
    """The rank of the skill that lengthens this track."""
    return int(stored.get("skills", {}).get(options.get(f"{harm}_skill"), 0))


def boxes_for(rank: int, options: Values) -> int:
    some, more = edition(options).added_boxes
    return int(options["stress_boxes"] + (more if rank >= 3 else some if rank >= 1 else 0))


def mob_size(stored: Values) -> int:
    return int(stored.get(MOB.key) or 1)


def is_nameless(stored: Values) -> bool:
    return bool(stored.get(NAMELESS.key)) or mob_size(stored) > 1


def length(stored: Values, options: Values, harm: str) -> Adjustable:
    """A stunt or an extra may give one character more boxes."""
    boxes = Number(f"{track_key(harm)}_boxes", TRACKS.label(harm), low=0, high=MAX_BOXES, required=True)
    return Adjustable.of(boxes, usual=boxes_for(sturdiness(stored, options, harm), options))


def named_tracks(stored: Values, options: Values) -> Iterator[Track]:
    for harm in harms(options):
        boxes = length(stored, options, harm)
        yield Track(
            track_key(harm),
            harm_label(harm),
            short_label=boxes.label,
            boxes=max(boxes.load(stored.get(boxes.key)), 0),
            sized_by=boxes.key,
            numbered=edition(options).one_box,
            sight=Sight.FACE,
        )


def nameless_gauges(stored: Values, options: Values) -> list[Track | Reserve]:
    game, size, boxes = edition(options), mob_size(stored), int(stored.get(NAMELESS.key) or 0)
    label = TRACKS.label(ONLY_TRACK)
    if size > 1 and game.has_approaches:  # a group of mooks: a box for every two
        return [Track(ONLY_TRACK, label, boxes=size // 2, numbered=game.one_box, sight=Sight.FACE)]
    track = Track(ONLY_TRACK, label, boxes=boxes, numbered=game.one_box, sight=Sight.FACE)
    standing = Reserve(
        STANDING, _("Still standing"), maximum=size, keeps_harm=True, out_as="taken_out", sight=Sight.FACE
    )
    return [*([standing] if size > 1 else []), *([track] if boxes else [])]


@dataclass(frozen=True)
class Boxes:
    """Those of one track that are free, by number."""

    key: str = ""
    free: Sequence[int] = ()
    numbered: bool = False

    @classmethod
    def of(cls, sheet: Sheet, harm: str, *, cleared: bool = False) -> "Boxes":
        track = sheet.fields.get(track_key(harm)) or sheet.fields.get(ONLY_TRACK)
        if not isinstance(track, Track):
            return cls()
        marks = sheet[track.key][: track.boxes]
        return cls(
            track.key, [box for box, marked in enumerate(marks, 1) if cleared or not marked], track.numbered
        )

    @property
    def most(self) -> int:
        """That they can take of one hit."""
        return max(self.free, default=0) if self.numbered else len(self.free)

    def cheapest(self, shifts: int) -> list[int] | None:
        """Which to mark for so many shifts, or None if they cannot take them."""
        if shifts > self.most:
            return None
        if shifts <= 0:
            return []
        return [min(box for box in self.free if box >= shifts)] if self.numbered else list(self.free[:shifts])

    def worth(self, marked: Sequence[int]) -> int:
        return sum(marked) if self.numbered else len(marked)


def through_mob(shifts: int, standing: int, first: Boxes, fresh: Boxes) -> tuple[int, list[int]]:
    """How many fall, and what the next one marks. What is left of a hit that fells one goes on."""
    boxes = first
    for fallen in range(standing):
        if (marked := boxes.cheapest(shifts)) is not None:
            return fallen, marked
        shifts, boxes = shifts - boxes.most - 1, fresh
    return standing, []
