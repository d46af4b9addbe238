"""What every system owes the rest of Destino. A new one is tested here as soon as it is registered."""

import json
import os
import random
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.html import escape

from characters.models import Character
from rules.definitions.game import BLANK
from rules.dice import parse
from rules.sheets import Pool, Reserve
from rules.systems import GAMES, SYSTEMS
from tests.cast import HIDDEN_NAME, Person, page_of
from tests.play.game import Game, Refusal, Talk, call
from tests.snapshots import remembered
from tests.sums import check_sums
from tests.systems.casts import gather_for
from tests.systems.toy import Toy

# A link on every page of a campaign.
CHARACTERS = {"en": "Characters", "pt-br": "Personagens", "ru": "Персонажи"}

# The blank game has nothing to play yet.
every_system = pytest.mark.parametrize("key", [*(key for key in GAMES if key != BLANK), Toy.key])


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setitem(SYSTEMS, Toy.key, Toy())


@remembered
def opening(key):
    game = Game(gather_for(key), dice=None)
    game.start_conflict(game.open_scene("The crossroads", game.captain, game.unseen))
    return game


@pytest.fixture
def game(db, key):
    return opening(key)


def filled_in(inputs):
    """The first of each required choice, and a word for each required text."""
    return {
        key: next(iter(each.get("choices") or ["A word"])) for key, each in inputs.items() if each["required"]
    }


@every_system
def test_its_declarations_hold_together(key):
    system = GAMES[key]
    options = system.options({})
    for declared in system.moves, system.rules, system.option_inputs(options):
        assert len({each.key for each in declared}) == len(declared)
    assert system.conflict_inputs(options)[0].key == "kind"
    assert str(parse(system.dice(options))) == system.dice(options)
    assert not system.aspect_rules or system.aspect_rules.move in ("", *(move.key for move in system.moves))


@every_system
def test_a_blank_sheet_says_what_it_lacks(key):
    system = GAMES[key]
    sheet = system.sheet({}, system.options({}))
    assert {finding.field for finding in system.review(sheet)} <= set(sheet.fields)
    assert system.review(sheet)


@every_system
@pytest.mark.parametrize("npc", [True, False])
def test_its_pools_follow_a_maximum_that_moves(key, npc):
    fields = GAMES[key].sheet({}, GAMES[key].options({}), npc=npc).fields.values()
    assert all(
        isinstance(each, Reserve) for each in fields if isinstance(each, Pool) and each.maximum is not None
    )


@every_system
def test_a_campaign_of_it_can_be_created(db, key):
    gm = Person("gm")
    assert str(GAMES[key].name) in gm.pages.get("/campaigns/new/").text
    assert call(gm, "post", "campaigns/", {"name": "New", "system": key})["system"] == key


def labels_of(character, language):
    with translation.override(language):
        fields = Character.objects.get(pk=character.pk).sheet.fields.values()
        return {escape(str(each.label)) for each in fields}


@every_system
def test_its_pages_open_in_every_language_and_keep_secrets(game):
    cast, shown = game.cast, {}
    assert list(CHARACTERS) == [code for code, _name in settings.LANGUAGES]
    for language, word in CHARACTERS.items():
        for path in cast.table, cast.table + "characters/", page_of(cast.pc), page_of(cast.npc):
            page = cast.owner.pages.get(path, headers={"Accept-Language": language})
            assert (page.status_code, page["Content-Language"]) == (200, language)
            assert f'<html lang="{language}"' in page.text
            assert [each for each in CHARACTERS.values() if f">{each}</a>" in page.text] == [word]
            assert HIDDEN_NAME not in page.text
            shown[language, path] = set(re.findall(r">\s*([^<>]+?)\s*<", page.text))
    english = labels_of(cast.pc, "en")
    for language in CHARACTERS:
        labels, sheet = labels_of(cast.pc, language), shown[language, page_of(cast.pc)]
        assert labels & sheet
        assert (english - labels) & sheet == set(), language
    for path in cast.table, cast.table + "settings/", page_of(cast.hidden_npc):
        assert cast.gm.pages.get(path).status_code == 200


