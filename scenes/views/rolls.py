"""Help with dice while they are being typed."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from campaigns.controls import number_in
from characters.access import playable
from rules.dice import parse
from rules.odds import Odds, can_enumerate, odds_of
from rules.refusals import Invalid
from rules.sheet_numbers import SheetNumbers
from scenes.charts import bars

BEGUN_NAME = re.compile(r"@([\w.]{0,100})\Z")
FEW_NAMES = 12
UNSEEN = Fraction(1, 2000)  # of the tallest bar


@require_GET
def typed_odds(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Of what is being typed, with the names that could end it. Until it is a roll, it has no odds."""
    member, character = member_for(request, campaign_id), number_in(request.GET, "character")
    numbers = None if character is None else playable(member, character).numbers(member)
    typed = request.GET.get("expression", "")
    context = _odds(typed, numbers) | _names(request.GET.get("before", typed), numbers)
    return render(request, "scenes/typed.html", context) if any(context.values()) else HttpResponse()


def _odds(typed: str, numbers: SheetNumbers | None) -> dict[str, Any]:
    try:
        expression = parse(typed, numbers)
    except Invalid:
        return {}
    if not can_enumerate(expression):
        return {"is_rollable": True}
    odds = odds_of(expression)
    if any(pool.explodes for pool in expression.pools):
        odds = _without_tails(odds)
    return {"is_rollable": True, "odds": odds, "bars": bars(odds)}


def _without_tails(odds: Odds) -> Odds:
    """Most totals of exploding dice are too rare to see, and would squeeze the rest into a corner."""
    least = max(odds.totals.values()) * UNSEEN
    seen = [total for total, share in odds.totals.items() if share >= least]
    return replace(
        odds, totals={total: share for total, share in odds.totals.items() if seen[0] <= total <= seen[-1]}
    )


def _names(before_caret: str, numbers: SheetNumbers | None) -> dict[str, Any]:
    if (begun := BEGUN_NAME.search(before_caret)) is None:
        return {}
    if numbers is None:
        return {"lacks_sheet": True}
    offered = numbers.offered(begun[1])
    return {"names": dict(islice(offered.items(), FEW_NAMES)), "has_more": len(offered) > FEW_NAMES}
