import pytest


@pytest.fixture
def forgetful(iara):
    return iara.aspect("Oops! I forgot!")


@pytest.mark.parametrize(("answer", "points"), [("accept", 7), ("refuse", 3)])
def test_a_compel_pays_or_costs_what_was_offered(game, iara, forgetful, answer, points):
    iara.write(fate_points=5)
    assert not game.compel(forgetful, amount=2).say(iara, answer)["waiting"]
    assert iara.points == points


@pytest.mark.parametrize(("points", "options"), [(0, ["accept"]), (1, ["accept"]), (2, ["accept", "refuse"])])
def test_with_too_few_points_one_cannot_refuse(game, iara, forgetful, points, options):
    iara.write(fate_points=points)
    assert list(game.compel(forgetful, amount=2).options(iara)) == options


def test_the_gm_can_raise_an_offer_withdraw_it_or_answer_for_an_absent_player(game, iara, forgetful):
    assert (game.compel(forgetful).rule("withdraw")["verdict"], iara.points) == ("withdrawn", 10)
    game.compel(forgetful).rule("amend", amount=3).rule("accept")
    assert iara.points == 13


@pytest.mark.parametrize(("answer", "points"), [("accept", (8, 12)), ("refuse", (12, 8))])
def test_a_players_compel_moves_points_between_the_two(iara, bento, forgetful, answer, points):
    bento.move("compel", aspect=forgetful, amount=2).say(iara, answer)
    assert (bento.points, iara.points) == points


def test_the_log_says_where_each_point_went(game, iara, bento, forgetful):
    start = game.cast.last_event
    bento.move("compel", aspect=forgetful, amount=2).say(iara, "accept")
    ledger = [each["data"] for each in game.cast.spectator.feed(start) if each["kind"] == "pool.adjusted"]
    assert [(each["character"]["id"], each["by"], each["other"]["id"], each["about"]) for each in ledger] == [
        (bento.id, -2, iara.id, "Oops! I forgot!"),
        (iara.id, 2, bento.id, "Oops! I forgot!"),
    ]


def test_a_player_cannot_offer_more_than_they_have(game, bento, forgetful):
    assert game.refusal(bento.move, "compel", aspect=forgetful, amount=11) == (409, "pool_too_low")


def test_weight_can_be_compelled_and_a_veto_costs_nothing(iara, captain):
    weight = captain.ref("implicit_aspects", "weight")
    iara.move("compel", aspect=weight).rule("veto")
    assert (iara.points, captain.points) == (10, 10)
    iara.move("compel", aspect=weight).say(captain, "accept")
    assert (iara.points, captain.points) == (9, 11)


def test_keeping_ones_ammunition_pays_the_opponent_one_whatever_was_offered(game, iara, captain):
    ammunition = captain.ref("implicit_aspects", "ammunition")
    assert game.refusal(iara.move, "compel", aspect=ammunition)[0] == 400
    captain.write(arms={"weapon": {"name": "Musket", "bonus": 2, "ranged": True}})
    iara.move("compel", aspect=ammunition, amount=3).say(captain, "refuse")
    assert (iara.points, captain.points) == (11, 9)


@pytest.mark.parametrize(("answer", "points"), [("accept", (10, 11)), ("refuse", (11, 9))])
def test_a_free_compel_is_for_one_point_from_the_bank(game, iara, captain, answer, points):
    smoke = game.place("Smoke", free_for=iara.id)["ref"]
    iara.move("compel", aspect=smoke, target=captain.id).say(captain, answer)
    assert ((iara.points, captain.points), game.free_uses("Smoke")) == (points, [])


def test_a_larger_offer_is_not_cut_down_to_a_free_compel(game, iara, captain):
    offer = {"aspect": game.place("Smoke", free_for=iara.id)["ref"], "target": captain.id, "amount": 3}
    assert game.refusal(iara.move, "compel", **offer) == (409, "free_is_one")
    assert iara.move("compel", **offer, free=False)["amount"] == 3
    assert (iara.points, game.free_uses("Smoke")) == (7, ["Iara Valente"])


