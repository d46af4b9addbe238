"""Where a new character departs from the limits that a definition sets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.defined.fields import DefinedRatings
from rules.defined.values import SheetValues
from rules.definitions.checked import CheckedGame, spent_on
from rules.definitions.game import Array, Budget, Limit, Range, Required
from rules.definitions.parts import words
from rules.formulas import evaluate, whole
from rules.sheets import Finding, List
from rules.sheets.review import budget_findings, range_findings


def review(game: CheckedGame, values: SheetValues) -> list[Finding]:
    findings: list[Finding] = []
    seen: Counter[str] = Counter()
    for limit in _limits(game, values):
        for finding in _findings(limit, values):
            # Two limits of a kind on one field are waived apart.
            seen[finding.code] += 1
            repeat = seen[finding.code]
            findings.append(replace(finding, code=f"{finding.code}_{repeat}") if repeat > 1 else finding)
    return findings


def tally(game: CheckedGame, values: SheetValues, key: str) -> str:
    for limit in _limits(game, values):
        if isinstance(limit, Budget) and limit.field == key:
            spent, budget = _budget(limit, values)
            numbers = {"spent": spent, "budget": budget}
            if _counts_rows(limit):
                return _("%(spent)d of %(budget)d chosen") % numbers
            return _("%(spent)d of %(budget)d points") % numbers
    return ""


def _limits(game: CheckedGame, values: SheetValues) -> list[Limit]:
    return [each for each in game.game.creation if values.rules.names in game.sheets_with(each)]


def _counts_rows(limit: Budget) -> bool:
    """Then there is no talk of points."""
    return str(limit.spent).replace(" ", "") == f"count({limit.field})"


def _budget(limit: Budget, values: SheetValues) -> tuple[int, int]:
    names = values.rules.names
    return whole(names.scope.number(spent_on(limit, names)), values), whole(
        names.scope.number(limit.points), values
    )


def _findings(limit: Limit, values: SheetValues) -> Iterator[Finding]:
    scope, key = values.rules.names.scope, limit.field
    match limit:
        case Budget() if _counts_rows(limit):
            for finding in budget_findings(key, *_budget(limit, values)):
                sentence = (
                    _("%(name)s: %(count)d too many.")
                    if finding.over
                    else _("%(name)s: choose %(count)d more.")
                )
                told = sentence % {"name": values.field(key).label, "count": abs(finding.by)}
                yield replace(finding, message=told)
        case Budget():
            yield from budget_findings(key, *_budget(limit, values))
        case Array():
            yield from _array(limit, values)
        case Range():
            low, high = (whole(scope.number(each), values) for each in (limit.low, limit.high))
            for part, name, number in _numbers(limit, values):
                yield from range_findings(key, part, name, number, low=low, high=high)
        case Required():
            if not (values[key] if limit.when is None else evaluate(scope.test(limit.when), values)):
                message = (
                    words(limit.message) or _("“%s” is still to be filled in.") % values.field(key).label
                )
                yield Finding(f"{key}_missing", key, str(message))


def _array(limit: Array, values: SheetValues) -> Iterator[Finding]:
    """The traits that it has no numbers for stay as they started."""
    field, held = values.field(limit.field), Counter(row["value"] for row in values[limit.field])
    assert isinstance(field, DefinedRatings), "that has been checked"
    wanted = Counter(limit.values)
    spare = held - wanted
    del spare[getattr(field, "start", 0)]
    if amiss := (wanted - held).total() + spare.total():
        numbers = ", ".join(map(field.rank_name, limit.values))
        sentence = _("%(name)s: share out %(numbers)s.") % {"name": field.label, "numbers": numbers}
        yield Finding(f"{field.key}_array", field.key, sentence, over=bool(spare), by=amiss)


def _numbers(limit: Range, values: SheetValues) -> list[tuple[str, str, int]]:
    field, value = values.field(limit.field), values[limit.field]
    if isinstance(field, DefinedRatings):
        return [(row["key"], field.vocabulary.label(row["key"]), row["value"]) for row in value]
    if isinstance(field, List):
        return [(row["id"], row["key"], row[limit.column]) for row in value]
    return [(field.key, str(field.label), value)]
