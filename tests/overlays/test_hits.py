"""An overlay's tracks take hits, in the games that are not Fate Core and its kin."""

import pytest

from rules.play import Moment
from rules.play.effects import AdjustPool, LeaveFight
from tests.overlays.tables import MORE, SHIP, Exchange, inputs_of, rules_of, table_of

GAMES = ["fatebr", "squad", "werewolf", "roll-under"]
ADA, KESTREL = 1, 2


def hit(system, target, harm, stored=None, landing=None, more=MORE, **aim):
    """As far as the point where the harm is placed."""
    rules = rules_of(system, more)
    table = table_of(rules, **(stored or {}))
    match system:
        case "fatebr":
            attack = Exchange(rules, table, "foe", "attack", 0, target=target, modifier=harm, **aim)
            return attack.say("roll", skill="art").say("stand")
        case "squad":
            attack = Exchange(rules, table, "foe", "attack", 2, target=target, modifier=harm, **aim)
            bare = {"trait": "engines", "modifier": -1} if target == KESTREL else {}
            return attack.say("roll", **bare).say("confirm")
        case "werewolf":
            attack = Exchange(rules, table, "foe", "attack", 7, target=target, **aim).say("stand")
            attack.say("damage", 2, amount=harm, kind="L", **(landing or {}))
            return attack.say("take") if "take" in attack.options else attack
    attack = Exchange(rules, table, "foe", "attack", 1, opponent=target, **aim)
    return attack.say("damage", amount=str(harm), **(landing or {}))


def taken(system, exchange):
    option = {"fatebr": "take", "squad": "mark"}.get(system)
    return exchange.say(option) if option else exchange


def boxes(*numbers):
    return dict.fromkeys(map(str, numbers), True)


@pytest.mark.parametrize("system", GAMES)
def test_a_hit_lands_on_the_track_that_it_is_aimed_at(system):
    made = taken(system, hit(system, ADA, 2, track="taint"))
    assert made.written == {"taint": boxes(1, 2)}
    assert "Taint" in made.told()
    assert made.move.finished


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("aim", [{}, {"track": "hull"}])
def test_a_person_takes_any_other_hit_as_usual(system, aim):
    made = taken(system, hit(system, ADA, 2, **aim))
    pools = [each.pool for each in made.play.effects if isinstance(each, AdjustPool)]
    usual = {"werewolf": "health", "roll-under": "hit_points"}.get(system, "physical_stress")
    assert [*made.written, *pools] == [usual]


@pytest.mark.parametrize("system", GAMES)
def test_a_track_for_any_hit_is_offered(system):
    option = {"fatebr": "take_on_shield", "squad": "mark_on_shield"}.get(system)
    made = hit(system, ADA, 2, landing={"track": "shield"})
    assert not [key for key in made.options if "taint" in key]
    assert (made.say(option) if option else made).written == {"shield": boxes(1, 2)}
    assert "Ward" in made.told()


@pytest.mark.parametrize(
    ("system", "answers"),
    [("fatebr", ["fall"]), ("squad", ["mark", "out"]), ("werewolf", ["out"]), ("roll-under", [])],
)
def test_a_ship_is_hit_on_its_hull_and_taken_out(system, answers):
    assert taken(system, hit(system, KESTREL, 2)).written == {"hull": boxes(1, 2)}
    made = hit(system, KESTREL, 2, {"kestrel": SHIP | {"hull": [True] * 3}})
    for answer in answers:
        made.say(answer)
    assert made.written["hull"] == boxes(4)
    assert [each.who for each in made.play.effects if isinstance(each, LeaveFight)] == ["kestrel"]


@pytest.mark.parametrize("system", GAMES)
def test_a_secret_or_a_harmless_track_cannot_be_aimed_at(system):
    fields = '{ kind = "track", key = "a", seen_by = "gm" }, { kind = "track", key = "b", hits = "never" }'
    rules = rules_of(system, f'[[sections]]\nkey = "x"\nfields = [{fields}]')
    assert set(inputs_of(rules, table_of(rules), "foe", "attack")["track"].choices) == {"", "taint", "hull"}


@pytest.mark.parametrize(
    ("system", "sections", "answers"),
    [
        ("fatebr", ["skills", "equipment"], ["fall"]),
        ("squad", ["condition", "attributes", "combat"], ["mark", "out"]),
        ("roll-under", ["condition", "attributes", "skills"], []),
    ],
)
def test_a_ship_needs_none_of_a_persons_ways_to_take_harm(system, sections, answers):
    fields = ["physical_stress", "mental_stress", "consequences"] if system == "fatebr" else []
    parts = [*(("section", key) for key in sections), *(("field", key) for key in fields)]
    line = '[[built_in]]\npart = "%s"\nkey = "%s"\nhidden = true\nsheets = ["ship"]\n'
    made = hit(system, KESTREL, 6, more="".join(line % each for each in parts))
    assert not [key for key in made.options if key.startswith(("take", "light"))]
    for answer in answers:
        made.say(answer)
    assert made.written == {"hull": boxes(1, 2, 3, 4)}
    assert [each.who for each in made.play.effects if isinstance(each, LeaveFight)] == ["kestrel"]


def test_a_squads_round_refills_no_added_pool():
    rules = rules_of("squad")
    table = table_of(rules, ada={"mana": {"holds": 0, "lacks": 2}, "parries": 1})
    assert [each.key for each in rules.chores(table, Moment.ROUND, table["ada"])] == ["1.parries"]