def test_an_aspect_on_a_sheet_is_never_promised_to_go_on_a_refusal(game, forgetful):
    assert game.refusal(game.compel, forgetful, shed=True) == (400, "unused")
    assert game.refusal(game.compel(forgetful).rule, "amend", shed=True) == (400, "unknown_field")


def test_a_withdrawn_free_compel_can_be_used_again(game, iara, captain):
    smoke = game.place("Smoke", free_for=iara.id)["ref"]
    iara.move("compel", aspect=smoke, target=captain.id).say(iara, "withdraw")
    assert game.free_uses("Smoke") == ["Iara Valente"]


def test_refusing_removes_the_aspect_only_if_the_gm_agrees(game, iara, bento):
    pinned = game.place("Pinned down", character=iara.id)["ref"]
    offer = bento.move("compel", aspect=pinned)
    assert "shed" not in offer.options(iara)
    offer.say(iara, "refuse")
    assert list(game.aspects()) == ["Pinned down"]
    bento.move("compel", aspect=pinned).rule("amend", shed=True).say(iara, "shed")
    assert (game.aspects(), iara.points) == ({}, 8)


def test_a_scene_aspect_needs_a_victim_and_a_secret_one_cannot_be_offered(game, iara):
    assert game.refusal(game.compel, game.place("Fog")["ref"])[0] == 400
    assert game.refusal(game.compel, game.place("Keg", hidden=True)["ref"], target=iara.id)[0] == 400


def test_a_consequence_can_be_compelled_and_self_compelled(game, iara):
    iara.write(consequences={"moderate": {"text": "Limping"}})
    game.compel(iara.ref("consequences", "moderate")).say(iara, "accept")
    iara.move("self-compel", aspect=iara.ref("consequences", "moderate")).rule("pay")
    assert iara.points == 12


def test_the_gm_approves_haggles_over_or_denies_a_self_compel(iara, forgetful):
    iara.move("self-compel", aspect=forgetful, amount=5).rule("deny")
    assert iara.points == 10
    iara.move("self-compel", aspect=forgetful, amount=5).rule("amend", amount=2).rule("pay")
    assert iara.points == 12


def test_a_lasting_self_compel_pays_when_its_rounds_are_over(game, iara, forgetful, fight):
    trouble = iara.move("self-compel", aspect=forgetful, amount=2, rounds=2).rule("agree")
    for _ in range(2):
        assert (trouble.options(game.cast.gm), iara.points) == ({}, 10)
        fight.end_round()
    assert "pay" in trouble.options(game.cast.gm)
    trouble.rule("pay")
    assert iara.points == 12


def test_a_lasting_self_compel_falls_due_if_the_conflict_ends_first(game, iara, forgetful, fight):
    trouble = iara.move("self-compel", aspect=forgetful, rounds=5).rule("agree")
    fight.end()
    assert "pay" in trouble.options(game.cast.gm)


def test_the_gm_can_set_the_worth_of_a_free_compel_but_not_of_a_players_stake(game, iara, captain):
    smoke = game.place("Smoke", free_for=iara.id)["ref"]
    iara.move("compel", aspect=smoke, target=captain.id).rule("amend", amount=3).say(captain, "accept")
    assert (iara.points, captain.points) == (10, 13)
    paid = iara.move("compel", aspect=smoke, target=captain.id)
    assert game.refusal(paid.rule, "amend", amount=3) == (400, "unknown_field")


def test_a_compel_on_someone_elses_closed_aspect_does_not_name_it_with_the_points(game, iara, bento):
    game.gm("patch", game.path, open_sheets=False)
    game.compel(bento.aspect("Vain"), target=iara.id).say(iara, "accept")
    assert (iara.points, "Vain" in str(game.cast.owner.feed())) == (11, False)
