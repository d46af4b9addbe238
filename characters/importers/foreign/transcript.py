"""What has been found in another tool's sheet, as entries for the fields that Fate games usually have."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.importers.files import unreadable
from characters.importers.foreign import labels
from characters.importers.foreign.loose import as_number, as_text, number_and_rest
from characters.importers.foreign.markup import PICTURE, line, prose
from characters.importers.newcomers import Entry, Newcomer
from rules.inputs import Text
from rules.refusals import Words
from rules.sheets import List, Ratings, Sight, Slot, Slots
from rules.vocabulary import Vocabulary

MAX_ENTRIES = 1000

# For each thing, the keys of the fields that it may go to, the best first.
HOMES = {
    "high_concept": ("high_concept", "concept", "aspects"),
    "trouble": ("trouble", "aspects"),
    "physical": ("physical_stress", "stress"),
    "mental": ("mental_stress",),
    "stress": ("stress", "physical_stress"),
}
# These only give the words in which an entry is previewed, or kept in the notes.
ROWS = List(
    "",
    "",
    add_label="",
    columns=[Text("name", pgettext_lazy("of a thing", "Name")), Text("text", _("Effect"))],
)
RANKS = Ratings("", "", low=0, high=0, trait_label="", vocabulary=Vocabulary())


class Transcript:
    def __init__(self, name: object) -> None:
        self.name = line(name)
        self.heading = ""  # of the part of the sheet that is being read
        self._entries: list[Entry] = []
        self._remarks: list[str] = []
        self._taken: set[str] = set()
        self._portrait = b""

    def newcomer(self) -> Newcomer:
        if any(PICTURE in as_text(each.value) for each in self._entries):
            self.remark(_("Pictures inside its texts are left out, and marked %s.") % PICTURE)
        return Newcomer(
            name=self.name,
            entries=self._entries,
            remarks=self._remarks,
            portrait=self._portrait,
            is_foreign=True,
        )

    def remark(self, sentence: Words) -> None:
        if str(sentence) not in self._remarks:
            self._remarks.append(str(sentence))

    def is_first(self, key: str) -> bool:
        """A sheet may have two high concepts. Ours has one."""
        is_first = key not in self._taken
        self._taken.add(key)
        return is_first

    def _add(self, label: Words, kind: str, value: Any, keys: Sequence[str] = (), **more: Any) -> None:
        if len(self._entries) >= MAX_ENTRIES:
            raise unreadable(_("That file holds more text than a sheet can."), "too_many")
        key, *others = keys or [""]
        name = str(label) or str(_("Text"))
        self._entries.append(
            Entry(
                label=name, kind=kind, value=value, key=key, other_keys=others, heading=self.heading, **more
            )
        )

    def text_of(self, label: Words, html: object, sight: Sight = Sight.SHEET) -> str:
        """Its secret parts go to the private notes."""
        found = prose(html)
        if found.secret:
            self._add(label, "text", found.secret, sight=max(sight, Sight.OWNER))
        return found.text

    def note(self, label: Words, text: str, sight: Sight = Sight.SHEET, key: str = "") -> None:
        if text:
            self._add(label, "text", text, [key] if key and self.is_first(key) else [], sight=sight)

    def aside(self, label: Words, text: str) -> None:
        """A note about the thing of this name."""
        if text:
            self._add(label, "text", text, is_aside=True)

    def ticked(self, names: Sequence[str]) -> None:
        if text := ", ".join(names):
            self._add(_("Ticked"), "text", text, ticked=names)

    def aspect(self, label: str, text: str) -> None:
        if not text:
            return
        role = labels.meaning(label, labels.ASPECTS)
        self._add(
            label or _("Aspect"), "text", text, HOMES[role] if role and self.is_first(role) else ["aspects"]
        )
        if not labels.is_stock(label, labels.SECTIONS["aspects"], *labels.ASPECTS.values()):
            self._add(_("Heading of an aspect"), "text", f"{label}: {text}", is_aside=True, repeats=[label])

    def stunt(self, name: str, text: str, **cells: object) -> None:
        self._row(("stunts", "extras"), name or str(_("Stunt")), text, cells)

    def extra(self, name: str, text: str) -> None:
        self._row(("extras",), name or str(_("Extra")), text, {})

    def _row(self, keys: Sequence[str], name: str, text: str, cells: Mapping[str, object]) -> None:
        self._add(name, "list", [{"name": name, "text": text, **cells}], keys, origin=ROWS)

    def skills(self, label: Words, ranks: Iterable[tuple[str, object]], *, dots: bool = False) -> None:
        rated: dict[str, int] = {}
        for name, given in ranks:
            rank, rest = number_and_rest(given)
            is_placed = rank is not None and bool(name) and name not in rated
            if rank is not None and is_placed:
                rated[name] = rank
            if rest or not is_placed:
                self.note(name or label, as_text(given).strip())
        if rated:
            self._add(
                label or _("Skills"), "rating", rated, [] if dots else ["skills"], origin=RANKS, in_dots=dots
            )

    def track(
        self,
        label: str,
        marks: list[bool],
        boxes: Sequence[str] = (),
        *,
        is_stress: bool = False,
        at_least: bool = False,
    ) -> None:
        """With `at_least`, the file may leave out the boxes that a skill adds."""
        harm = labels.meaning(label, labels.HARMS)
        names_stress = labels.meaning(label, labels.SECTIONS) == "stress"
        if harm and (is_stress or names_stress or len(labels.words(label)) == 1):
            home = harm
        else:
            home = (
                "stress"
                if (is_stress or names_stress) and labels.is_stock(label, labels.SECTIONS["stress"], "track")
                else ""
            )
        if marks:
            keys = HOMES[home] if home and self.is_first(home) else ()
            size = None if at_least else len(marks)
            self._add(label or _("Stress"), "track", marks, keys, size=size, box_labels=boxes, or_extra=True)

    def condition(self, label: str, text: str, marks: list[bool], *, is_ticked: bool) -> None:
        """Its name may be its label, or its text under a label such as "Fleeting"."""
        said = Entry(label="", kind="track", value=marks or [False], or_extra=True)
        if is_ticked and not any(marks):  # FateX gives each a box that it never shows
            said = Entry(label="", kind="state", value=True)
        names = [each for each in (label, text) if each]
        self.track(label, marks or [is_ticked])
        readings = [replace(said, label=name) for name in names]
        self._entries[-1] = replace(self._entries[-1], readings=readings)
        if text:
            self._add(label, "text", text, repeats=[text])
        if marks and is_ticked and label:
            self._add(_("Ticked"), "text", label, repeats=names)

    def consequence(self, label: str, text: str, level: str = "") -> None:
        level = level or labels.meaning(label, labels.LEVELS)
        if level and text:
            origin = Slots("", "", slots=[Slot(level, label, [Text("text", label)])])
            self._add(label, "slots", {level: {"text": text}}, ["consequences"], origin=origin)
        else:
            self.note(label or _("Consequence"), text)

    def number(self, key: str, label: Words, value: object) -> None:
        """Fate points or refresh."""
        if (number := as_number(value)) is None:
            self.note(label, as_text(value).strip())
        elif key == "refresh":
            self._add(label, "state", number, [key])
        else:
            self._add(label, "pool", number, [key], or_extra=True)

    def pool(self, label: str, value: object, most: object) -> None:
        number, size = as_number(value), as_number(most)
        if number is None or (not size and as_text(most).strip()):
            self.note(label, " / ".join(filter(None, (as_text(each).strip() for each in (value, most)))))
        else:
            self._add(label, "pool", number, size=size, or_extra=True)

    def address(self, label: Words, address: str) -> None:
        """It is kept as words, unless it is a picture that the file itself holds."""
        embedded = re.match(r"data:image/[^,]{0,100},", address)
        if not embedded:
            self.note(label, address)
            return
        with suppress(ValueError):
            if self.is_first("portrait"):
                self._portrait = base64.b64decode(address[embedded.end() :])
                return
        self.note(label, PICTURE)
