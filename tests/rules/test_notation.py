import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import storage
from rules.dice import GivenDice, RandomDice, parse
from rules.dice.limits import MAX_EXPLOSIONS, MAX_REROLLS
from rules.dice.notation import Value
from rules.odds import can_enumerate, odds_of
from rules.outcomes import Outcome, roll_expression
from rules.refusals import Invalid

PIECES = [
    *"dDдкКkhlFф%+-−– 0126()*/×x!<>=[]#@",
    "20",
    "kh",
    "1000",
    "\n",
    "²",
    "٣",
    "ro",
    "rr",
    "d6",
    "\0",
    "ſ",
]
TERM = r"[1-9]?[dк](F|%|[2-9])(r[or]1)?!?(k[hl]1)?(>=[1-5])?(\[a\])?"
SHEET = {
    "might": Value("Might", -2),
    "pool": Value("Pool", 3, sight=3),
    "blade": Value("Blade", 8, is_die=True),
}


def rolled(typed, *faces):
    dice = GivenDice(faces)
    outcome = roll_expression(parse(typed, SHEET.get), dice)
    dice.check_all_used()
    return outcome


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 4DF + -1 ", "4dF-1"),
        ("4dF - -1", "4dF+1"),
        ("4D3—8", "4d3-8"),
        ("2 к 6", "2d6"),
        ("4дФ", "4dF"),
        ("4к6k3", "4d6kh3"),
        ("2d20KL", "2d20kl1"),
        ("-d6+1+2", "-1d6+3"),
        ("999d6+d6", "999d6+1d6"),
        ("4D6 DL", "4d6dl1"),
        ("4d6d1", "4d6dl1"),
        ("6к10 ≥ 7", "6d10>=7"),
        ("4d6>=5kh3!RO=1", "4d6ro1!kh3>=5"),
        ("3Х2к6", "3x 2d6"),
        ("2xd%", "2x 1d100"),
        ("2d6 x 10", "2d6*10"),
        ("−( d4 + 1 ) [ cold  iron ] ÷ 2", "-(1d4+1)[cold iron]/2"),
        ("2 + d20 - 1[shaken] # at last", "1d20-1[shaken]+2"),
        ("(1+2)d6", "3d6"),
        ("d20 - @might", "1d20+2[Might]"),
        ("d20 * @might", "1d20*-2[Might]"),
        ("(@pool + 1)d10 >= @pool", "4d10>=3"),
        ("@pool d@blade + @blade!", "3d8+1d8![Blade]"),
    ],
)
def test_dice_are_read_as_meant(typed, meant):
    assert str(parse(typed, SHEET.get)) == meant


@pytest.mark.parametrize(
    ("typed", "position"),
    [
        ("banana", 0),
        ("5", 0),
        ("2k6", 1),
        ("4d6к3", 3),
        ("1d6 1d20", 4),
        ("1d6+", 4),
        ("1d6+x", 4),
        ("1d0", 2),
        ("0d6", 0),
        ("2d6k3", 3),
        ("1000d6+d6", 0),
        ("1d6" + "+1" * 99, 200),
        ("1d6 #" + "a" * 201, 4),
        ("4d6 d2", 4),
        ("2d20kh 5", 7),
        ("4d6 keep 3", 4),
        ("2d6dl2", 3),
        ("2d6!!", 4),
        ("1d1rr1", 3),
        ("4dFrr<2", 3),
        ("1d6>=", 5),
        ("1d6/(2-2)", 4),
        ("1d6/4dF", 4),
        ("d1000*1000000*2", 13),
        ("1+(d6", 2),
        ("d6)", 2),
        ("(d4)d6", 4),
        ("(" * 11 + "d6" + ")" * 11, 10),
        ("d6[fire", 2),
        ("d6[]", 2),
        ("d6[\0]", 2),
        ("21x d6", 0),
        ("0x d6", 0),
        ("11x 100d6", 0),
        ("101d6!", 0),
        ("d20+@might", 4),
    ],
)
def test_an_error_points_at_the_place(typed, position):
    with pytest.raises(Invalid) as refused:
        parse(typed)
    assert refused.value.details == {"position": position}


