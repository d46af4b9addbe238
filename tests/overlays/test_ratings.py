"""An overlay's ratings in each game's own moves, and a shared sheet's loan of one."""

import pytest

from rules.refusals import Invalid
from rules.sheets import Sight
from rules.systems import SYSTEMS, rules_from
from tests.overlays.additions import overlaid
from tests.overlays.tables import FATE, HERO, SHIP, Exchange, inputs_of, odds_of, rules_of, table_of

# The everyday roll, its input for a trait, a face that adds nothing, and what else it needs for odds.
ROLLS = {
    **dict.fromkeys([*FATE, "fatebr"], ("test", "skill", 0, {"difficulty": 3})),
    "squad": ("check", "trait", 2, {"difficulty": 3}),
    "werewolf": ("test", "trait", 7, {}),
    "roll-under": ("test", "trait", 5, {}),
}
# The attack's input for its target, and the option and face with which that one defends.
DEFENCES = {
    **dict.fromkeys([*FATE, "fatebr", "squad"], ("target", "roll")),
    "werewolf": ("target", "dodge"),
}
GUNS = "2.guns"
every_game = pytest.mark.parametrize("system", SYSTEMS)


def worth(system, exchange, at=0):
    """What the sheets gave to a roll: a bonus, dice beyond Dexterity's one, or a target's active value."""
    report = exchange.move.report(exchange.table)
    if system == "roll-under":
        return report.facts["target"] - 1
    return len(report.rolls[at]["dice"]) - 1 if system == "werewolf" else report.rolls[at]["total"]


def roll(system, table, trait, **given):
    move, key, face, _needed = ROLLS[system]
    return Exchange(rules_of(system), table, "ada", move, face, **{key: trait}, **given)


@every_game
@pytest.mark.parametrize(("trait", "label", "value"), [("psi", "Psionics", 3), ("sorcery", "Sorcery", 2)])
def test_an_added_rating_is_offered_and_rolled(system, trait, label, value):
    rules, (move, key, _face, _needed) = rules_of(system), ROLLS[system]
    table = table_of(rules)
    for each in move, "attack":
        choices = inputs_of(rules, table, "ada", each)[key].choices
        assert choices[trait] in (f"{label} {value}", f"{label} +{value}")
        assert not {"credits", "doom", "guns"} & choices.keys()
    made = roll(system, table, trait)
    assert worth(system, made) == value
    assert label in made.told()
    assert {table["ada"].sheet.fields[each].move for each in ("psi", "arts")} == {move}


@every_game
def test_added_ratings_are_in_no_budget(system):
    rules = rules_of(system)
    blank, rated = (rules.sheet(stored, rules.options({})) for stored in ({}, HERO))
    assert rules.review(rated) == rules.review(blank)


@every_game
def test_a_loan_counts_as_that_much_more_of_the_trait(system):
    rules, (move, key, _face, needed) = rules_of(system), ROLLS[system]
    table, stronger = table_of(rules), table_of(rules, ada={"psi": 5})
    made = roll(system, table, "psi", lent=GUNS)
    assert worth(system, made) == 5
    assert "Kestrel: Guns" in made.told()
    given = {key: "psi", **needed}
    with_loan = odds_of(rules, table, "ada", move, **given, lent=GUNS)
    assert with_loan == odds_of(rules, stronger, "ada", move, **given)
    assert with_loan != odds_of(rules, table, "ada", move, **given)


@every_game
@pytest.mark.parametrize(("sight", "named"), [(Sight.NONE, False), (Sight.FACE, True)])
def test_only_who_runs_the_lender_is_offered_it_or_told_its_rating(system, sight, named):
    rules = rules_of(system)
    table = table_of(rules, is_gm=False, sights={"ada": Sight.OWNER, "kestrel": sight})
    assert "lent" not in inputs_of(rules, table, "ada", ROLLS[system][0])
    with pytest.raises(Invalid):
        roll(system, table, "psi", lent=GUNS)
    told = roll(system, table_of(rules), "psi", lent=GUNS).told(table)
    assert ("Kestrel" in told, "Guns" in told) == (named, False)


