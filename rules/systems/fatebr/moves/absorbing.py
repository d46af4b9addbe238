"""The victim's choice among the legal mixes of boxes and consequences."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.fate_mechanics.harm import wording_label
from rules.fate_mechanics.uses import spend_use
from rules.inputs import Text
from rules.play import Actor, Option, Play
from rules.play.effects import Write
from rules.play.hits import Marks, added_tracks, marking, spread
from rules.play.prompts import Given
from rules.sheets.rows import FREE_USES
from rules.systems.fatebr.consequences import HINTS, LASTS, LEVELS, SUGGESTIONS
from rules.systems.fatebr.extras import Extra, extra_of
from rules.systems.fatebr.harm import Mix, mixes, tracks

IN_FRONT = 3


@dataclass
class Wound:
    boxes: int = 0
    consequences: list[tuple[str, str]] = field(default_factory=list)  # level, wording
    added: dict[str, list[int]] = field(default_factory=dict)  # the boxes of an overlay's tracks

    def lines(self, said: Callable[[str], str] = str) -> Iterator[str]:
        if self.boxes:
            yield ngettext("%d box marked", "%d boxes marked", self.boxes) % self.boxes
        for level, wording in self.consequences:
            yield ": ".join(filter(None, [str(LEVELS[level]), said(wording)]))


def absorbing_options(
    victim: Actor, attacker: str, harm: str, stress: int, then: Callable[[Play, Wound], None], aimed: str = ""
) -> Iterator[Option]:
    def option(mix: Mix, first: str, marks: Marks, *, folded: bool) -> Option:
        inputs = [
            Text(
                slot,
                wording_label(LEVELS[level]),
                hint=HINTS[level],
                required=True,
                suggestions=() if victim.sheet.is_shared else SUGGESTIONS[harm][level],
            )
            for level, slot in zip(mix.levels, mix.slots, strict=True)
        ]
        key = "_".join(["take", *mix.levels, *(["on", first] if first else [])])
        return Option(
            key,
            _label(victim, mix, marks),
            lambda play, given: then(play, _take(play, victim, attacker, mix, marks, given)),
            inputs,
            folded=folded,
        )

    ways, usable = list(mixes(victim, harm, stress, aimed)), tracks(victim, harm, aimed)
    in_front = _in_front(ways)
    return (
        option(mix, first, marks, folded=mix not in in_front)
        for mix in ways
        for first, marks in _placings(victim, usable, mix.boxes)
    )


def _placings(victim: Actor, usable: list[str], boxes: int) -> Iterator[tuple[str, Marks]]:
    """One for each track that can be filled first. Only those after the likeliest are named."""
    seen: list[Marks] = []
    for first in usable:
        marks = spread(victim.sheet, list(dict.fromkeys([first, *usable])), boxes)
        if marks not in seen:
            yield first if seen else "", marks
            seen.append(marks)


def _in_front(ways: list[Mix]) -> list[Mix]:
    """The lightest, and the next that need no extra. One alone is not worth folding."""
    kept = [*ways[:1], *(mix for mix in ways[1:] if set(mix.slots) <= set(LEVELS))][:IN_FRONT]
    return kept if len(ways) > len(kept) + 1 else ways


def mark_boxes(play: Play, victim: Actor, harm: str, count: int, aimed: str = "") -> None:
    play.do(*marking(victim.key, spread(victim.sheet, tracks(victim, harm, aimed), count)))


def _label(victim: Actor, mix: Mix, marks: Marks) -> str:
    parts = [str(LEVELS[level]) for level in mix.levels]
    if added_tracks(victim.sheet):
        parts += [f"{victim.sheet.fields[key].label}: {_boxes(len(boxes))}" for key, boxes in marks.items()]
    elif not parts:
        return ngettext("Mark %d box", "Mark %d boxes", mix.boxes) % mix.boxes
    elif mix.boxes:
        parts.append(_boxes(mix.boxes))
    label = " + ".join(parts)
    extras = ", ".join(extra["name"] for slot in mix.slots if (extra := _granting(victim, slot)))
    return _("%(mix)s, using “%(extras)s”") % {"mix": label, "extras": extras} if extras else label


def _boxes(count: int) -> str:
    return ngettext("%d box", "%d boxes", count) % count


def _granting(victim: Actor, slot: str) -> Extra | None:
    return extra_of(victim, slot.removeprefix("extra_"))


def _take(play: Play, victim: Actor, attacker: str, mix: Mix, marks: Marks, given: Given) -> Wound:
    added = {key: boxes for key, boxes in marks.items() if key in added_tracks(victim.sheet)}
    wound = Wound(mix.boxes - sum(map(len, added.values())), added=added)
    for level, slot in zip(mix.levels, mix.slots, strict=True):
        row = {"text": given[slot], "left": LASTS[level][1], FREE_USES: [attacker]}
        if extra := _granting(victim, slot):
            row["level"] = level
            spend_use(play, victim.key, "extras", extra)
        play.do(Write(victim.key, "consequences", {slot: row}))
        wound.consequences.append((level, given[slot]))
    play.do(*marking(victim.key, marks))
    return wound