@pytest.mark.parametrize(("typed", "total"), [("3d6k2", 9), ("3d6kl2", 6), ("10-3d6kh1", 5)])
def test_only_kept_dice_count(typed, total):
    assert roll_expression(parse(typed), GivenDice([4, 2, 5])).total == total


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("1d20+5 to hit", "starts with #"),
        ("4d6 drop lowest", "starts with #"),
        ("1d20 + fire", "1d8[fire]"),
        ("2d6r1", "2d6ro1"),
        ("1d20+5>=15", "straight after"),
        ("1d6*1.5", "whole"),
        ("1d20+@luck", "no number called @luck"),
    ],
)
def test_a_refusal_says_what_may_have_been_meant(typed, hint):
    with pytest.raises(Invalid) as refused:
        parse(typed, SHEET.get)
    assert hint in str(refused.value)


@pytest.mark.parametrize(
    ("typed", "total"), [("1+d6*2", 7), ("10-d6/2", 9), ("(d6-6)/2", -2), ("12/d6/2", 2), ("d6*-2", -6)]
)
def test_products_come_first_and_division_rounds_down(typed, total):
    assert rolled(typed, 3).total == total


def test_rerolls_and_explosions_are_taken_in_the_order_in_which_they_arise():
    outcome = rolled("3d6ro1!kh2", 6, 1, 5, 1, 6, 2)
    [throw] = outcome.throws
    assert (throw.rerolled, throw.exploded, throw.dropped, outcome.total) == ({1}, {0, 4}, {1, 2}, 15)


def test_each_face_of_an_exploded_die_can_count():
    assert rolled("2d10!>=8", 10, 3, 8).throws[0].counted == {0, 2}


def test_a_die_stops_exploding():
    assert rolled("d6!", *[6] * (MAX_EXPLOSIONS + 1)).total == 66


def test_the_last_reroll_is_among_the_faces_that_stand():
    outcome = roll_expression(parse("d1000000rr<1000000"), RandomDice())
    assert outcome.total == 1_000_000
    assert len(outcome.faces) <= MAX_REROLLS + 1


def test_a_roll_is_as_secret_as_the_most_secret_value_in_it():
    assert [rolled(typed, 1).sight for typed in ("d6+@might", "d6+@pool+@might", "d6*@pool")] == [0, 3, 3]


def test_without_the_sheet_a_repeated_roll_is_told_as_its_totals():
    told = rolled("2x (d6+@might)*2", 3, 5).told(str, in_full=False)
    assert told == {"trait": "", "trait_label": "", "total": 8, "totals": [2, 6], "entered": False}


def test_mangled_rolls_are_refused_or_come_to_a_total_that_their_odds_allow():
    chance, rolls = random.Random(18), 0
    for _ in range(3000):
        text = list(
            chance.choice(["(2d6ro1+@might)*2", "2x 4d4!dl1[a]-1", "6d10>=7/2 # b", "-d8rr<3*@blade"])
        )
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 1)] = [chance.choice(PIECES)]
        try:
            expression = parse("".join(text), SHEET.get)
        except Invalid:
            continue
        rolls += 1
        outcome = roll_expression(expression, RandomDice())
        assert roll_expression(parse(outcome.expression), GivenDice(outcome.faces)).total == outcome.total
        if rolls % 4 == 0 and can_enumerate(expression):
            assert {*(outcome.totals or [outcome.total])} <= odds_of(expression).totals.keys()
    assert rolls > 100


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_roll_or_a_refusal_that_points_into_it(text):
    try:
        result = len(roll_expression(parse(text), RandomDice()).faces)
    except Invalid as refused:
        result, allowed = refused.details["position"], range(len(text) + 1)
    else:
        allowed = range(1, 4001)
    assert result in allowed


@given(st.from_regex(rf"(2x )?{TERM}( ?[+−-] ?({TERM}|[0-9])){{0,3}}(/2)?", fullmatch=True))
def test_a_roll_survives_being_written_down_and_stored(text):
    outcome = roll_expression(parse(text), RandomDice())
    assert storage.load(storage.dump(outcome), Outcome) == outcome
    assert roll_expression(parse(outcome.expression), GivenDice(outcome.faces)) == outcome


def test_a_die_with_no_sides_is_told_so():
    with pytest.raises(Invalid, match="needs its sides"):
        parse("2d")