@every_game
def test_only_another_shared_sheet_lends_and_only_what_it_has(system):
    rules, move = rules_of(system), ROLLS[system][0]
    table = table_of(rules, kestrel=SHIP | {"systems": {"guns": 2}})
    assert list(inputs_of(rules, table, "ada", move)["lent"].choices) == ["", GUNS]
    assert "lent" not in inputs_of(rules, table, "kestrel", move)


@every_game
def test_a_loan_comes_from_ones_own_side(system):
    rules, move = rules_of(system), ROLLS[system][0]
    assert "lent" not in inputs_of(rules, table_of(rules), "foe", move)
    table = table_of(rules, foe=SHIP)
    assert list(inputs_of(rules, table, "ada", move)["lent"].choices) == ["", GUNS, "2.engines"]
    assert "lent" not in inputs_of(rules, table, "kestrel", move)


@pytest.mark.parametrize("system", ["fate-core", "fatebr", "werewolf"])
def test_a_shared_sheet_lends_a_built_in_skill_too(system):
    rules, field = rules_of(system), "abilities" if system == "werewolf" else "skills"
    table = table_of(rules, kestrel=SHIP | {field: {"drive": 3}})
    assert worth(system, roll(system, table, "sorcery", lent="2.drive")) == 5


@pytest.mark.parametrize("system", DEFENCES)
def test_a_defence_takes_an_added_rating_and_a_loan(system):
    rules, (_move, key, face, _needed), (target, option) = rules_of(system), ROLLS[system], DEFENCES[system]
    attack = Exchange(rules, table_of(rules), "foe", "attack", face, **{target: 1})
    assert worth(system, attack.say(option, **{key: "psi"}, lent=GUNS), at=1) == 5


@pytest.mark.parametrize("system", [*FATE, "fatebr", "werewolf", "roll-under"])
def test_a_ship_with_no_skills_attacks_with_its_best_rating(system):
    hidden = {"werewolf": "abilities"}.get(system, "skills")
    rules = rules_of(system, f'[[built_in]]\nkey = "{hidden}"\nhidden = true\nsheets = ["ship"]')
    table = table_of(rules)
    assert inputs_of(rules, table, "kestrel", "attack")[ROLLS[system][1]].default == "guns"
    for move in rules.moves:
        if move.offered(table, table["kestrel"]) and move.needs_actor:
            assert all(each.describe() for each in move.inputs(table, table["kestrel"]))
    assert list(rules.turn_moves(table, table["kestrel"]))


@pytest.mark.parametrize("system", [*FATE, "fatebr"])
def test_a_ship_defends_with_its_engines_rather_than_its_guns(system):
    rules = rules_of(system)
    attack = Exchange(rules, table_of(rules), "foe", "attack", 0, target=2)
    assert [each.given for each in attack.options["roll"].shortcuts] == [{"skill": "engines"}]


@pytest.mark.parametrize(("target", "has_samples"), [(1, True), (2, False)])
def test_only_people_are_offered_sample_wounds(target, has_samples):
    rules = rules_of("fatebr")
    attack = Exchange(rules, table_of(rules), "foe", "attack", 0, target=target, modifier=4)
    attack.say("roll", skill="athletics").say("stand")
    wordings = [each for key, way in attack.options.items() if key.startswith("take_") for each in way.inputs]
    assert {bool(each.suggestions) for each in wordings} == {has_samples}


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ({}, "Pistol"),
        ({"lent": GUNS}, "Turret"),
        ({"lent": GUNS, "weapon": "a"}, "Pistol"),
        ({"lent": GUNS, "weapon": "none"}, ""),
        ({"weapon": "2.a"}, "Turret"),
    ],
)
def test_a_ship_lends_its_weapons(given, used):
    rules = rules_of("fate-condensed")
    ada, kestrel = (
        sheet | {"weapons": [{"id": "a", "name": name, "rating": rating}]}
        for sheet, name, rating in [(HERO, "Pistol", 2), (SHIP, "Turret", 1)]
    )
    table = table_of(rules, dials={"weapons": True}, ada=ada, kestrel=kestrel)
    assert inputs_of(rules, table, "ada", "attack")["weapon"].choices["2.a"] == "Kestrel: Turret 1"
    assert "weapon" not in inputs_of(rules, table, "foe", "attack")
    assert Exchange(rules, table, "ada", "attack", 0, target=3, **given).move.arms.weapon.name == used


