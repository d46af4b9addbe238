"""The choices of whoever is hit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.fate_mechanics.harm import FIELD, level_of, wording_label
from rules.inputs import Input, Text
from rules.play import Actor, Option, Play, Table
from rules.play.effects import AdjustPool, Effect, LeaveFight, Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.sheets.rows import FREE_USES
from rules.systems.fate import consequences
from rules.systems.fate.consequences import LABELS, TAKEN_IN, Way
from rules.systems.fate.stress import STANDING, Boxes, through_mob

IN_FRONT = 3  # the cheapest ways; the rest are drawn smaller


@dataclass
class Harm:
    """What a hit came to."""

    boxes: int = 0
    consequences: list[tuple[str, str]] = field(default_factory=list)  # slot, wording
    fallen: int = 0  # of a mob
    taken_out: bool = False
    box: int = 0  # which, where each is worth its number

    def lines(self, *, in_full: bool = True) -> Iterator[str]:
        """A box's number tells how long its track is, which is for those who read the sheet."""
        if self.fallen:
            yield ngettext("%d of them falls", "%d of them fall", self.fallen) % self.fallen
        if self.box and in_full:
            yield _("Box %d marked") % self.box
        elif self.boxes:
            yield ngettext("%d box marked", "%d boxes marked", self.boxes) % self.boxes
        for slot, wording in self.consequences:
            yield f"{LABELS[level_of(slot)]}: {wording}"


@dataclass(frozen=True)
class Hit:
    table: Table
    victim: Actor
    attacker: str
    harm: str
    shifts: int
    then: Callable[[Play, Harm], None]

    @property
    def boxes(self) -> Boxes:
        return Boxes.of(self.victim.sheet, self.harm)

    def options(self) -> Iterator[Option]:
        if FIELD not in self.victim.sheet.fields:
            yield self._for_the_nameless()
            return
        ways = consequences.ways(self.victim.sheet, self.harm, self.shifts)
        for place, way in enumerate(ways):
            key = "_".join(["take", *map(level_of, way.slots)])
            is_minor = place >= IN_FRONT or "extreme" in way.slots
            yield Option(key, self._label(way), partial(self._take, way), self._inputs(way), minor=is_minor)
        # Nobody has to absorb a hit.
        must = all("extreme" in way.slots for way in ways)
        yield Option("fall", pgettext("one's own choice", "Taken out"), self._fall, minor=not must)

    def _label(self, way: Way) -> str:
        parts = [str(LABELS[level_of(slot)]) for slot in way.slots]
        if way.boxes and self.boxes.numbered:
            parts.insert(0, _("Box %d") % way.boxes[0])
        elif way.boxes:
            parts.insert(0, ngettext("%d box", "%d boxes", len(way.boxes)) % len(way.boxes))
        return " + ".join(parts)

    def _inputs(self, way: Way) -> list[Input]:
        inputs: list[Input] = [Text(slot, wording_label(LABELS[slot]), required=True) for slot in way.slots]
        replaceable = [
            each for each in self.victim.aspects if each.ref.split(".")[1] in ("trouble", "aspects")
        ]
        if "extreme" in way.slots and replaceable:
            inputs.append(
                replace(pick_aspect(self.table, replaceable), label=_("The aspect that it replaces"))
            )
        return inputs

    def _mark(self, boxes: list[int], *, afresh: bool = False) -> list[Effect]:
        key = self.boxes.key
        cleared = (
            {str(box): False for box in range(1, len(self.victim.sheet[key]) + 1)} if afresh and key else {}
        )
        marks = cleared | {str(box): True for box in boxes}
        return [Write(self.victim.key, key, marks)] if marks else []

    def _take(self, way: Way, play: Play, given: Given) -> None:
        victim, fight = self.victim.key, self.table.fights.get(self.victim.key)
        noted = {FREE_USES: [self.attacker], **({TAKEN_IN: fight.key} if fight else {})}
        play.do(*self._mark(list(way.boxes)))
        play.do(*(Write(victim, FIELD, {slot: {"text": given[slot], **noted}}) for slot in way.slots))
        if replaced := given.get("aspect"):
            _who, key, row = replaced.ref.split(".")
            play.do(Write(victim, key, {row: None} if row else ""))
        self.then(play, self._harm(way.boxes, consequences=[(slot, given[slot]) for slot in way.slots]))

    def _harm(self, marked: Sequence[int], **more: Any) -> Harm:
        return Harm(len(marked), box=marked[0] if marked and self.boxes.numbered else 0, **more)

    def _fall(self, play: Play, given: Given) -> None:
        play.do(LeaveFight(self.victim.key, "taken_out"))
        self.then(play, Harm(taken_out=True))

    def _for_the_nameless(self) -> Option:
        """They have no choice to make."""
        sheet = self.victim.sheet
        is_mob = STANDING in sheet.fields
        standing = sheet[STANDING] if is_mob else 1
        fallen, marked = through_mob(
            self.shifts, standing, self.boxes, Boxes.of(sheet, self.harm, cleared=True)
        )
        harm = self._harm(marked, fallen=fallen if is_mob else 0, taken_out=fallen == standing)

        def take(play: Play, given: Given) -> None:
            if harm.fallen:
                play.do(AdjustPool(self.victim.key, STANDING, -harm.fallen, "taken_out"))
            elif harm.taken_out:  # a mob is out for as long as none of it stands
                play.do(LeaveFight(self.victim.key, "taken_out"))
            play.do(*self._mark(marked, afresh=bool(harm.fallen)))
            self.then(play, harm)

        label = pgettext("one's own choice", "Taken out") if harm.taken_out else " · ".join(harm.lines())
        return Option("fall" if harm.taken_out else "take", label, take)
