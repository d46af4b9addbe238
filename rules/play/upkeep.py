"""What clears, expires or refreshes as time passes. The GM sees each chore first, and may leave it undone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.inputs import Choice, Number, refuse_unused
from rules.play.effects import ChangeAspect, Effect, Write, remove_aspect
from rules.play.prompts import Given
from rules.play.table import Actor, Table
from rules.sheets import Track
from rules.vocabulary import quoted


class Moment(StrEnum):
    """The end of a round, conflict or scene, each of which ends those before it; or another turn of time."""

    ROUND = "round"
    CONFLICT = "conflict"
    SCENE = "scene"
    SESSION = "session"
    INTERVAL = "interval"  # after a session
    OPENING = "opening"  # of a scene

    def outlasts(self, shorter: str) -> bool:
        endings = [Moment.ROUND, Moment.CONFLICT, Moment.SCENE]
        return self in endings and endings.index(self) > endings.index(Moment(shorter))


DURATIONS = {
    Moment.ROUND.value: _("Rounds"),
    Moment.CONFLICT.value: _("The conflict"),
    Moment.SCENE.value: _("Scenes"),
    "": _("Until it is removed"),
}
# How a move asks how long the aspect that it places will last.
LASTS = Choice("lasts", _("Lasts"), choices=DURATIONS, default=Moment.SCENE.value)
LEFT = Number("left", _("How many"), low=1, high=99, default=1)


def check_duration(given: Given) -> None:
    if given[LASTS.key] not in (Moment.ROUND, Moment.SCENE):
        refuse_unused([LEFT], given, _("Only rounds and scenes are counted."))


@dataclass(frozen=True)
class Chore:
    key: str
    who: str
    label: str
    effects: Sequence[Effect]
    otherwise: Sequence[Effect] = ()  # if the GM unticks it
    ticked: bool = True  # else it is only offered


def clear_track(actor: Actor, track: str) -> Iterator[Chore]:
    if marks := {str(box): False for box, marked in enumerate(actor.sheet[track], start=1) if marked}:
        field = actor.sheet.fields[track]
        assert isinstance(field, Track)
        # Where a box is worth its number, a count would be read as one.
        marked = "".join(f"[{box}]" for box in marks) if field.numbered else len(marks)
        label = f"{field.label} {marked} → 0"
        yield Chore(f"{actor.id}.{track}", actor.key, label, [Write(actor.key, track, marks)])


def time_left(lasts: str, left: int) -> str:
    match lasts:
        case Moment.ROUND:
            return ngettext("%d round left", "%d rounds left", left) % left
        case Moment.SCENE:
            return ngettext("%d scene left", "%d scenes left", left) % left
        case Moment.CONFLICT:
            return str(_("for the conflict"))
    return ""


def running_out(moment: Moment, lasts: str, left: int, wording: str) -> tuple[str, int] | None:
    """What this moment does to something that lasts so long: a sentence, and how much is then left."""
    if moment == lasts and left > 1:
        return f"{quoted(wording)}: {time_left(lasts, left - 1)}", left - 1
    if lasts and (moment == lasts or moment.outlasts(lasts)):
        return _("“%s” expires") % wording, 0
    return None


def aspect_chores(table: Table, moment: Moment, scene: str, actors: Sequence[Actor]) -> Iterator[Chore]:
    here = {actor.key for actor in actors}
    for aspect in table.placed:
        if not (aspect.on in here if aspect.on else aspect.scene in (scene, "")):
            continue
        if change := running_out(moment, aspect.lasts, aspect.left, table.wording(aspect)):
            label, left = change
            # What is kept past the end of its scene stays on the table.
            kept = {"lingers": True} if moment == Moment.SCENE else {}
            effect = ChangeAspect(aspect.ref, {"left": left, **kept}) if left else remove_aspect(aspect)
            yield Chore(f"aspect.{aspect.ref}", aspect.on, label, [effect], [ChangeAspect(aspect.ref, kept)])
