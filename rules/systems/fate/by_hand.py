"""Marking for a hit whatever one likes, when none of the offered ways suits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.inputs import Input, Number, OneOfNumbers, Text
from rules.play.prompts import Given
from rules.refusals import Invalid, Words
from rules.systems.fate.means import Marking, Means, Vacancy
from rules.systems.fate.stress import Boxes


@dataclass(frozen=True)
class ByHand:
    means: Means
    shifts: int

    def inputs(self) -> Iterator[Input]:
        yield from map(self._boxes_input, self.means.tracks.values())
        yield from map(_vacancy_input, self.means.vacancies)

    def _boxes_input(self, track: Boxes) -> Number:
        label = self.means.sheet.fields[track.key].label
        if track.numbered:
            return _one_of(_key(track), label, track.free, _("Which box. A hit takes only one."))
        return _one_of(_key(track), label, range(1, len(track.free) + 1), _("How many boxes."))

    def marking(self, given: Given) -> Marking:
        boxes = {
            track.key: [number] if track.numbered else track.free[:number]
            for track in self.means.tracks.values()
            if (number := given[_key(track)])
        }
        # A consequence is taken by giving it words.
        asked = {each: given[each.key] for each in self.means.vacancies if given[each.key]}
        return Marking(boxes, {each: int(value) if each.condition else 1 for each, value in asked.items()})

    def running_total(self, given: Given) -> str:
        marking = self.marking(given)
        total = _("Absorbs %(absorbed)d of %(shifts)d") % self._numbers(marking)
        return " · ".join(filter(None, [total, _over_the_limit(marking)]))

    def checked(self, given: Given) -> Marking:
        marking = self.marking(given)
        if reason := _over_the_limit(marking):
            raise Invalid(reason, code="row_limit")
        if self.means.absorbed(marking) < self.shifts:
            sentence = _("That absorbs %(absorbed)d of %(shifts)d. Mark more, or be taken out.")
            raise Invalid(sentence % self._numbers(marking), code="not_enough")
        return marking

    def _numbers(self, marking: Marking) -> dict[str, int]:
        return {"absorbed": self.means.absorbed(marking), "shifts": self.shifts}


def _key(track: Boxes) -> str:
    return f"{track.key}_boxes"


def _one_of(key: str, label: Words, numbers: Sequence[int], hint: str) -> Number:
    among = [0, *numbers]
    return OneOfNumbers(key, label, hint=hint, low=0, high=max(among), among=among, default=0)


def _vacancy_input(vacancy: Vacancy) -> Input:
    absorbs = _("Absorbs %d") % vacancy.worth
    if not (condition := vacancy.condition):
        label = f"{vacancy.slot.label} · {absorbs}"
        return Text(vacancy.key, label, folded=vacancy.level == "extreme")
    return _one_of(vacancy.key, condition.name, range(1, vacancy.times + 1), f"{condition.label} · {absorbs}")


def _over_the_limit(marking: Marking) -> str:
    if not (vacancy := marking.overfull_row):
        return ""
    numbers = {"kind": vacancy.slot.label, "left": vacancy.left_in_row}
    return _("Too many boxes in the row “%(kind)s”. It has room for: %(left)d.") % numbers
