from tests.play.game import call


def test_skills_are_swapped_or_replaced_between_sessions(game, iara):
    iara.move("swap", skill="pilot", other="brawl")
    iara.move("swap", skill="stealth", other="lore")
    assert iara["skills"] == {"pilot": 3, "brawl": 4, "lore": 3}
    game.start_session()
    assert game.refusal(iara.move, "swap", skill="pilot", other="brawl") == (409, "in_session")


def test_the_gm_alone_awards_skills_and_the_pyramid_does_not_stand_in_the_way(game, iara):
    assert game.refusal(iara.move, "award", skill="lore")[0] == 403
    for skill in ("lore", "pilot"):
        iara.run_by(game.cast.gm).move("award", skill=skill)
    assert iara["skills"] == {"pilot": 5, "brawl": 3, "stealth": 3, "lore": 1}


def test_no_award_goes_past_the_top_of_the_ladder(game, captain):
    captain.write(skills={"melee": 8})
    assert game.refusal(captain.move, "award", skill="melee") == (409, "at_the_top")


def test_an_aspect_is_rewritten_once_the_gm_agrees(iara):
    iara.write(concept="Smuggler")
    green = iara.aspect("Green")
    iara.move("rewrite", aspect=iara.ref("concept"), text="Queen").rule("deny")
    proposal = iara.move("rewrite", aspect=green, text="Seasoned")
    assert [row["text"] for row in iara["aspects"]] == ["Green"]
    proposal.rule("allow")
    assert (iara["concept"], [row["text"] for row in iara["aspects"]]) == ("Smuggler", ["Seasoned"])


def test_a_rewrite_does_not_bring_back_an_aspect_that_has_gone(game, iara):
    proposal = iara.move("rewrite", aspect=iara.aspect("Green"), text="Seasoned")
    iara.write(aspects=[])
    assert list(proposal.options(game.cast.gm)) == ["deny"]


def test_extras_are_swapped_or_awarded(game, iara):
    iara.move("new-extra", name="Allies", replaces=iara.extra("Last shot")).rule("allow")
    iara.run_by(game.cast.gm).move("new-extra", name="Takes a beating", uses=1, consequence=True)
    assert [row["name"] for row in iara["extras"]] == ["Allies", "Takes a beating"]
    assert len(iara["consequences"]) == 4


def test_one_extra_is_not_traded_for_two(game, iara):
    shot = iara.extra("Last shot")
    first, second = (iara.move("new-extra", name=name, replaces=shot) for name in ("Allies", "A horse"))
    first.rule("allow")
    assert list(second.options(game.cast.gm)) == ["deny"]


def test_a_sheet_shows_its_history(game, iara):
    start = game.cast.last_event
    iara.run_by(game.cast.gm).move("award", skill="lore")
    history = call(iara.player, "get", f"{iara.path}history/?after={start}")["results"]
    assert history[0]["data"]["changes"] == [{"label": "Lore", "was": "", "now": "Average +1"}]
    assert history[1]["data"]["lines"] == ["Lore: Mediocre 0 → Average +1"]


def test_the_gm_is_shown_all_that_a_proposed_extra_would_give(iara):
    asked = iara.move("new-extra", name="Tough", effect="Shrugs", bonus=3, uses=2, consequence=True)
    assert asked["lines"] == [
        "Tough · Shrugs · Bonus to the roll +3 · Uses a session: 2 · Grants one more consequence"
    ]
