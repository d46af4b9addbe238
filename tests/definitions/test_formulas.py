import ast
from fractions import Fraction
from random import Random

import pytest

from rules.formulas import FUNCTIONS, NUMBER, DiceType, RowsType, Scope, TableType, TextType, evaluate, whole
from rules.formulas.explaining import explained
from rules.formulas.syntax import MAX_NUMBER
from rules.refusals import Invalid

TYPES = dict.fromkeys(["str", "hp.max", "сила", "class", "zero"], NUMBER) | {
    "trade": TextType(("thief", "priest")),
    "note": TextType(),
    "gear": RowsType({"key": TextType(), "worth": NUMBER, "load": NUMBER}, 50),
    "none": RowsType({"key": TextType(), "worth": NUMBER}, 50),
    "pool": DiceType(12),
    "nerve": TableType(3),
}
VALUES = {"str": 7, "hp.max": 12, "сила": 3, "class": 2, "zero": 0, "trade": "thief", "note": ""} | {
    "gear": [{"key": "Rope", "worth": 1, "load": 2}, {"key": "Axe", "worth": 4, "load": 3}],
    "none": [],
    "pool": ((6, 2), (5,), (1,)),
    "nerve": ((10, 5), (0, 3), ("thief", 9)),
}
WORKED = {
    "1 + 2 * 3": 7,
    "(1 + 2) × 3 − 1": 8,
    "STR + hp.max + Сила + class": 24,
    "007": 7,
    "str / 2": 3,
    "-str / 2": -4,
    "str / 2 * 2": 7,
    "str % 4": 3,
    "str / zero + str % zero": 0,
    "ceil(str / 2) + floor(1 / 2)": 4,
    "round(5 / 2)": 3,
    "abs(2 - str)": 5,
    "min(str; 4; 5) + max(1, 2)": 6,
    "if(str > 5, 10, 20)": 10,
    "(str = 7) + (str == 7) + (str <> 7) + (str ≥ 7)": 3,
    "1 < str <= 6": 0,
    "str and 5": 1,
    "zero or not note": 1,
    "true + True + false": 2,
    "trade = 'thief' and trade != “priest”": 1,
    "lookup(nerve, str) + lookup(nerve, 10)": 8,
    "lookup(nerve, -1) + lookup(nerve, 'nobody')": 0,
    "lookup(nerve, trade)": 9,
    "lookup(gear, 'Axe')": 4,
    "sum(gear)": 5,
    "sum(gear, load * str)": 35,
    "count(gear) + count(gear, key = 'Axe')": 3,
    "highest(gear, load) - lowest(gear, load)": 1,
    "highest(none) + lowest(none) + sum(none) + count(none)": 0,
    "pool": 14,
    "highest(pool) * 10 + lowest(pool)": 81,
    "highest(pool, face)": 6,
    "count(pool) * 10 + count(pool, face >= 2)": 33,
    "1000000 * 1000000 * 1000000 * 1000000": MAX_NUMBER,
    "1 +\n2": 3,
}
REFUSED = {
    " ": "empty",
    "1 +": "cannot be read",
    "str str": "cannot be read",
    "2(3)": "cannot be read",
    "1, 2": "cannot be read",
    "()": "cannot be read",
    "max(*gear)": "Write it like this",
    "1 // 2": "cannot be read",
    "'a' 'b'": "cannot be read",
    "(1": "do not match",
    ")1(": "do not match",
    "stre": "Did you mean “str”?",
    "load": "Nothing is called “load”",
    "2d6 + 1": "rolls no dice",
    "1.5": "as a division",
    "2 ** 9": "no powers",
    "2 ^ 9": "no powers",
    "1000001": "go up to",
    "sqrt(4)": "no function “sqrt”",
    "min(1)": "min(a, b)",
    "if(1, 2)": "if(test, then, otherwise)",
    "sum(str)": "sum(gear, load)",
    "lookup(str, 1)": "lookup(table, a)",
    "gear + 1": "is a list",
    "nerve": "is a table",
    "sum(gear, count(gear))": "cannot be added up or counted here",
    "trade": "A number is needed",
    "'a' * 1000": "A number is needed",
    "'%s' % 1": "A number is needed",
    "if(1, 2, 'a')": "A number is needed",
    "trade > 'a'": "Words can only",
    "trade = 1": "Words can only",
    "trade = 'theif'": "not one of: thief, priest",
    "1+" * 150 + "1": "300 characters",
    "(" * 21 + "1" + ")" * 21: "20 deep",
    "-" * 299 + "1": "too many steps",
    # None of Python shows through.
    "str.real": "Nothing is called",
    "str.__class__": "Nothing is called",
    "(1).real": "cannot hold “.”",
    "__import__('os')": "no function",
    "holds(1)": "no function",
    "n0": "Nothing is called",
    "gear[0]": "cannot hold “[”",
    "lambda: 1": "cannot hold “:”",
    "f'{str}'": "cannot be read",
    "1 if 1 else 2": "cannot be read",
    "1 # 2": "cannot hold “#”",
    "1 + \0": "cannot hold “�”",
    "'\ud800'": "cannot hold",
}