@every_system
def test_its_rolls_are_made_and_undone_exactly(game, key):
    rolling = [move.key for move in GAMES[key].moves if move.rolls]
    offered = {name: inputs for name, inputs in game.iara.moves().items() if name in rolling}
    assert offered
    for name, inputs in offered.items():
        before = game.state()
        talk = game.iara.move(name, **filled_in(inputs))
        assert talk["rolls"]
        assert game.cast.owner.pages.get(game.cast.table).status_code == 200
        talk.undo()
        assert game.state() == before
    assert HIDDEN_NAME not in json.dumps(game.cast.owner.feed())


def any_of(inputs, chance):
    return {
        each["key"]: chance.choice(list(each.get("choices") or ["2"]))
        for each in inputs
        if each["required"] or (each["kind"] == "choice" and chance.random() < 0.5)
    }


def take_a_step(game, chance):
    gm = game.cast.gm
    hero = chance.choice([game.iara, game.iara, game.iara.run_by(gm), game.captain, game.unseen])
    exchanges = call(gm, "get", game.path + "exchanges/")["results"]
    asked = [(each, prompt) for each in exchanges for prompt in each["prompts"]]
    waiting = [(each, prompt) for each, prompt in asked if prompt["required"]]
    if asked and chance.random() < (0.8 if waiting else 0.2):
        exchange, prompt = chance.choice(waiting or asked)
        option = chance.choice(prompt["options"])
        given = any_of(option["inputs"], chance)
        Talk(game, exchange).send(gm, exchange["step"], prompt["key"], option["key"], **given)
    elif chance.random() < 0.1:
        game.undo()
    elif moves := hero.moves():
        name = chance.choice(list(moves))
        hero.move(name, **any_of(moves[name].values(), chance))


@every_system
def test_whatever_it_offers_is_done_or_refused_and_keeps_secrets(game, monkeypatch):
    chance, first = random.Random(1), game.cast.last_event
    monkeypatch.setattr("scenes.dice.source", SimpleNamespace(roll=chance.choice))
    for _step in range(int(os.environ.get("CONTRACT_STEPS", "20"))):
        with suppress(Refusal):
            take_a_step(game, chance)
        for person in (game.cast.gm, game.cast.owner):
            check_sums(game.cast.campaign, person.member, last=1)
    assert game.cast.last_event > first + 10
    assert game.cast.gm.pages.get(game.cast.table).status_code == 200
    told = json.dumps(game.cast.owner.feed()) + game.cast.owner.pages.get(game.cast.table).text
    assert HIDDEN_NAME not in told


@every_system
def test_an_unknown_field_or_move_is_refused(game):
    assert game.refusal(game.iara.write, no_such_field=1)[0] == 400
    assert game.refusal(game.iara.move, "no-such-move")[0] == 404


@every_system
def test_junk_in_any_input_of_a_move_is_refused(game):
    hero = game.iara.run_by(game.cast.gm)
    for name, inputs in hero.moves().items():
        assert game.cast.gm.pages.get(page_of(game.cast.pc, f"moves/{name}/")).status_code == 200
        for key in inputs:
            with pytest.raises(Refusal, match=r"^400"):
                hero.move(name, **filled_in(inputs) | {key: [{"a": 10**30}]})


def test_the_toy_plays_through_the_api_and_the_pages(db, dice):
    game = Game(gather_for("toy"), dice)
    dice(2, 1)
    assert game.iara.move("dare", stake=3)["verdict"] == "failure"
    assert game.cast.owner.click(page_of(game.cast.pc, "moves/dare/"), {"stake": "2"}).status_code < 300
    assert game.iara["nerve"] == 0
    assert game.cast.gm.pages.get(game.cast.table).text.count("John dares") >= 2
