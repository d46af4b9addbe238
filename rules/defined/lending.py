"""What a lent rating does to a defined roll: it counts as more of the roller's own trait."""

from rules.defined.picks import how_written
from rules.definitions import fields as kinds
from rules.definitions.controls import die_name
from rules.definitions.roll_names import RollNames
from rules.definitions.rolls import Pick
from rules.definitions.sheet_names import SheetNames


def lent_to(names: RollNames, sheet: SheetNames) -> str:
    """The name that a loan raises: the first trait that is picked, or else the first that the roll reads.

    So it adds to a sum, to a pool of dice or to a target, whichever that trait does. It may be none.
    """
    formulas = (formula for each in names.formulas.values() for formula in each)
    read = dict.fromkeys(name for formula in formulas for name in formula.reads)
    for key, entry in names.inputs.items():
        if isinstance(entry, Pick) and _are_plain_numbers(entry, sheet):
            for name in (key, f"{key}.worth", f"{key}.value"):
                if name in read:
                    return name
    # An effect that sets a number from its old value would write the loan on the sheet.
    barred = {*names.own, *(getattr(each, "field", "") for each in names.roll.all_effects)}
    return next((name for name in read if name not in barred and _is_rating(name, sheet)), "")


def _are_plain_numbers(pick: Pick, sheet: SheetNames) -> bool:
    """Nothing can be added to the size of a die."""
    fields = [sheet.fields[key] for key in pick.among if key in sheet.fields]
    return bool(fields) and all(how_written(each) not in (None, die_name) for each in fields)


def _is_rating(name: str, sheet: SheetNames) -> bool:
    field = sheet.fields.get(sheet.field_of.get(name, ""))
    if isinstance(field, kinds.Number):
        return field.rolled and not field.per_box
    return isinstance(field, kinds.Ratings) and field.rolled and name != field.key
