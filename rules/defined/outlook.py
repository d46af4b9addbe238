"""The odds of a roll, from what one reader may know."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec
from django.utils.translation import gettext_lazy as _

from rules.defined.made import Call, Made
from rules.defined.odds import odds_of
from rules.defined.reading import RollValues
from rules.defined.rolls import RollRules
from rules.defined.secrecy import Reader
from rules.defined.throwing import Kept
from rules.definitions.roll_names import OUTCOME, TOTAL
from rules.definitions.sheet_names import TARGET
from rules.odds import Odds
from rules.play import Table
from rules.play.prompts import Given
from rules.refusals import Refused

UNKNOWN = _("The odds depend on something that you do not know.")


def odds_before(table: Table, rules: RollRules, call: Call, given: Given) -> Odds | None:
    """For a form, as it is filled in."""
    made = rules.as_filled_in(table, call, given)
    if rules.roll.target == "required" and not made.target:
        # Each target's button has its own chance.
        made.missing += [name for name in rules.of_sheets if name.startswith(f"{TARGET}.")]
        return odds if (odds := outlook(table, rules, made)) and odds.why_none is not UNKNOWN else None
    return outlook(table, rules, made)


def outlook(
    table: Table, rules: RollRules, made: Made, held: Mapping[str, Kept] | None = None
) -> Odds | None:
    """The `held` dice of each group stay as they are."""
    names, reader = rules.names, Reader(table, rules, made)
    results = [name for name in (TOTAL, OUTCOME) if name in names.formulas]
    if not (names.groups and results):
        return None
    wanted = tuple(name for name in results if reader.can_foresee(name))
    if not wanted:
        return Odds({}, why_none=UNKNOWN)
    known = rules.values(made).values
    sources = frozenset[str]().union(*(names.sources[name] for name in wanted)) - {*names.formulas}
    given = msgspec.json.encode({name: known[name] for name in sorted(sources) if name in known})
    try:
        return _odds(rules, wanted, given, tuple((held or {}).items()))
    except Refused as refusal:
        return Odds({}, why_none=str(refusal))


def with_chance(label: str, odds: Odds | None) -> str:
    return f"{label} · {odds.percent}" if odds and odds.percent else label


@lru_cache(maxsize=1000)
def _odds(
    rules: RollRules, wanted: tuple[str, ...], given: bytes, held: tuple[tuple[str, Kept], ...]
) -> Odds:
    """A form asks again at each change, and for each target."""
    return odds_of(RollValues(rules.names, rules.game.tables, msgspec.json.decode(given)), wanted, dict(held))
