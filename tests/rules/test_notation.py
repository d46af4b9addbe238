import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import storage
from rules.dice import GivenDice, RandomDice, parse
from rules.outcomes import Outcome, roll_expression
from rules.refusals import Invalid

PIECES = [*"dDдкКkhlFф%+-−– 0126", "20", "kh", "1000", "\n", "²", "٣"]
TERM = r"[1-9]?[dк](F|%|[1-9])(k[hl]1)?"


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
    ],
)
def test_dice_are_read_as_meant(typed, meant):
    assert str(parse(typed)) == meant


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
    ],
)
def test_an_error_points_at_the_place(typed, position):
    with pytest.raises(Invalid) as refused:
        parse(typed)
    assert refused.value.details == {"position": position}


@pytest.mark.parametrize(("typed", "total"), [("3d6k2", 9), ("3d6kl2", 6), ("10-3d6kh1", 5)])
def test_only_kept_dice_count(typed, total):
    assert roll_expression(parse(typed), GivenDice([4, 2, 5])).total == total


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_roll_or_a_refusal_that_points_into_it(text):
    try:
        result = len(roll_expression(parse(text), RandomDice()).faces)
    except Invalid as refused:
        result, allowed = refused.details["position"], range(len(text) + 1)
    else:
        allowed = range(1, 1001)
    assert result in allowed


@given(st.from_regex(rf"{TERM}( ?[+−-] ?({TERM}|[0-9])){{0,3}}", fullmatch=True))
def test_a_roll_survives_being_written_down_and_stored(text):
    outcome = roll_expression(parse(text), RandomDice())
    assert storage.load(storage.dump(outcome), Outcome) == outcome
    assert roll_expression(parse(outcome.expression), GivenDice(outcome.faces)) == outcome
