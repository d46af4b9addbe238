import pytest
from django.urls import reverse

from rules.systems.fate.skill_roles import USUAL
from tests.overlays.additions import overlaid


def roles(game):
    return game.gm("get", game.path)["options"]["skill_roles"]


def test_a_changed_table_gives_the_buttons(game, john, foe):
    game.set_options(
        skill_list=["Hexes", "Wards", "Fight"],
        skill_roles={"hexes": {"attacks": ["mental"]}, "Wards": {"defends": ["mental"]}},
    )
    john.write(skills={"Fight": 3, "Hexes": 1})
    foe.write(skills={"Fight": 3, "Wards": 1})
    talk = john.move("attack", 2, skill="Hexes", target=foe.id)
    assert [each["inputs"] for each in talk.options(foe)["roll"]["shortcuts"]] == [{"skill": "Wards"}]
    assert talk.say(foe, "roll", 0)["lines"] == ["Mental stress 2"]
    game.start_conflict(game.open_scene("The yard", foe), kind="mental")
    assert john.moves()["attack"]["skill"]["default"] == "Hexes"


def test_under_a_changed_table_a_rated_attack_comes_before_one_that_only_fits(game, john):
    john.write(skills={"fight": 0, "shoot": 0, "provoke": 1, "lore": 3})
    assert john.moves()["attack"]["skill"]["default"] == "fight"
    game.set_options(skill_roles=USUAL | {"lore": {"attacks": ["mental"]}})
    assert john.moves()["attack"]["skill"]["default"] == "lore"
    john.write(skills={"shoot": 1})
    assert john.moves()["attack"]["skill"]["default"] == "shoot"


@pytest.mark.parametrize("move", ["attack", "test"])
def test_the_odds_of_someone_unseen_are_against_the_defence_that_is_offered(game, john, scene, move):
    game.gm("put", f"scenes/{scene}/cast/{game.unseen.id}/")
    john.write(skills={"fight": 4, "athletics": 1})
    inputs = {"skill": "fight", "target" if move == "attack" else "opponent": john.id}
    odds = game.unseen.odds(move, **inputs)
    assert game.unseen.move(move, 0, **inputs).options(john)["roll"]["shortcuts"][0]["inputs"] == {
        "skill": "athletics"
    }
    john.write(skills={"fight": 0})
    game.unseen.change(hidden=False)
    assert game.unseen.odds(move, **inputs) == odds


@pytest.mark.parametrize(
    "table", [[], {"": {}}, {"lore": []}, {"lore": {"heals": []}}, {"lore": {"attacks": [["mental"]]}}]
)
def test_a_table_that_makes_no_sense(game, table):
    assert game.refusal(game.set_options, skill_roles=table)[0] == 400


def test_a_box_is_ticked_on_the_settings_page_and_undone(db):
    game = overlaid("fate-condensed")
    page, pk = game.cast.gm.pages, game.cast.campaign.pk
    assert "Guns · Attacks: Ranged" in page.get(reverse("settings", args=[pk])).text
    box = {"path": ["skill_roles", "guns", "attacks", "ranged"], "value": "on"}
    assert game.cast.owner.pages.post(reverse("change-campaign", args=[pk]), box).status_code == 403
    page.post(reverse("change-campaign", args=[pk]), box)
    assert roles(game) == {**USUAL, "guns": {"attacks": ["ranged"], "defends": []}}
    game.undo()
    assert roles(game) == USUAL


def test_a_ship_attacks_with_an_added_rating_and_its_own_weapon(db, dice):
    game = overlaid("fate-condensed").with_dice(dice)
    game.set_options(weapons=True, skill_roles={"Guns": {"attacks": ["ranged"]}})
    ship = game.captain
    ship.write(sheet_type="ship")
    ship.write(systems={"engines": 3, "guns": 1}, weapons=[{"name": "Cannon", "rating": 3, "kind": "ranged"}])
    assert ship.moves()["attack"]["skill"]["default"] == "guns"
    talk = ship.move("attack", 0, target=game.iara.id).say(game.iara, "roll", 0)
    assert talk["lines"][0] == "Physical stress: 1 shift + Weapon 3 = 4"
