"""Fari's characters. Versions 1 and 2 have fixed lists; from 3 on, a sheet is pages of labelled blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from characters.importers.foreign import labels
from characters.importers.foreign.loose import (
    as_dict,
    as_flag,
    as_list,
    as_number,
    as_text,
    number_and_rest,
    records,
)
from characters.importers.foreign.markup import line, plain
from characters.importers.foreign.transcript import Transcript

Record = dict[str, Any]

LISTS = {
    "aspects": ("aspects", "Text"),
    "skills": ("skills", "Skill"),
    "stunts": ("stunts", "Text"),
    "stressTracks": ("stress", "SlotTracker"),
    "consequences": ("consequences", "Text"),
}
FIRST_POINTS = 3  # what Fari itself gives an old sheet that lacks them
# "+4 Skills: Fight" or "Great (+4)": a row of the pyramid rather than a skill.
PYRAMID_ROW = re.compile(r"(?:[^\W\d]+ )?\(?([+-][0-9])\)?(?: [^\W\d]+)?(?::(.*))?")


def read(data: Record) -> Transcript | None:
    has_pages = isinstance(data.get("pages"), list) and ("fariType" in data or any(_sections(data["pages"])))
    # A scene keeps its aspects in a map, and Foundry has no `stressTracks`.
    has_lists = isinstance(data.get("aspects"), list) and ("stressTracks" in data or "fariType" in data)
    if not (has_pages or has_lists) or data.get("fariType") == "scene":
        return None
    sheet = Sheet(Transcript(data.get("name")))
    if has_pages:
        for section in _sections(data["pages"]):
            sheet.section(line(section.get("label")), records(section["blocks"]))
    if not (has_pages and data["pages"]):
        _read_lists(sheet, data)
    sheet.finish(line(data.get("group")))
    return sheet.found


def others_in_backup(data: Record) -> int:
    return len(as_list(data.get("scenes"))) + len(as_list(data.get("indexCardCollections")))


def _sections(part: object) -> Iterator[Record]:
    """However deep this version keeps them: under sides, or in rows and columns."""
    if isinstance(part, dict) and "blocks" in part:
        yield part
    elif isinstance(part, dict) and {"left", "right"} <= part.keys():
        yield from _sections([part["left"], part["right"]])
    else:
        for each in as_list(part):
            yield from _sections(each)


def _read_lists(sheet: "Sheet", data: Record) -> None:
    for key, (kind, block_type) in LISTS.items():
        blocks = [
            {"type": block_type, "label": each.get("name"), "value": each.get("value")}
            for each in records(data.get(key))
        ]
        sheet.section(line(data.get(f"{key}Label")), blocks, kind)
    if data.keys() & LISTS:
        for key, name, label in (
            ("refresh", "refresh", _("Refresh")),
            ("fate_points", "fatePoints", _("Fate points")),
        ):
            sheet.found.number(key, label, as_text(data.get(name)) or FIRST_POINTS)
    sheet.found.note(line(data.get("notesLabel")) or _("Notes"), plain(data.get("notes")), key="notes")


class Sheet:
    """One character's blocks, read in order. A block's type is a hint, and its section's label another."""

    def __init__(self, found: Transcript) -> None:
        self.found = found
        self.hints: list[str] = []
        self.ticked: list[str] = []
        self.most_points: object = None  # the refresh, unless a block says otherwise

    def section(self, heading: str, blocks: list[Record], kind: str = "") -> None:
        self.heading, self.kind = heading, kind or labels.meaning(heading, labels.SECTIONS)
        self.found.heading = heading
        self.ranks: list[tuple[str, object]] = []
        self.dots: list[tuple[str, object]] = []
        for block in blocks:
            self._block(
                labels.type_of(block),
                line(block.get("label")),
                block.get("value"),
                as_dict(block.get("meta")),
            )
        self.found.skills(heading, self.ranks)
        self.found.skills(heading or _("Dice"), self.dots, dots=True)
        self.found.heading = ""

    def finish(self, group: str) -> None:
        if as_text(self.most_points).strip() and self.found.is_first("refresh"):
            self.found.number("refresh", _("Refresh"), self.most_points)
        self.found.ticked(self.ticked)
        self.found.aside(_("Hints on the sheet"), "\n".join(dict.fromkeys(self.hints)))
        self.found.note(_("Folder"), group)

    def _block(self, block_type: str, label: str, value: object, meta: Record) -> None:
        name = label or self.heading
        if hint := line(meta.get("helperText")):
            self.hints.append(f"{name}: {hint}")
        if as_flag(meta.get("checked")):
            self.ticked.append(name)
        has_only_dice = block_type != "skill" and meta.get("commands") and not plain(value)
        match "dicepool" if has_only_dice else block_type:
            case "separator":
                self.kind = labels.meaning(label, labels.SECTIONS) or self.kind
            case "slottracker":
                self._track(label, value)
            case "pointcounter":
                self._counter(name, value, meta.get("max"))
            case "dicepool":
                self._dice(label, line(value), [as_text(each) for each in as_list(meta.get("commands"))])
            case "image" | "link":
                self.found.address(name or _("Portrait"), as_text(value).strip())
            case "infotext":
                self.found.aside(self.heading or label, plain(value))
            case "skill":
                self._skill(label, line(value))
            case _:
                self._text(label, plain(value))

    def _track(self, label: str, value: object) -> None:
        boxes = [each if isinstance(each, dict) else {"checked": each} for each in as_list(value)]
        name = self.heading if labels.is_stock(label, "slot", "tracker") else label
        marks, names = (
            [as_flag(each.get("checked")) for each in boxes],
            [line(each.get("label")) for each in boxes],
        )
        self.found.track(name, marks, names, is_stress=self.kind == "stress")

    def _counter(self, label: str, value: object, most: object) -> None:
        """The main counter may be something else, and the fate points may not be flagged as main."""
        means = labels.meaning(label, labels.OTHERS)
        if means in ("refresh", "fate_points") and self.found.is_first(means):
            self.found.number(means, label, value)
            self.most_points = most if means == "fate_points" else self.most_points
        else:
            self.found.pool(label, value, most)

    def _dice(self, label: str, value: str, dice: list[str]) -> None:
        """The pool is the list of dice. Its value may only repeat their name."""
        if len(set(dice)) == 1 and dice[0] == "1d10":
            self.dots.append((label, len(dice)))
        else:
            self.found.note(
                label or self.heading, " + ".join(f"{count} × {die}" for die, count in Counter(dice).items())
            )
        if value not in dice:
            self.found.note(label or self.heading, value)

    def _skill(self, label: str, value: str) -> None:
        if row := PYRAMID_ROW.fullmatch(label):
            names = f"{row[2] or ''},{number_and_rest(value)[1]}"
            self.ranks += [(name.strip(), row[1]) for name in re.split("[,;\n]", names) if name.strip()]
        elif value:
            self.ranks.append((label, value))

    def _text(self, label: str, text: str) -> None:
        kind = self._kind_of(label, text)
        if kind in ("stunts", "extras"):
            # A stunt's name is its label, and "Stunt #2" with nothing under it is an empty place.
            if text or not labels.is_stock(
                label, labels.SECTIONS["stunts"], labels.SECTIONS["extras"], "text$"
            ):
                (self.found.stunt if kind == "stunts" else self.found.extra)(label, text)
        elif kind == "aspects":
            self.found.aspect(label, text)
        elif kind == "consequences":
            self.found.consequence(label, text)
        elif kind == "skills":
            self._skill(label, text)
        elif kind in ("refresh", "fate_points") and as_number(text) is not None:
            self._counter(label, text, None)
        else:
            self.found.note(label or self.heading, text, key=kind if kind in ("notes", "description") else "")

    def _kind_of(self, label: str, text: str) -> str:
        """Its own label wins where that is only a stock word, as for the Notes under Stunts."""
        for meanings in labels.OTHERS, labels.SECTIONS:
            own = labels.meaning(label, meanings)
            if (
                own
                and own not in ("skills", "stress")
                and labels.is_stock(label, meanings[own], "points?$|pontos?$|de$", *labels.LEVELS.values())
            ):
                return own
        if self.kind == "stress" and labels.meaning(label, labels.LEVELS):
            return "consequences"
        if self.kind == "skills" and not (
            PYRAMID_ROW.fullmatch(label) or number_and_rest(text)[0] is not None
        ):
            return ""
        if not self.kind and labels.words(label) in (["high", "concept"], ["trouble"]):
            return "aspects"
        return self.kind or labels.meaning(label or self.heading, labels.OTHERS)
