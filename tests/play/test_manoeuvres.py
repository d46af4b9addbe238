import pytest


@pytest.fixture
def aim(iara, captain, fight):
    return iara.move("create", text="In my sights", target=captain.id, skill="stealth")


def discover(hero, **where):
    return hero.move("discover", skill="art", **where).rule("free")


def test_a_free_action_places_an_aspect_with_a_free_use_and_takes_the_turn(game, captain, fight, aim):
    aim.rule("free").rule("place", lasts="round", left=2)
    placed = game.aspects(game.cast.owner)["In my sights"]
    assert (placed["character"]["id"], placed["lasts"], placed["left"]) == (captain.id, "round", 2)
    assert (aim["rolls"], game.free_uses("In my sights"), fight.turn) == ([], ["Iara Valente"], captain.id)


def test_a_failed_test_places_nothing_and_still_takes_the_turn(game, iara, captain, fight, aim):
    aim.rule("test", difficulty=4).say(iara, "roll", 0).say(iara, "stand")
    assert (aim["verdict"], game.aspects(), fight.turn) == ("failure", {}, captain.id)


def test_what_the_gm_rules_impossible_costs_no_turn(iara, fight, aim):
    assert (aim.rule("deny")["verdict"], fight.turn) == ("vetoed", iara.id)


def test_each_side_of_an_opposed_manoeuvre_may_answer_the_others_spending(game, iara, captain, aim):
    aim.rule("oppose", opponent=captain.id).say(iara, "roll", 0).say(captain, "roll", 1, skill="athletics")
    aim.say(iara, "stand").say(captain, "point").say(captain, "stand")
    assert (aim["stage"], aim["verdict"]) == ("press", "tie")
    aim.say(iara, "point").say(iara, "stand").say(captain, "stand").rule("place")
    assert (aim["verdict"], list(game.aspects())) == ("success", ["In my sights"])


def test_a_tied_manoeuvre_changes_nothing(game, iara, captain, aim):
    aim.rule("oppose", opponent=captain.id).say(iara, "roll", 0).say(captain, "roll", 3, skill="art")
    assert (aim.say(iara, "stand")["verdict"], aim["waiting"], game.aspects()) == ("tie", False, {})


def test_a_late_veto_takes_the_aspect_and_the_turn_back(game, iara, fight, aim):
    aim.rule("test", difficulty=4).say(iara, "roll", 0).say(iara, "point").say(iara, "stand").rule("place")
    aim.rule("veto", spend="0.0")
    assert (aim["verdict"], game.aspects(), iara.points, fight.turn) == ("failure", {}, 10, iara.id)


def test_discovery_reveals_a_hidden_aspect_with_a_free_use(game, iara, scene):
    keg = game.place("Powder keg", scene=scene, hidden=True)["ref"]
    search = discover(iara)
    assert "Powder keg" not in str([search.seen_by(iara), game.aspects(iara.player), iara.player.feed()])
    search.rule("reveal", aspect=keg)
    assert (list(game.aspects(iara.player)), game.free_uses("Powder keg")) == (
        ["Powder keg"],
        ["Iara Valente"],
    )


def test_what_an_unseen_npc_discovers_stays_hidden(game, iara):
    keg = game.place("Powder keg", hidden=True)["ref"]
    discover(game.unseen).rule("reveal", aspect=keg)
    assert len(game.free_uses("Powder keg")) == 1
    assert "Powder keg" not in str([game.aspects(iara.player), iara.player.feed()])


def test_discovery_shows_one_aspect_of_an_npcs_sheet_and_no_other(game, iara, captain):
    coward = captain.aspect("Coward")
    captain.aspect("In debt")
    discover(iara, target=captain.id).rule("reveal", aspect=coward)
    choices = list(iara.moves()["detail"]["aspect"]["choices"].values())
    assert ("Coward · free" in choices, "In debt" in choices) == (True, False)


def test_the_gm_can_invent_what_is_found_or_say_there_is_nothing(game, iara):
    assert (discover(iara).rule("nothing")["verdict"], game.aspects()) == ("success", {})
    discover(iara).rule("invent", text="A loose plank")
    assert game.free_uses("A loose plank") == ["Iara Valente"]


def test_a_discovered_aspect_does_not_hide_its_later_wording(iara, captain):
    iara.write(concept="Smuggler")
    discover(captain, target=iara.id).rule("reveal", aspect=iara.ref("concept"))
    iara.write(concept="Harbour master")
    assert "Harbour master" in iara.moves()["detail"]["aspect"]["choices"].values()


def test_a_consequence_is_plain_to_see_and_not_there_to_be_discovered(game, iara, captain):
    iara.write(consequences={"mild": {"text": "Dizzy"}})
    assert "reveal" not in discover(captain, target=iara.id).options(game.cast.gm)


def test_a_manoeuvre_removes_a_placed_aspect(game, iara, scene):
    assert "remove" not in iara.moves()
    fire = game.place("On fire", scene=scene)["ref"]
    douse = iara.move("remove", aspect=fire, skill="brawl").rule("test", difficulty=3)
    douse.say(iara, "roll", 0).say(iara, "stand").rule("remove")
    assert game.aspects() == {}


def test_a_veto_returns_a_free_use_to_the_aspect_that_the_outcome_had_removed(game, iara, scene):
    fire = game.place("On fire", scene=scene, free_for=iara.id)["ref"]
    douse = iara.move("remove", aspect=fire, skill="brawl").rule("test", difficulty=3)
    douse.say(iara, "roll", 0).say(iara, "invoke", aspect=fire).say(iara, "stand").rule("remove")
    douse.rule("veto", spend="0.0")
    assert game.free_uses("On fire") == [iara.character.name]


@pytest.mark.parametrize("lasts", ["conflict", ""])
def test_only_rounds_and_scenes_are_counted(game, iara, lasts):
    smoke = iara.move("create", text="Smoke", skill="art").rule("free")
    assert game.refusal(smoke.rule, "place", lasts=lasts, left=3) == (400, "unused")
