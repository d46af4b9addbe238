"""Games that each grow in one way, until a limit refuses them."""

import bisect
from collections.abc import Callable, Iterable
from typing import Any

from rules.defined import DefinedGame
from rules.definitions import limits
from rules.definitions.file.layout import inline
from rules.refusals import Invalid
from rules.sheets import List
from rules.sheets.rows import MAX_ROWS

Data = dict[str, Any]

LARGEST = 256  # that any of them is asked to be
# Each is worked out for every row of a list.
TERMS = ["n", "n/999983", "999983/n/n", "min(n,2)", "round(n/7)", "if(n>1,n,2)", "(a='x')", "lookup(gear,a)"]
COLUMNS = [{"kind": "text", "key": "a"}, {"kind": "number", "key": "n"}]
GEAR = {"kind": "list", "key": "gear", "columns": COLUMNS}
POOL = {"kind": "pool", "key": "hp", "start": limits.NUMBER}


def largest(build: Callable[[int], Data]) -> str:
    size = bisect.bisect_left(range(1, LARGEST), True, key=lambda size: _is_refused(text_of(build(size))))
    return text_of(build(size))


def text_of(data: Data) -> str:
    """With no room to spare."""
    lines = (f"{name}={inline(value)}\n" for name, value in ({"format": 1, "name": "Slow"} | data).items())
    return "".join(lines).replace(" ", "")


def _is_refused(text: str) -> bool:
    try:
        DefinedGame(text)
    except Invalid:
        return True
    return False


def filled(game: DefinedGame) -> Data:
    """A sheet whose first list is full."""
    lists = [key for key, field in game.sheet({}, {}).fields.items() if isinstance(field, List)]
    rows = [{"id": f"r{at}", "a": f"Row {at}", "n": 2 * at + 101} for at in range(MAX_ROWS)]
    return dict.fromkeys(lists[:1], rows)


def _keyed(prefix: str, count: int, **more: Any) -> list[Data]:
    return [{"key": f"{prefix}{at}", **more} for at in range(count)]


def _sheet(fields: Iterable[Data]) -> Data:
    """Every type of sheet has them all."""
    return {"sheets": _keyed("s", limits.SHEET_TYPES), "sections": [{"key": "all", "fields": list(fields)}]}


def _long(number: int) -> str:
    return f"max({number}{',hp' * 96})"


def _derived(formulas: Iterable[str]) -> list[Data]:
    return [{"kind": "derived", "key": f"d{at}", "formula": each} for at, each in enumerate(formulas)]


def one_formula(term: str, size: int) -> Data:
    return _sheet([GEAR, *_derived([f"sum(gear,max(0,{','.join([term] * size)}))"])])


def many_formulas(term: str, size: int) -> Data:
    return _sheet([GEAR, *_derived([f"sum(gear,{term})"] * size)])


def _long_formulas(size: int) -> Data:
    return _sheet([POOL, *_derived(map(_long, range(size)))])


def _formulas_in_rolls(size: int) -> Data:
    def readings(roll: int) -> list[Data]:
        return [{"key": f"r{at}", "formula": _long(100 * roll + at)} for at in range(limits.PARTS)]

    return _sheet([POOL]) | {"rolls": [{"key": f"roll{at}", "readings": readings(at)} for at in range(size)]}


def _traits(size: int) -> Data:
    ratings = [
        {"kind": "ratings", "key": f"f{at}", "traits": _keyed(f"t{at}_", limits.CHOICES)}
        for at in range(size)
    ]
    return _sheet(ratings) | {"rolls": _keyed("roll", limits.ROLLS, target="optional")}


def _samples(size: int) -> Data:
    columns = [COLUMNS[0], *_keyed("c", limits.COLUMNS - 1, kind="number")]
    samples = [{"a": str(at)} for at in range(limits.CHOICES)]
    return _sheet(_keyed("list", size, kind="list", columns=columns, samples=samples))


def _roll(fields: Iterable[Data] = (), **parts: Any) -> Data:
    return _sheet([GEAR, POOL, *fields]) | {"rolls": [{"key": "test", "dice": [{"key": "die"}], **parts}]}


def _readings(size: int) -> Data:
    return _roll(readings=_keyed("r", size, label="R", formula="sum(gear,n/999983)"))


def _effects(size: int) -> Data:
    """Each changes the sheet, which is then laid out again."""
    effects = [{"do": "adjust", "field": "hp", "by": -1}] * 5
    return _roll(_derived(["hp+1"] * (limits.FIELDS - 2)), flags=_keyed("flag", size, effects=effects))


def _harm(size: int) -> Data:
    steps = [{"field": "hp", "effects": [{"do": "adjust", "field": "hp", "by": 1}] * 3}] * 2
    effects = [{"do": "harm", "harm": "hurt", "amount": 1}]
    return _roll(flags=_keyed("flag", size, effects=effects)) | {"harm": [{"key": "hurt", "steps": steps}]}


SLOW_TO_LAY_OUT = {"long formulas": _long_formulas, "traits": _traits, "ready-made rows": _samples}
SLOW_TO_CHECK = SLOW_TO_LAY_OUT | {"formulas in rolls": _formulas_in_rolls}
SLOW_TO_ROLL = {"sums": _readings, "effects": _effects, "harm": _harm}


def refused() -> dict[str, str]:
    room = limits.FILE_BYTES - 100
    return {
        "10 MB": "#" * 10_000_000,
        "200 kB of brackets": "a=" + "[" * room,
        "a name with 100,000 dots": "a." * (room // 2) + "a=1",
        "a list of 100,000 numbers": f"format=1\nrolls=[{'1,' * (room // 2)}]",
        "a mistyped name among the most traits": largest(_traits) + 'turns={initiative="t1_1x"}',
    }
