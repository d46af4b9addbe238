"""Stress on its way to a tracker: the victim trades some for consequences, and the GM rules on overflow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.fate_mechanics.harm import level_of
from rules.inputs import Input, refuse_unused
from rules.play import GM, Actor, Option, Play, Prompt, Table
from rules.play.effects import LeaveFight, Retract, Write
from rules.play.hits import added_tracks, marked_lines, marking, spread, track_name, tracks_for
from rules.play.prompts import Given
from rules.systems.squad import consequences
from rules.systems.squad.consequences import LEVELS, Consequences, capacity
from rules.systems.squad.traits import track_of


def stress_words(stress: int) -> str:
    return ngettext("%d stress", "%d stress", stress) % stress


def is_immune(actor: Actor, harm: str) -> bool:
    """A tracker that the GM has since removed takes nothing either."""
    return bool(actor.sheet["trackers"].get(harm, {"immune": True})["immune"])


@dataclass
class Wound:
    who: str
    harm: str
    stress: int
    left: int  # not yet placed anywhere
    boxes: list[int] = field(default_factory=list)
    taken: dict[str, str] = field(default_factory=dict)  # wording, by slot
    overflows: bool = False
    fate: str = ""  # the GM's word on that
    track: str = ""  # an overlay's, which takes the tracker's place
    aimed: bool = False  # at that track, so that no other can take any of it
    spared: dict[str, list[int]] = field(default_factory=dict)  # the boxes of other tracks that took some

    @classmethod
    def of(cls, victim: Actor, harm: str, stress: int, aimed: str = "") -> Self | None:
        """None for one who is immune, which an overlay's track never is."""
        first = tracks_for(victim.sheet, track_of(harm), aimed)[0]
        if first != track_of(harm):
            return cls(victim.key, harm, stress, stress, track=first, aimed=first == aimed)
        return None if is_immune(victim, harm) else cls(victim.key, harm, stress, stress)

    @property
    def field_key(self) -> str:
        return self.track or track_of(self.harm)

    @property
    def finished(self) -> bool:
        return not self.left and (not self.overflows or bool(self.fate))

    def free_boxes(self, table: Table) -> list[int]:
        return table[self.who].sheet.free_boxes(self.field_key)

    def fits(self, table: Table) -> bool:
        return self.left <= len(self.free_boxes(table))

    def prompt(self, table: Table, key: str) -> Prompt:
        words = {"name": table.name(self.who), "damage": stress_words(self.left)}
        if not self.left:
            options = [
                Option("out", _("Taken out"), self._take_out),
                Option("hold", _("Stays up"), self._hold),
            ]
            return Prompt(key, GM, options, _("%(name)s has no room for more stress") % words, rolls=())
        fits, trades = self.fits(table), [*self._other_tracks(table), *self._trades(table)]
        label = (
            ngettext("Mark %d box", "Mark %d boxes", self.left) % self.left if fits else _("Let it overflow")
        )
        if added_tracks(sheet := table[self.who].sheet) and self.field_key in sheet.fields:
            label = f"{sheet.fields[self.field_key].label}: {label}"
        mark = Option("mark", label, self.mark)
        room = len(self.free_boxes(table))
        detail = ngettext("%d box is free.", "%d boxes are free.", room) % room
        options = [mark, *trades] if fits else [*trades, mark]
        return Prompt(key, self.who, options, _("%(name)s is dealt %(damage)s") % words, detail, rolls=())

    def words(self, table: Table) -> list[str]:
        taken = [
            f"{LEVELS[level_of(slot)]}: {text}"
            for slot, text in self.taken.items()
            if table.said(self.who, text)
        ]
        return [
            ": ".join(filter(None, [track_name(table, self.who, self.track), stress_words(self.stress)])),
            *marked_lines(table, self.who, self.spared),
            *taken,
            *([table.term(self.fate)] if self.fate == "taken_out" else []),
        ]

    def mark(self, play: Play, given: Given) -> None:
        self.boxes = self.free_boxes(play.table)[: self.left]
        self.overflows, self.left = len(self.boxes) < self.left, 0
        play.do(*self._marking(play.table))

    def take_back(self, play: Play, others: Sequence["Wound"] = ()) -> None:
        """It is left to be placed anew, and so are the victim's `others` that overflowed for its boxes."""
        is_out_anyway = any(each.fate == "taken_out" for each in others)
        if self.fate == "taken_out" and not is_out_anyway:
            play.do(Retract(LeaveFight(self.who, self.fate)))
        trades = [
            Write(self.who, "consequences", {slot: {"text": text}}) for slot, text in self.taken.items()
        ]
        play.do(*map(Retract, [*self._marking(play.table), *marking(self.who, self.spared), *trades]))
        self.spared = {}
        crowded_out = [each for each in others if each.overflows and self.boxes]
        self.left, self.boxes, self.taken, self.overflows, self.fate = self.stress, [], {}, False, ""
        for wound in crowded_out:
            wound.take_back(play, [each for each in others if each is not wound])

    def _marking(self, table: Table) -> Iterator[Write]:
        if self.boxes and self.field_key in table[self.who].sheet.fields:
            yield from marking(self.who, {self.field_key: self.boxes})

    def _other_tracks(self, table: Table) -> Iterator[Option]:
        """Each takes what it has room for, and the rest is still to be placed."""
        sheet = table[self.who].sheet
        for key in () if self.aimed else tracks_for(sheet, track_of(self.harm)):
            is_open = key != self.field_key and key not in self.spared
            if is_open and (boxes := spread(sheet, [key], self.left).get(key)):
                label = ngettext("Mark %d box", "Mark %d boxes", len(boxes)) % len(boxes)
                yield Option(
                    f"mark_on_{key}", f"{sheet.fields[key].label}: {label}", partial(self._spare, key, boxes)
                )

    def _spare(self, key: str, boxes: list[int], play: Play, given: Given) -> None:
        self.spared[key], self.left = boxes, self.left - len(boxes)
        play.do(*marking(self.who, {key: boxes}))

    def _trades(self, table: Table) -> Iterator[Option]:
        sheet = table[self.who].sheet
        if "consequences" in sheet.hidden:
            return
        scale = sheet.field("consequences", Consequences).scale
        wording, *details = consequences.columns(table.options)
        inputs = [replace(wording, required=True), *details]
        # By level. The last light slot wins, which spares the one that any harm can use.
        free = {
            level_of(slot): slot
            for slot, row in sheet["consequences"].items()
            if not row["text"] and (self.harm == "physical" or not consequences.is_physical_only(slot))
        }
        for level, slot in free.items():
            absorbs = capacity(slot, scale)
            label = _("%(level)s consequence (−%(stress)d)…") % {"level": LEVELS[level], "stress": absorbs}
            yield Option(level, label, partial(self._trade, slot, absorbs, details), inputs)

    def _trade(self, slot: str, absorbs: int, details: Sequence[Input], play: Play, given: Given) -> None:
        if given["kind"] == "aspect":
            refuse_unused(details, given, _("Only a Disadvantage has a penalty and a scope of its own."))
        play.do(Write(self.who, "consequences", {slot: dict(given)}))
        self.taken[slot], self.left = given["text"], max(self.left - absorbs, 0)
        if not play.table.options["several_consequences"]:
            self.mark(play, given)

    def _hold(self, play: Play, given: Given) -> None:
        self.fate = "held"

    def _take_out(self, play: Play, given: Given) -> None:
        self.fate = "taken_out"
        play.do(LeaveFight(self.who, self.fate))
