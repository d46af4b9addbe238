"""The choices of whoever is hit."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.fate_mechanics.harm import FIELD, level_of, wording_label
from rules.inputs import Input, Text
from rules.play import Actor, Option, Play, Table
from rules.play.effects import AdjustPool, Effect, LeaveFight, Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Invalid, Words
from rules.sheets import Sight
from rules.sheets.conditions import MARKED
from rules.sheets.rows import FREE_USES
from rules.systems.fate import aimed_at, markings
from rules.systems.fate.by_hand import ByHand
from rules.systems.fate.condition_lists import DIAL, LEVELS, NAMES
from rules.systems.fate.consequences import LABELS, TAKEN_IN
from rules.systems.fate.means import Marking, Means, Vacancy
from rules.systems.fate.stress import STANDING, Boxes, mob_size, through_mob

IN_FRONT = 3  # the cheapest ways; the rest are drawn smaller


@dataclass
class Harm:
    """What a hit came to."""

    boxes: int = 0
    consequences: list[tuple[str, str]] = field(default_factory=list)  # slot, wording
    fallen: int = 0  # of a mob
    taken_out: bool = False
    box: int = 0  # which, where each is worth its number
    conditions: list[tuple[str, str]] = field(default_factory=list)  # kind, name
    added: list[tuple[str, int, bool]] = field(default_factory=list)  # track, boxes, whether a face has it

    def lines(self, *, in_full: bool = True, term: Callable[[str], str] = str) -> Iterator[str]:
        """A box's number tells how long its track is, which is for those who read the sheet."""
        if self.fallen:
            yield ngettext("%d of them falls", "%d of them fall", self.fallen) % self.fallen
        if self.box and in_full:
            yield _("Box %d marked") % self.box
        elif self.boxes:
            yield _boxes_marked(self.boxes)
        for track, boxes, is_on_face in self.added:
            if in_full or is_on_face:
                yield f"{term(track)}: {_boxes_marked(boxes)}"
        for slot, wording in self.consequences:
            yield f"{LABELS[level_of(slot)]}: {wording}"
        for level, name in self.conditions:
            yield f"{LEVELS.get(level, '')}: {NAMES.label(name)}"


def _boxes_marked(count: int) -> str:
    return ngettext("%d box marked", "%d boxes marked", count) % count