@pytest.mark.parametrize("system", FATE[::2])
def test_an_added_rating_helps_and_has_stunts(system):
    rules = rules_of(system)
    stunt = {"id": "a", "name": "Mind spike", "skill": "psi"}
    table = table_of(rules, ada=HERO | {"stunts": [stunt]}, kestrel={"psi": 1})
    assert "Psionics +1" in Exchange(rules, table, "kestrel", "help", 0, skill="psi", ally=1).told()
    assert "stunt-a" in roll(system, table, "psi").options
    skill = table["ada"].sheet.fields["stunts"].input_at(["a", "skill"])
    assert (skill.clean("Psionics"), skill.choices["sorcery"]) == ("psi", "Sorcery")


def test_a_rating_can_be_rolled_as_one_of_werewolfs_attributes():
    more = '[[sections]]\nkey = "x"\n[[sections.fields]]\nkind = "ratings"\nkey = "aura"'
    rules = rules_of("werewolf", more + '\nrolled_as = "attributes"\ntraits = [{ key = "glow" }]')
    table = table_of(rules, ada=HERO | {"aura": {"glow": 4}})
    assert table["ada"].sheet.fields["aura"].move_input == "attribute"
    made = Exchange(rules, table, "ada", "test", 7, attribute="glow", trait="sorcery")
    assert len(made.move.attempt.faces) == 6


OWN = """
format = 1
name = "Own"
sheets = [{ key = "person" }, { key = "ship", shared = true }]
[[sections]]
key = "stats"
fields = [
    { kind = "ratings", key = "systems", traits = [{ key = "guns" }, { key = "engines" }] },
    { kind = "die", key = "grit" },
]
[[rolls]]
key = "try"
"""
PICK = 'inputs = [{ kind = "pick", key = "stat", among = ["%s"] }]\n'


@pytest.mark.parametrize(
    ("roll", "total"),
    [
        (PICK % "systems" + 'dice = [{ key = "d" }]\ntotal = "sum(d) + stat"', 4 + 3),
        (PICK % "systems" + 'dice = [{ key = "d", count = "stat" }]\ntotal = "sum(d)"', 4 * 3),
        ('dice = [{ key = "d" }]\ntotal = "guns - sum(d)"', 3 - 4),
        (PICK % "grit" + 'dice = [{ key = "d", sides = "stat" }]\ntotal = "sum(d)"', None),
        ('dice = [{ key = "d" }]\ntotal = "sum(d)"', None),
        (
            'dice = [{ key = "d" }]\ntotal = "guns"\neffects = [{ do = "set", field = "guns", to = "guns" }]',
            None,
        ),
    ],
)
def test_in_a_game_of_ones_own_a_loan_does_what_the_trait_does(roll, total):
    rules = rules_from(OWN + roll, "custom")
    table = table_of(rules, ada={"systems": {"guns": 1}})
    if total is None:
        assert "lent" not in inputs_of(rules, table, "ada", "try")
        return
    made = Exchange(rules, table, "ada", "try", 4, lent=GUNS)
    assert made.move.report(table).facts["total"] == total
    assert "Guns 1 · Kestrel: Guns +2" in made.told()
    stronger = table_of(rules, ada={"systems": {"guns": 3}})
    assert odds_of(rules, table, "ada", "try", lent=GUNS) == odds_of(rules, stronger, "ada", "try")


def test_a_player_borrows_through_the_api_once_the_ship_is_theirs(db, dice):
    game = overlaid("fate-condensed").with_dice(dice)
    ship, lent = game.captain, f"{game.captain.id}.guns"
    ship.write(**SHIP)
    game.iara.write(arts={"sorcery": 1})
    assert game.refusal(game.iara.move, "test", skill="sorcery", lent=lent) == (400, "unknown_field")
    ship.change(shared_with=[game.cast.owner.member.pk])
    assert game.iara.moves()["test"]["lent"]["choices"][lent] == f"{ship.character.name}: Guns +2"
    assert game.refusal(game.iara.move, "test", skill="sorcery", lent=f"{ship.id}.hull")[0] == 400
    assert game.iara.move("test", 0, skill="Sorcery", lent=lent).totals == [3]
