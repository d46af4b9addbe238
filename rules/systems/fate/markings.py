"""The few good ways to absorb a hit, out of the many that conditions and added tracks allow."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter, gt
from typing import NamedTuple

from rules.fate_mechanics.harm import FIELD
from rules.systems.fate import consequences
from rules.systems.fate.means import Marking, Means, Vacancy
from rules.systems.fate.stress import Boxes

GRAVITY = {"fleeting": 1, "mild": 2, "sticky": 3, "moderate": 4, "lasting": 5, "severe": 6, "extreme": 7}
MOST_OFFERED = 6
KEPT = 3  # of the choices that absorb the same


class Cost(NamedTuple):
    """What takes longest to mend counts most. Then a physical hit had better leave a physical mark."""

    gravest: int = 0
    absorbs: int = 0
    unsuited: int = 0
    parts: int = 0

    def plus(self, vacancy: Vacancy, times: int, harm: str) -> "Cost":
        is_unsuited = bool(vacancy.condition and vacancy.condition.harm not in ("", harm))
        return Cost(
            max(self.gravest, GRAVITY[vacancy.level]),
            self.absorbs + vacancy.worth * times,
            self.unsuited + is_unsuited,
            self.parts + 1,
        )


class Choice(NamedTuple):
    """Its sums are carried along, since a long list of conditions makes thousands of these."""

    vacancies: Mapping[Vacancy, int]
    cost: Cost = Cost()
    in_row: int = 0  # marks towards the limit of the level that is being added to


class Way(NamedTuple):
    cost: Cost
    marking: Marking


def offered(means: Means, shifts: int) -> list[Marking]:
    """Each takes the whole hit, and would not without any one of its parts. The cheapest come first."""
    has_only_consequences = FIELD in means.sheet.fields and all(
        each.field.key == FIELD for each in means.vacancies
    )
    if has_only_consequences and not means.added:
        return _with_consequences(means, shifts)
    choices = [*_choices(means, shifts), *_plain_choices(means, shifts)]
    tracks = list(means.tracks.values())
    # With several tracks: each by itself, and then all together.
    groups = [[each] for each in tracks] + [tracks] * (len(tracks) != 1)
    found: list[Way] = []
    for group in groups:
        for choice in choices:
            marking = _completed(means, choice, group, shifts)
            if marking and (choice.cost, marking) not in found:
                found.append(Way(choice.cost, marking))
    found.sort(key=attrgetter("cost"))
    good = [
        each
        for each in found
        if not any(_adds_to(each.marking, other.marking) or _is_worse(means, each, other) for other in found)
    ]
    return [each.marking for each in _varied(good)]


def _varied(ways: Sequence[Way]) -> list[Way]:
    """The cheapest of each gravity has a place before the second of any, so that light ones hide none."""
    met = Counter[int]()
    ranks = []
    for way in ways:
        ranks.append(met[way.cost.gravest])
        met[way.cost.gravest] += 1
    chosen = sorted(range(len(ways)), key=ranks.__getitem__)[:MOST_OFFERED]
    return [ways[place] for place in sorted(chosen)]


def _is_worse(means: Means, one: Way, other: Way) -> bool:
    """A graver wound for nothing: it suits the hit no better, and saves no box and no mark."""
    if not 0 < other.cost.gravest < one.cost.gravest or any(map(gt, other.cost, one.cost)):
        return False
    return other.marking.marks <= one.marking.marks and all(
        track.worth(other.marking.boxes.get(key, ())) <= track.worth(one.marking.boxes.get(key, ()))
        for key, track in means.tracks.items()
    )


def _adds_to(one: Marking, other: Marking) -> bool:
    """Someone who is hurt as it is would hardly take still more, only to save a stress box."""
    takes_it_all = all(one.vacancies.get(each, 0) >= times for each, times in other.vacancies.items())
    return takes_it_all and one.beyond_stress > other.beyond_stress > 0


def _with_consequences(means: Means, shifts: int) -> list[Marking]:
    """There are few enough to offer them all."""
    by_slot = {each.slot.key: each for each in means.vacancies}
    return [
        Marking({means.stress.key: way.boxes} if way.boxes else {}, {by_slot[slot]: 1 for slot in way.slots})
        for way in consequences.ways(means.sheet, means.harm, shifts)
    ]


def _choices(means: Means, shifts: int) -> list[Choice]:
    """The cheapest few for each total, built up one vacancy at a time, so that no list is too long."""
    best = [Choice({})]
    own_mild = f"mild_{means.harm}"  # it comes first, since the common slot is good for more
    by_gravity = sorted(means.vacancies, key=lambda each: (GRAVITY[each.level], each.slot.key != own_mild))
    # What a choice must absorb by now, if all that is still to come is to make up the rest.
    least = shifts - sum(each.most for each in means.tracks.values())
    least -= sum(each.worth * each.times for each in by_gravity)
    for _level, row in groupby(by_gravity, key=lambda each: each.level):
        for vacancy in row:
            least += vacancy.worth * vacancy.times
            grown = [*best, *_with_it(best, vacancy, means.harm, shifts)]
            best = _cheapest(each for each in grown if each.cost.absorbs >= least)
        best = _cheapest(each._replace(in_row=0) for each in best)
    return best


def _plain_choices(means: Means, shifts: int) -> Iterator[Choice]:
    """Each vacancy by itself. A player looks for these, though several lighter ones together cost less."""
    for vacancy in means.vacancies:
        yield from _with_it([Choice({})], vacancy, means.harm, shifts)


def _with_it(choices: Sequence[Choice], vacancy: Vacancy, harm: str, shifts: int) -> Iterator[Choice]:
    for vacancies, cost, in_row in choices:
        smallest = min(each.worth for each in (*vacancies, vacancy))
        most = min(vacancy.times, (shifts + smallest - 1 - cost.absorbs) // vacancy.worth)  # none to spare
        if is_limited := vacancy.left_in_row is not None:
            most = min(most, (vacancy.left_in_row or 0) - in_row)
        for times in range(1, most + 1):
            added = {**vacancies, vacancy: times}
            yield Choice(added, cost.plus(vacancy, times, harm), in_row + times * is_limited)


def _cheapest(choices: Iterable[Choice]) -> list[Choice]:
    """Those that have used more of a row's limit are no rivals to those that have used less."""
    rivals = defaultdict(list)
    for choice in choices:
        rivals[choice.cost.absorbs, choice.in_row].append(choice)
    return [each for same in rivals.values() for each in sorted(same, key=attrgetter("cost"))[:KEPT]]


def _has_one_to_spare(marking: Marking, spare: int) -> bool:
    return any(each.worth <= spare for each in marking.vacancies)


def _completed(means: Means, choice: Choice, tracks: Sequence[Boxes], shifts: int) -> Marking | None:
    """With boxes for the rest of the hit, if these tracks have enough."""
    left, boxes = shifts - choice.cost.absorbs, {}
    for track in tracks:
        if marked := track.cheapest(min(left, track.most)):
            boxes[track.key], left = marked, left - track.worth(marked)
    for track in tracks:  # a later track's box may be worth so much that an earlier one is not needed
        if track.key in boxes and track.worth(boxes[track.key]) <= -left:
            left += track.worth(boxes.pop(track.key))
    marking = Marking(boxes, choice.vacancies)
    return None if left > 0 or _has_one_to_spare(marking, -left) else marking
