"""Which of an overlay's tracks a hit can land on. How much harm fills a box is each game's own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.inputs import Choice, Input
from rules.play.effects import Write
from rules.play.table import Actor, Table
from rules.refusals import Words
from rules.sheets import Sheet, Sight, Track

AIMED, ANY = "aimed", "any"  # which hits a track takes
TRACK = "track"  # the key of the inputs
Marks = Mapping[str, list[int]]  # boxes, by track


def added_tracks(sheet: Sheet, sight: Sight = Sight.SHEET) -> dict[str, Track]:
    """Those that take hits. Offering one beyond the chooser's sight would give it away."""
    tracks = (each for each in sheet.fields.values() if isinstance(each, Track))
    return {each.key: each for each in tracks if each.hits and each.sight <= sight}


def harms_in_use(
    table: Table, harms: Mapping[str, Words], track_of: Callable[[str], str]
) -> dict[str, Words]:
    """A game's own kinds of harm, less those whose track an overlay has hidden, unless that is all."""
    left = {harm: label for harm, label in harms.items() if track_of(harm) not in table.idle_fields}
    return left or dict(harms)


def aiming_input(targets: Iterable[Actor]) -> list[Input]:
    """None at all, unless one of them has such a track."""
    labels = {key: track.label for each in targets for key, track in added_tracks(each.sheet).items()}
    hint = _("A target that lacks it takes the hit as usual.")
    choices = {"": _("Nothing in particular"), **labels}
    return [Choice(TRACK, _("Aimed at"), hint=hint, choices=choices, folded=True)] if labels else []


def tracks_for(sheet: Sheet, usual: str, aimed: str = "") -> list[str]:
    """Those that can take a hit, the likeliest first. `usual` is the game's own field for it."""
    added = added_tracks(sheet)
    if aimed in added:
        return [aimed]
    spare = [key for key, track in added.items() if track.hits == ANY]
    if usual in sheet.hidden:
        return spare or list(added) or [usual]  # which has no boxes
    return [*spare, usual] if sheet.is_shared else [usual, *spare]


def landing_input(sheet: Sheet, usual: str, aimed: str = "") -> list[Input]:
    """For a GM who names the damage, and so may also put it where the attack was not aimed."""
    if not (added := added_tracks(sheet)):
        return []
    choices = {key: sheet.fields[key].label for key in (usual, *added) if key in sheet.fields}
    return [Choice(TRACK, _("It lands on"), choices=choices, default=tracks_for(sheet, usual, aimed)[0])]


def spread(sheet: Sheet, tracks: Sequence[str], count: int) -> dict[str, list[int]]:
    """So many boxes, or as many as are free. Each track is filled before the next."""
    marks = {}
    for key in tracks:
        if boxes := sheet.free_boxes(key)[:count]:
            marks[key], count = boxes, count - len(boxes)
    return marks


def marking(who: str, marks: Marks) -> Iterator[Write]:
    return (Write(who, key, dict.fromkeys(map(str, boxes), True)) for key, boxes in marks.items())


def track_name(table: Table, who: str, key: str) -> str:
    """Of an added track, or nothing for any other field and for a victim whom the reader does not see."""
    track = added_tracks(table[who].sheet).get(key) if key and table[who].sight else None
    return str(track.label) if track else ""


def marked_lines(table: Table, who: str, marks: Marks) -> Iterator[str]:
    for key, boxes in marks.items():
        words = ngettext("%d box marked", "%d boxes marked", len(boxes)) % len(boxes)
        yield ": ".join(filter(None, [track_name(table, who, key), words]))
