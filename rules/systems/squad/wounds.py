"""Stress on its way to a tracker: the victim trades some for consequences, and the GM rules on overflow."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.play import GM, Actor, Option, Play, Prompt, Table
from rules.play.effects import LeaveFight, Write
from rules.play.prompts import Given
from rules.systems.squad import consequences
from rules.systems.squad.consequences import LEVELS, Consequences, capacity, level_of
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

    @property
    def finished(self) -> bool:
        return not self.left and (not self.overflows or bool(self.fate))

    def free_boxes(self, table: Table) -> list[int]:
        return table[self.who].sheet.free_boxes(track_of(self.harm))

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
        fits, trades = self.fits(table), list(self._trades(table))
        label = (
            ngettext("Mark %d box", "Mark %d boxes", self.left) % self.left if fits else _("Let it overflow")
        )
        mark = Option("mark", label, self.mark)
        room = len(self.free_boxes(table))
        detail = ngettext("%d box is free.", "%d boxes are free.", room) % room
        options = [mark, *trades] if fits else [*trades, mark]
        return Prompt(key, self.who, options, _("%(name)s is dealt %(damage)s") % words, detail, rolls=())

    def words(self, table: Table) -> list[str]:
        taken = [
            f"{LEVELS[level_of(slot)]}: {text}" for slot, text in self.taken.items() if table[self.who].sight
        ]
        return [
            stress_words(self.stress),
            *taken,
            *([table.term(self.fate)] if self.fate == "taken_out" else []),
        ]

    def mark(self, play: Play, given: Given) -> None:
        self.boxes = self.free_boxes(play.table)[: self.left]
        self.overflows, self.left = len(self.boxes) < self.left, 0
        self._write_boxes(play, marked=True)

    def take_back(self, play: Play) -> None:
        self._write_boxes(play, marked=False)
        rows = play.table[self.who].sheet["consequences"]
        if freed := [slot for slot, text in self.taken.items() if rows.get(slot, {}).get("text") == text]:
            play.do(Write(self.who, "consequences", dict.fromkeys(freed)))
        if self.fate == "taken_out":
            play.do(LeaveFight(self.who, ""))

    def _write_boxes(self, play: Play, *, marked: bool) -> None:
        if self.boxes and track_of(self.harm) in play.table[self.who].sheet.fields:
            play.do(Write(self.who, track_of(self.harm), dict.fromkeys(map(str, self.boxes), marked)))

    def _trades(self, table: Table) -> Iterator[Option]:
        sheet = table[self.who].sheet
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
            yield Option(level, label, partial(self._trade, slot, absorbs), inputs)

    def _trade(self, slot: str, absorbs: int, play: Play, given: Given) -> None:
        play.do(Write(self.who, "consequences", {slot: dict(given)}))
        self.taken[slot], self.left = given["text"], max(self.left - absorbs, 0)
        if not play.table.options["several_consequences"]:
            self.mark(play, given)

    def _hold(self, play: Play, given: Given) -> None:
        self.fate = "held"

    def _take_out(self, play: Play, given: Given) -> None:
        self.fate = "taken_out"
        play.do(LeaveFight(self.who, self.fate))
