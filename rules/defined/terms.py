"""What went into a roll, and what came of it, in a few words each."""

from collections.abc import Callable, Container, Iterator
from typing import Any

from django.utils.translation import ngettext

from rules.defined.made import Changed
from rules.defined.picks import how_written
from rules.defined.secrecy import Reader
from rules.defined.values import SheetRules
from rules.definitions import fields as kinds
from rules.definitions.controls import as_input, die_name, writer
from rules.definitions.rolls import Pick
from rules.definitions.sheet_names import TARGET
from rules.formulas.explaining import plainly
from rules.sheets import Sight
from rules.vocabulary import minus, signed


def terms_of(reader: Reader, only: Container[str] | None = None) -> Iterator[str]:
    """`only` names the inputs to tell, if not all."""
    rules, made = reader.rules, reader.made
    for key, entry in rules.names.inputs.items():
        if only is not None and key not in only:
            continue
        if isinstance(entry, Pick):
            yield from _picked(reader, key)
        elif isinstance(entry, kinds.Column) and reader.is_told(key):
            yield from _given(entry, made.known[key], rules.plain[key].show)
    for name in rules.of_sheets:
        if name in rules.deciding and reader.is_told(name):
            yield from _read(reader, name)
    if made.loan and reader.is_told(made.lent_to):
        yield made.loan.words(reader.table)
    for key, times in made.times_taken.items():
        name = str(rules.names.options[key].name)
        invoked = [each.invoke.aspect for each in made.taken if each.invoke and each.option == key]
        if invoked and reader.table[made.who].sight:
            yield from (f"{name} ({reader.table.wording(each)})" for each in invoked)
        else:
            yield f"{name}{f' ×{times}' if times > 1 else ''}"


def told_change(sheet: SheetRules, changed: Changed) -> str:
    names = sheet.names
    entry, label = names.fields.get(names.field_of.get(changed.name, "")), changed.name
    if isinstance(entry, kinds.List):
        entry = next((each for each in entry.columns if each.key == changed.column), None)
        label = f"{changed.row} · {entry.name if entry else changed.column}"
    elif entry:
        label = sheet.label(changed.name)
    if isinstance(entry, kinds.Number) and entry.per_box and changed.by:
        return f"{label} {_in_boxes(changed.by, entry.per_box)}"
    if changed.to is None:
        return f"{label} {signed(changed.by)}" if changed.by else label
    shown = plainly(changed.name, changed.to)
    if isinstance(entry, kinds.Tick | kinds.Choice | kinds.Die):
        shown = as_input(entry, names.fields).show(changed.to)
    return f"{label} → {shown or '—'}"


def _in_boxes(ticks: int, per_box: int) -> str:
    boxes, rest = divmod(ticks, per_box)
    if rest:
        return ngettext("%s tick", "%s ticks", abs(ticks)) % signed(ticks)
    return ngettext("%s box", "%s boxes", abs(boxes)) % signed(boxes)


def _picked(reader: Reader, key: str) -> Iterator[str]:
    rules, made = reader.rules, reader.made
    if not (picked := made.picked.get(key)):
        return
    field = rules.sheets.rules[made.sheets[made.who]].names.fields[picked.field]
    label = picked.key if picked.row else rules.vocabulary.label(picked.key)
    if not reader.is_told(key):
        # Which of the game's own traits is rolled is no secret, unless it is one from the player too.
        is_plain = all(sight <= Sight.SHEET for _who, sight in made.needs[key])
        if (
            is_plain
            and reader.table[made.who].sight
            and not picked.row
            and picked.key in rules.vocabulary.labels
        ):
            yield label
    elif key not in rules.reads and f"{key}.value" in made.known:
        yield f"{label} {minus(made.known[f'{key}.value'])}"
    else:
        write = how_written(field) if key in rules.reads else None
        yield f"{label} {write(made.known[key])}" if write else label


def _given(entry: kinds.Column, value: Any, show: Callable[[Any], str]) -> Iterator[str]:
    match entry:
        case kinds.Choice():
            yield f"{entry.name}: {show(value)}"
        case kinds.Tick() if value:
            yield str(entry.name)
        case kinds.Die() if value:
            yield f"{entry.name} {die_name(value)}"
        case kinds.Number() if value or entry.start:
            yield f"{entry.name} {signed(value) if entry.low < 0 and not entry.start else minus(value)}"


def _read(reader: Reader, name: str) -> Iterator[str]:
    made, on_sheet = reader.made, name.removeprefix(f"{TARGET}.")
    who, value = made.who if on_sheet == name else made.target, made.known[name]
    if not (who and value and isinstance(value, int)):
        return
    sheet = reader.rules.sheets.rules[made.sheets[who]]
    field, label = sheet.names.fields[sheet.names.field_of[on_sheet]], sheet.label(on_sheet)
    if not isinstance(field, kinds.Tick):
        label += f" {writer(field)(value) if isinstance(field, kinds.Die | kinds.Derived) else minus(value)}"
    yield label if who == made.who else f"{reader.table.name(who)}: {label}"
