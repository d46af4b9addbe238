"""Stress on its way to a tracker: the victim trades some for consequences, and the GM rules on overflow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.fate_mechanics.harm import level_of
from rules.inputs import Input, refuse_unused
from rules.play import GM, Actor, Option, Play, Prompt, Table
from rules.play.effects import LeaveFight, Retract, Write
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
            f"{LEVELS[level_of(slot)]}: {text}"
            for slot, text in self.taken.items()
            if table.said(self.who, text)
        ]
        return [
            stress_words(self.stress),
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
        play.do(*map(Retract, [*self._marking(play.table), *trades]))
        crowded_out = [each for each in others if each.overflows and self.boxes]
        self.left, self.boxes, self.taken, self.overflows, self.fate = self.stress, [], {}, False, ""
        for wound in crowded_out:
            wound.take_back(play, [each for each in others if each is not wound])

    def _marking(self, table: Table) -> Iterator[Write]:
        if self.boxes and track_of(self.harm) in table[self.who].sheet.fields:
            yield Write(self.who, track_of(self.harm), dict.fromkeys(map(str, self.boxes), True))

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
