"""One roll of a game, and what it takes from the table as it begins."""

import collections
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from rules.defined.lending import lent_to
from rules.defined.made import Call, Made, Need, Taken
from rules.defined.picks import Candidate, candidates
from rules.defined.reading import RollValues
from rules.defined.sheets import SheetTypes
from rules.defined.values import SheetValues, blank
from rules.definitions import fields as kinds
from rules.definitions.controls import as_input
from rules.definitions.roll_names import HAS_TARGET, OPPONENT, OUTCOME, TOTAL, RollNames
from rules.definitions.rolls import FUDGE, Counter, Input, Pick
from rules.definitions.sheet_names import TARGET
from rules.play import Table
from rules.play.invokes import Invokes
from rules.play.lending import LENT, loan_in
from rules.play.prompts import Given
from rules.refusals import Invalid
from rules.sheets import Sight
from rules.vocabulary import Vocabulary, minus


class RollRules:
    def __init__(self, names: RollNames, sheets: SheetTypes, vocabulary: Vocabulary) -> None:
        self.names, self.roll, self.game = names, names.roll, sheets.game
        self.sheets = sheets
        self.vocabulary = vocabulary  # of all that can be picked by a key
        self.ladder: Callable[[int], str] = lambda total: ""  # an overlaid game's name for a total
        self.invokes: Invokes | None = None  # and its price for them
        formulas = [*names.scope.formulas.values(), *names.faces.formulas.values()]
        self.reads = dict.fromkeys(name for each in formulas for name in each.reads)
        self.of_sheets = [
            name for name in self.reads if name not in names.own and name not in self.game.tables
        ]
        self._columns = {"key", "worth"}.union(*(each.columns for each in formulas))
        self.plain = {
            key: as_input(each, self.game.any_sheet.fields)
            for key, each in names.inputs.items()
            if isinstance(each, kinds.Column)
        }
        self.deciding = names.made_from(formula for each in names.formulas.values() for formula in each)
        of_total = (each for name in names.sources.get(TOTAL, ()) for each in names.formulas.get(name, ()))
        tallies = {each.formula.source: each for formula in of_total for each in formula.tallies}.values()
        # The groups whose dice the total adds up, and those whose faces it counts in just one way.
        self.summed = {each.dice for each in tallies if all(each.is_plain_sum for each in tallies)}
        ways = collections.Counter(each.dice for each in tallies)
        self.counted = {each.dice: each.formula for each in tallies if each.is_count and ways[each.dice] == 1}
        barring = names.made_from([names.scope.test(self.roll.when), names.scope.number(self.roll.cost)])
        self._barring = [
            name for name in self.of_sheets if name in barring and not name.startswith(f"{TARGET}.")
        ]
        self._behind: dict[str, frozenset[str]] = {}
        for name in names.sources:
            is_announced = name == OUTCOME or name in names.flags
            reads = (
                [] if is_announced else [read for each in names.formulas.get(name, ()) for read in each.reads]
            )
            self._behind[name] = self.behind(reads) | {name}

    def total_name(self, total: int) -> str:
        """Only a sum of Fate dice is read on the ladder."""
        is_on_ladder = {self.names.groups[key].sides for key in self.summed} == {FUDGE}
        return (is_on_ladder and self.ladder(total)) or minus(total)

    def behind(self, names: Iterable[str]) -> frozenset[str]:
        """All that these would give away. Everyone is told the outcome and the flags, so it stops there."""
        return frozenset[str]().union(*(self._behind.get(name, [name]) for name in names))

    def values(self, made: Made) -> RollValues:
        known = made.known | dict.fromkeys(self.names.options, 0) | made.times_taken
        if made.loan:
            known[made.lent_to] += made.loan.value
        return RollValues(self.names, self.game.tables, known | made.ruled, made.thrown)

    def begin(self, table: Table, call: Call, given: Given, *, lenient: bool = False) -> Made:
        """Its formulas go on reading the sheets as they are now, whatever the roll then costs.

        For a form that is half filled in, `lenient` takes a wrong pick as none.
        """
        made = Made(call.who, call.target or given.get(OPPONENT, ""), table.now)
        sheets = {who: self.sheets.of(table[who]) for who in (made.who, made.target) if who}
        made.sheets = {who: each.rules.names.sheet.key for who, each in sheets.items()}
        if self.roll.target != "none":
            made.known[HAS_TARGET] = bool(made.target)
        for name in self.of_sheets:
            who = made.target if name.startswith(f"{TARGET}.") else made.who
            self._read(made, name, who, sheets.get(who))
        for key, entry in self.names.inputs.items():
            if isinstance(entry, Pick):
                is_filled = key in call.filled
                found = candidates(entry, sheets[made.who], Sight.GM if is_filled else table[made.who].sight)
                typed = call.filled[key] if is_filled else given.get(key, "")
                if (
                    typed not in found
                    and not (lenient or is_filled)
                    and (typed or (found and not entry.optional))
                ):
                    raise Invalid(_("Choose one of the listed values."), field=key)
                self._pick(made, key, found.get(typed), sheets[made.who], call.needs.get(key, []))
            elif key in call.filled:
                made.known[key], made.needs[key] = call.filled[key], call.needs[key]
            else:
                self.give(made, entry, given.get(key), by_gm=table.is_gm)
        if (loan := loan_in(given)) and (name := self.raised_by_loan(sheets[made.who])):
            made.loan, made.lent_to = loan, name
        return made

    def raised_by_loan(self, sheet: SheetValues) -> str:
        """The name that a lent rating would add to, if this roll can take one."""
        can_borrow = self.roll.dice and LENT not in (*self.names.inputs, *self.names.options)
        return lent_to(self.names, sheet.rules.names) if can_borrow else ""

    def sheet_of(self, table: Table, who: str) -> SheetValues:
        """Shared by all of the game's rolls, each of which asks whether it can be made."""
        return table.once((self.sheets, who), lambda: self.sheets.of(table[who]))

    def before_form(self, table: Table, who: str) -> Made:
        """With only what its own condition and cost read of the sheet."""
        made = Made(who, "", table.now)
        for name in self._barring:
            self._read(made, name, who, self.sheet_of(table, who))
        return made

    def as_filled_in(self, table: Table, call: Call, given: Given) -> Made:
        """For a form that has not been sent yet."""
        made = self.begin(table, call, given, lenient=True)
        made.taken = [Taken(key, 0, int(given[key])) for key in self.names.options if given.get(key)]
        return made

    def give(self, made: Made, entry: Input, value: Any, *, by_gm: bool) -> None:
        """What a player has typed is no secret from them. What they leave out is asked of the GM."""
        if isinstance(entry, Counter):
            made.known[entry.key], made.needs[entry.key] = value or "", []
            return
        if value is None or (value == "" and isinstance(entry, kinds.Choice | kinds.Die)):
            made.missing.append(entry.key)
            value = self.plain[entry.key].default
        sight = Sight.SHEET if isinstance(entry, kinds.Number | kinds.Die) else Sight.FACE
        is_secret = by_gm and entry.seen_by == "gm"
        made.known[entry.key], made.needs[entry.key] = value, [(made.who, Sight.GM if is_secret else sight)]

    def _read(self, made: Made, name: str, who: str, values: SheetValues | None) -> None:
        of_type, on_sheet = self.names.scope.names[name], name.removeprefix(f"{TARGET}.")
        value = values.get(on_sheet, of_type) if values else blank(of_type)
        if isinstance(value, list):
            value = [{key: row[key] for key in row.keys() & self._columns} for row in value]
        made.known[name] = value
        made.needs[name] = [need_for(who, values, on_sheet)] if values else []

    def _pick(
        self, made: Made, key: str, chosen: Candidate | None, sheet: SheetValues, needs: list[Need]
    ) -> None:
        if chosen:
            made.picked[key] = chosen.picked
            needs = [*needs, need_for(made.who, sheet, chosen.picked.field)]
        for name, of_type in self.names.own.items():
            owner, _dot, column = name.partition(".")
            if owner == key and (name in self.reads or not column):
                made.known[name] = (chosen.row if chosen else {}).get(column or "worth", blank(of_type))
                made.needs[name] = needs


def need_for(who: str, values: SheetValues, name: str) -> Need:
    """A face shows neither how long a track is, nor what a sheet lacks."""
    names = values.rules.names
    sight = values.sight(names.field_of[name]) if name in values else Sight.SHEET
    return who, max(sight, Sight.SHEET) if name.endswith(".max") else sight


Rolls = Mapping[str, RollRules]
