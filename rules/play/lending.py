"""A shared sheet lends one of its ratings to someone's roll. Each game says what that number does."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.inputs import Input
from rules.outcomes import Modifier
from rules.play.picks import Pick
from rules.play.prompts import Given
from rules.play.table import Actor, Table
from rules.sheets import Sight
from rules.vocabulary import signed

LENT = "lent"  # the key of the input, and the term for a loan whose lender is not known


@dataclass(frozen=True)
class Loan:
    who: str
    trait: str
    value: int

    @property
    def modifier(self) -> Modifier:
        """It does not name the lender, since it is stored with the roll for anyone to read."""
        return Modifier(LENT, self.value)

    def label(self, table: Table) -> str:
        lender = table.actors.get(self.who)
        if not (lender and lender.sight):
            return table.term(LENT)
        return f"{lender.name}: {table.term(self.trait)}" if lender.readable else lender.name

    def words(self, table: Table) -> str:
        return f"{self.label(table)} {signed(self.value)}"

    def told(self, table: Table) -> Modifier:
        return Modifier(LENT, self.value, self.label(table))


def lending_input(table: Table, actor: Actor) -> list[Input]:
    """None at all, unless the reader runs a shared sheet on this actor's side that has something to lend."""
    if not (loans := _loans_to(table, actor)):
        return []
    choices = {"": _("Nothing lent"), **{key: loan.words(table) for key, loan in loans.items()}}
    return [Pick(LENT, _("With"), choices=choices, meanings=loans)]


def lenders(table: Table, actor: Actor) -> list[Actor]:
    return [table[who] for who in dict.fromkeys(loan.who for loan in _loans_to(table, actor).values())]


def loan_in(given: Given) -> Loan | None:
    return given.get(LENT) or None


def lent(given: Given) -> int:
    return loan.value if (loan := loan_in(given)) else 0


def _loans_to(table: Table, actor: Actor) -> dict[str, Loan]:
    loans = table.once("loans", lambda: dict(_loans(table))) if table.has_shared_sheets else {}
    return {key: loan for key, loan in loans.items() if _lends_to(table[loan.who], actor)}


def _loans(table: Table) -> Iterator[tuple[str, Loan]]:
    for lender in table.near(None):
        if lender.sight >= Sight.OWNER and lender.sheet.is_shared and _is_standing(table, lender):
            fields = (each for each in lender.sheet.fields.values() if each.is_lent)
            for rating in (each for field in fields for each in field.ratings(lender.sheet[field.key])):
                if rating.value > 0:
                    yield f"{lender.id}.{rating.key}", Loan(lender.key, rating.key, rating.value)


def _lends_to(lender: Actor, actor: Actor) -> bool:
    return lender.key != actor.key and lender.is_with_party == actor.is_with_party


def _is_standing(table: Table, lender: Actor) -> bool:
    fight = table.fights.get(lender.key)
    return not lender.sheet.out_as and (not fight or lender.key in fight.standing)
