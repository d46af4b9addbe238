"""The limits on a new character, and the columns that a growing one keeps to."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from django.utils.translation import gettext as _

from rules.fate_mechanics.creation import pyramid_shape, review_aspect_count, review_unlisted_skills
from rules.sheets import Finding, Sheet
from rules.system import Values
from rules.systems.fate import stress, stunts
from rules.systems.fate.editions import edition
from rules.systems.fate.traits import TRAITS

SPREAD = {3: 1, 2: 2, 1: 2}  # of approaches; the sixth is at 0


def shape(options: Values) -> dict[int, int]:
    """How many traits a new character has at each rank."""
    return SPREAD if edition(options).has_approaches else pyramid_shape(options["pyramid_top"])


def overhang(ranks: Iterable[int]) -> dict[int, int]:
    """By how many skills each rank outnumbers the one below, where it does."""
    held = Counter(ranks)
    return {rank: held[rank] - held[rank - 1] for rank in held if rank > 1 and held[rank] > held[rank - 1]}


def raises_to_even(ranks: Collection[int], cap: int) -> int:
    """The fewest raises after which no rank outnumbers the one below."""
    top = max([cap, *ranks])
    reaching = {rank: sum(each >= rank for each in ranks) for rank in range(1, top + 1)}

    # From the top down, choose how many skills end at each rank. Each that newly reaches it costs a raise.
    @cache
    def fewest(rank: int, higher: int, just_above: int) -> int:
        if not rank:
            return 0
        least = max(just_above, reaching[rank] - higher)
        return min(
            higher + count - reaching[rank] + fewest(rank - 1, higher + count, count)
            for count in range(least, max(least, reaching[1] - higher) + 1)
        )

    return fewest(top, 0, 0)


def review(sheet: Sheet) -> list[Finding]:
    return [
        *_aspects(sheet),
        *review_ranks(sheet["skills"].values(), sheet.options),
        *review_unlisted_skills(sheet, TRAITS),
        *_refresh(sheet),
        *_boxes(sheet),
    ]


def review_ranks(ranks: Iterable[int], options: Values) -> Iterator[Finding]:
    held, due = Counter(filter(None, ranks)), shape(options)
    for rank in sorted(held.keys() | due.keys(), reverse=True):
        words = {"rank": edition(options).rank_name(rank), "held": held[rank], "due": due.get(rank, 0)}
        if words["held"] != words["due"]:
            by = held[rank] - due.get(rank, 0)
            sentence = _("%(rank)s: you have %(held)d, and start with %(due)d.") % words
            yield Finding(f"rank_{'over' if by > 0 else 'short'}_{rank}", "skills", sentence, by > 0, by)


def _aspects(sheet: Sheet) -> Iterator[Finding]:
    if not sheet["high_concept"]:
        yield Finding("no_high_concept", "high_concept", _("Write a high concept."))
    if not sheet["trouble"]:
        yield Finding("no_trouble", "trouble", _("Write a trouble."))
    count, most = len(sheet["aspects"]) + 2, sheet.options["aspects"]
    yield from review_aspect_count(count, min(edition(sheet.options).fewest_aspects or most, most), most)


def _refresh(sheet: Sheet) -> Iterator[Finding]:
    due = stunts.refresh_with(stunts.cost_of(sheet["stunts"]), sheet.options)
    if due < stunts.LEAST_REFRESH:
        sentence = _("So many stunts leave no refresh: it is at least 1.")
        yield Finding("stunts_over", "stunts", sentence, over=True, by=stunts.LEAST_REFRESH - due)
    elif by := sheet["refresh"] - due:
        sentence = _("With these stunts, refresh starts at %d.") % due
        yield Finding("refresh", "refresh", sentence, over=by > 0, by=by)


def _boxes(sheet: Sheet) -> Iterator[Finding]:
    for harm in stress.harms(sheet.options):
        boxes = stress.length(sheet.stored, sheet.options, harm)
        if by := sheet[boxes.key] - boxes.usual:
            sentence = _("The rules give this track %d.") % boxes.usual
            yield Finding(boxes.key, boxes.key, sentence, over=by > 0, by=by)
