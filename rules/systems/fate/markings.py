"""The few good ways to absorb a hit, out of the many that conditions and added tracks allow."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rules.fate_mechanics.harm import FIELD
from rules.systems.fate import consequences
from rules.systems.fate.means import Marking, Means, Vacancy
from rules.systems.fate.stress import Boxes

GRAVITY = {"fleeting": 1, "mild": 2, "sticky": 3, "moderate": 4, "lasting": 5, "severe": 6, "extreme": 7}
MOST_OFFERED = 6
KEPT = 3  # of the choices that absorb the same

Choice = Mapping[Vacancy, int]
Cost = tuple[int, ...]


def offered(means: Means, shifts: int) -> list[Marking]:
    """Each takes the whole hit, and would not without any one of its parts. The cheapest come first."""
    has_only_consequences = FIELD in means.sheet.fields and all(
        each.field.key == FIELD for each in means.vacancies
    )
    if has_only_consequences and not means.added:
        return _with_consequences(means, shifts)
    choices = _choices(means, shifts)
    tracks = list(means.tracks.values())
    # With several tracks: each by itself, and then all together.
    groups = [[each] for each in tracks] + [tracks] * (len(tracks) != 1)
    found: list[Marking] = []
    for group in groups:
        for choice in choices:
            marking = _completed(means, choice, group, shifts)
            if marking and marking not in found:
                found.append(marking)
    found = [each for each in found if not any(_adds_to(each, other) for other in found)]
    return sorted(found, key=lambda marking: _cost(means, marking.vacancies))[:MOST_OFFERED]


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


def _cost(means: Means, choice: Choice) -> Cost:
    """What takes longest to mend counts most. Then a physical hit had better leave a physical mark."""
    unsuited = sum(bool(each.condition and each.condition.harm not in ("", means.harm)) for each in choice)
    gravest = max((GRAVITY[each.level] for each in choice), default=0)
    return gravest, Marking({}, choice).beyond_stress, unsuited, len(choice)


def _choices(means: Means, shifts: int) -> list[Choice]:
    """The cheapest few for each total, built up one vacancy at a time, so that no list is too long."""
    best: list[Choice] = [{}]
    own_mild = f"mild_{means.harm}"  # it comes first, since the common slot is good for more
    by_gravity = sorted(means.vacancies, key=lambda each: (GRAVITY[each.level], each.slot.key != own_mild))
    for _level, row in groupby(by_gravity, key=lambda each: each.level):
        for vacancy in row:
            best = _cheapest(means, [*best, *_with_it(best, vacancy, shifts)], vacancy.level)
        best = _cheapest(means, best, "")
    return best


def _with_it(choices: Sequence[Choice], vacancy: Vacancy, shifts: int) -> Iterator[Choice]:
    for choice in choices:
        for times in range(1, vacancy.times + 1):
            marking = Marking({}, {**choice, vacancy: times})
            if marking.overfull_row or _has_one_to_spare(marking, marking.beyond_stress - shifts):
                break
            yield marking.vacancies


def _cheapest(means: Means, choices: Sequence[Choice], open_row: str) -> list[Choice]:
    """Those that have used more of a row's limit are no rivals to those that have used less."""
    rivals = defaultdict(list)
    for choice in choices:
        limited = (each for each in choice if each.left_in_row is not None and each.level == open_row)
        rivals[Marking({}, choice).beyond_stress, sum(choice[each] for each in limited)].append(choice)
    return [each for same in rivals.values() for each in sorted(same, key=lambda c: _cost(means, c))[:KEPT]]


def _has_one_to_spare(marking: Marking, spare: int) -> bool:
    return any(each.worth <= spare for each in marking.vacancies)


def _completed(means: Means, choice: Choice, tracks: Sequence[Boxes], shifts: int) -> Marking | None:
    """With boxes for the rest of the hit, if these tracks have enough."""
    left, boxes = shifts - Marking({}, choice).beyond_stress, {}
    for track in tracks:
        if marked := track.cheapest(min(left, track.most)):
            boxes[track.key], left = marked, left - track.worth(marked)
    for track in tracks:  # a later track's box may be worth so much that an earlier one is not needed
        if track.key in boxes and track.worth(boxes[track.key]) <= -left:
            left += track.worth(boxes.pop(track.key))
    marking = Marking(boxes, choice)
    return None if left > 0 or _has_one_to_spare(marking, -left) else marking