@dataclass(frozen=True)
class Hit:
    table: Table
    victim: Actor
    attacker: str
    harm: str
    shifts: int
    then: Callable[[Play, Harm], None]

    @cached_property
    def means(self) -> Means:
        # A track that only the GM sees is never offered to a player, nor named in a player's refusal.
        sight = Sight.GM if self.table.is_gm else Sight.OWNER
        return Means(self.victim.sheet, aimed_at.harm_to(self.table, self.victim, self.harm), sight)

    @property
    def boxes(self) -> Boxes:
        return Boxes.of(self.victim.sheet, self.means.harm)

    def options(self) -> Iterator[Option]:
        means = self.means
        if means.is_nameless and (mob_size(means.sheet.stored) > 1 or not means.added):
            yield self._for_the_nameless()
            return
        ways, keys = markings.offered(means, self.shifts), Counter[str]()
        for place, way in enumerate(ways):
            keys[key := self._key(way)] += 1
            yield Option(
                key if keys[key] == 1 else f"{key}_{keys[key]}",
                self._label(way),
                partial(self._take, way),
                self._inputs(way),
                minor=place >= IN_FRONT or way.is_extreme,
            )
        # Nobody has to absorb a hit.
        must = all(way.is_extreme for way in ways)
        yield Option(
            "fall", pgettext("one's own choice", "Taken out"), self._fall, minor=not must, grave=True
        )
        if ways:
            yield self._by_hand()

    def _key(self, way: Marking) -> str:
        added = [key for key in way.boxes if key != self.means.stress.key]
        marked = [each.slot.key if each.condition else each.level for each in way.vacancies]
        return "_".join(["take", *added, *marked])

    def _label(self, way: Marking) -> str:
        boxes = [self._boxes_label(key, marked) for key, marked in way.boxes.items()]
        return " + ".join([*boxes, *(self._vacancy_label(*each) for each in way.vacancies.items())])

    def _boxes_label(self, key: str, marked: Sequence[int]) -> str:
        count = ngettext("%d box", "%d boxes", len(marked)) % len(marked)
        boxes = _("Box %d") % marked[0] if self.means.tracks[key].numbered else count
        return f"{self.victim.sheet.fields[key].label}: {boxes}" if self.means.added else boxes

    @staticmethod
    def _vacancy_label(vacancy: Vacancy, times: int) -> str:
        if vacancy.condition:
            return vacancy.condition.wording(times)
        return str(LABELS[vacancy.level] if vacancy.field.key == FIELD else vacancy.slot.label)

    def _inputs(self, way: Marking) -> list[Input]:
        worded = [each for each in way.vacancies if not each.condition]
        texts = [Text(each.key, wording_label(each.slot.label), required=True) for each in worded]
        return [*texts, *self._replaced_aspect(worded)]

    def _replaced_aspect(self, vacancies: Sequence[Vacancy], none: Words = "") -> list[Input]:
        if not any(each.key == "extreme" for each in vacancies):
            return []
        replaceable = [
            each for each in self.victim.aspects if each.ref.split(".")[1] in ("trouble", "aspects")
        ]
        label = _("The aspect that it replaces")
        return [replace(pick_aspect(self.table, replaceable, none=none), label=label)] if replaceable else []

    def _by_hand(self) -> Option:
        by_hand = ByHand(self.means, self.shifts)
        replaced = self._replaced_aspect(self.means.vacancies, none="—")

        def take(play: Play, given: Given) -> None:
            way = by_hand.checked(given)
            if way.is_extreme and replaced and not given["aspect"]:
                raise Invalid(_("Choose the aspect that the extreme consequence replaces."), field="aspect")
            self._take(way, play, given if way.is_extreme else {**given, "aspect": None})

        inputs = [*by_hand.inputs(), *(replace(each, folded=True) for each in replaced)]
        return Option("by_hand", _("Mark by hand…"), take, inputs, preview=by_hand.running_total, minor=True)

    def _mark(self, boxes: list[int], *, afresh: bool = False) -> list[Effect]:
        key = self.boxes.key
        cleared = (
            {str(box): False for box in range(1, len(self.victim.sheet[key]) + 1)} if afresh and key else {}
        )
        marks = cleared | {str(box): True for box in boxes}
        return [Write(self.victim.key, key, marks)] if marks else []

    def _take(self, way: Marking, play: Play, given: Given) -> None:
        victim = self.victim.key
        for key, boxes in way.boxes.items():
            play.do(Write(victim, key, {str(box): True for box in boxes}))
        for each, times in way.vacancies.items():
            play.do(Write(victim, each.field.key, {each.slot.key: self._cells(each, times, given)}))
        if replaced := given.get("aspect"):
            _who, key, row = replaced.ref.split(".")
            play.do(Write(victim, key, {row: None} if row else ""))
        self.then(play, self._told(way, given))

    def _cells(self, vacancy: Vacancy, times: int, given: Given) -> dict[str, Any]:
        row, fight = (
            self.victim.sheet[vacancy.field.key][vacancy.slot.key],
            self.table.fights.get(self.victim.key),
        )
        noted = {TAKEN_IN: fight.key} if fight and not vacancy.field.captioned else {}
        if not (condition := vacancy.condition):
            return {vacancy.slot.columns[0].key: given[vacancy.key], FREE_USES: [self.attacker], **noted}
        # One that is marked again begins its recovery anew.
        marked = condition.boxes if condition.at_once else row[MARKED.key] + times
        free_uses = [*row.get(FREE_USES, ()), self.attacker]
        return {**condition.blank, MARKED.key: marked, FREE_USES: free_uses, **noted}

    def _told(self, way: Marking, given: Given) -> Harm:
        """Less whatever is on a part of the sheet that some of the exchange's readers may not see."""
        own, names = self.means.stress.key, {row["key"]: row["name"] for row in self.table.options[DIAL.key]}
        added = [(self.victim.sheet.fields[key], len(way.boxes[key])) for key in way.boxes if key != own]
        open_to_all = [each for each in way.vacancies if each.field.sight <= Sight.FACE]
        return self._harm(
            way.boxes.get(own, ()),
            consequences=[(each.slot.key, given[each.key]) for each in open_to_all if not each.condition],
            conditions=[(each.level, names[each.slot.key]) for each in open_to_all if each.condition],
            added=[
                (track.key, count, track.sight <= Sight.FACE)
                for track, count in added
                if track.sight <= Sight.SHEET
            ],
        )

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
            self.shifts, standing, self.boxes, Boxes.of(sheet, self.means.harm, cleared=True)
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