@pytest.mark.parametrize(("source", "expected"), WORKED.items())
def test_a_formula_is_worked_out(source, expected):
    assert whole(Scope(TYPES).number(source), VALUES) == expected


@pytest.mark.parametrize(("source", "said"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_wrong_formula_is_refused_with_the_reason(source, said):
    with pytest.raises(Invalid) as caught:
        Scope(TYPES).number(source)
    assert said in str(caught.value)


def test_a_formula_is_explained_with_its_values():
    formula = Scope(TYPES).number("if(trade = 'thief', str * 2, 0) - sum(gear, load) + lookup(nerve, str)")
    assert explained(formula, VALUES, str.title) == (
        "Str (7) × 2 − Gear, added up (5) + Nerve [Str (7)] (3) · Trade (thief)"
    )
    formula = Scope(TYPES).number("if(max(str, 1) > 9, 1, min(str, 2))")
    assert explained(formula, VALUES, str.title) == "the least of (Str (7), 2)"


def made_up(random, depth):
    if not depth:
        return random.choice([*TYPES, "str", "load", "face", "key", "0", "3", "999983", "'thief'", "true"])
    parts = [made_up(random, random.randrange(depth)) for _ in range(3)]
    sign = random.choice(["+", "-", "*", "/", "/", "%", "<", "=", "!=", "and", "or", "and not", "* -"])
    call = f"{random.choice(list(FUNCTIONS))}({', '.join(parts[: random.randint(1, 3)])})"
    over = (
        f"{random.choice(['sum', 'count', 'lowest', 'lookup'])}({random.choice(list(TYPES)[7:])}, {parts[0]})"
    )
    return random.choice([call, over, f"({parts[0]} {sign} {parts[1]})", f"{parts[0]} {sign} {parts[1]}"])


def spoiled(random, source):
    at = random.randrange(len(source))
    return source[:at] + random.choice(["", *"()*,.'\"\\=!_ \n²٣ª\0"]) + source[at + random.randrange(3) :]


def test_any_formula_is_refused_or_gives_a_value_from_its_own_names_alone():
    random, worked = Random(3), 0
    for round_ in range(3000):
        source = made_up(random, random.randint(1, 4))
        try:
            formula = Scope(TYPES).value(spoiled(random, source) if round_ % 2 else source)
        except Invalid as refusal:
            assert str(refusal).isprintable()  # noqa: PT017
            continue
        known = {name: VALUES[name] for name in formula.reads}
        assert isinstance(evaluate(formula, known), int | Fraction if formula.type == NUMBER else str)
        assert explained(formula, known, str)
        assert not any(isinstance(each, ast.Attribute | ast.Subscript) for each in ast.walk(formula.tree))
        worked += 1
    assert worked > 300


@pytest.mark.parametrize(("count", "best"), [(2, 12), (0, 0), (9, 14)])
def test_top_adds_up_the_highest(count, best):
    assert whole(Scope(TYPES).number(f"top({count}, 2, str, 5)"), VALUES) == best


def test_a_division_beside_a_count_does_not_make_the_count_dearer():
    work = [Scope(TYPES).number(f"count(gear, load > 1) {sign} 2").work for sign in "*/"]
    assert work[0] < work[1] < work[0] + 20
