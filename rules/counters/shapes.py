"""What describes a counter's levels, and the shapes that every campaign starts with."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.counters.filling import MAX_BOXES, SEVERITIES
from rules.inputs import Choice, Number, Text
from rules.refusals import Words

KINDS = {
    "situation": pgettext_lazy("counter", "Situation"),
    "contest": pgettext_lazy("counter", "Contest"),
    "event": pgettext_lazy("counter", "Event"),
}
SUCCESS, FAILURE, MAIN = "success", "failure", "main"
SIDES = {SUCCESS: _("Success"), FAILURE: _("Failure")}

LEVEL_INPUTS = (
    Text("label", pgettext_lazy("of a thing", "Name"), limit=60),
    Choice("severity", _("Severity"), choices=SEVERITIES, default="limited"),
    Number("boxes", _("Boxes"), low=1, high=MAX_BOXES, default=1),
    Text("title", _("Trigger"), limit=100),
    Text("text", _("What happens"), limit=2000, multiline=True),
)


def sides_of(kind: str) -> tuple[str, ...]:
    return (SUCCESS, FAILURE) if kind == "contest" else (MAIN,)


def usual_mode(kind: str) -> str:
    return "by_severity" if kind == "situation" else "sequential"


@dataclass(frozen=True)
class Shape:
    """A counter with nothing marked. Each side's levels hold values of LEVEL_INPUTS, from the bottom up."""

    name: Words
    kind: str
    levels: dict[str, list[dict[str, Any]]]
    mode: str = ""
    labels: dict[str, Words] = field(default_factory=dict)
    written: bool = False
    round: bool = False


def _by_severity(*boxes: int) -> dict[str, list[dict[str, Any]]]:
    return {
        MAIN: [
            {"severity": severity, "boxes": count} for severity, count in zip(SEVERITIES, boxes, strict=True)
        ]
    }


def clock(segments: int) -> Shape:
    return Shape(_("Clock"), "event", {MAIN: [{"boxes": segments}]}, round=True)


INVASION = (
    (_("Whispers from the border"), _("Riders are seen on the ridges, and a village stops answering.")),
    (_("Sabotage within"), _("A well is poisoned and a granary burns. Someone inside is helping.")),
    (_("Broken treaties"), _("The ally that everyone counted on sends excuses, or changes sides.")),
    (_("Bloody harvest"), _("Raiders strip the outlying farms, and the roads fill with refugees.")),
    (_("The invasion"), _("The whole army crosses. It is war.")),
)

PRESETS = {
    "character": Shape(_("A character's situation"), "situation", _by_severity(2, 1, 1, 1), written=True),
    "foes": Shape(_("Group of foes"), "situation", _by_severity(4, 4, 2, 1)),
    "chase": Shape(
        _("Chase"),
        "contest",
        {SUCCESS: [{"boxes": 2}] * 5, FAILURE: [{"boxes": 2}] * 3},
        labels={SUCCESS: _("Escape"), FAILURE: _("Capture")},
    ),
    "invasion": Shape(
        _("Invasion"), "event", {MAIN: [{"title": title, "text": text} for title, text in INVASION]}
    ),
    "event": Shape(_("Event, to fill in"), "event", {MAIN: [{}] * 3}),
    "clock": clock(6),
}
