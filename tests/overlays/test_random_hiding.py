"""Whatever an overlay may hide, the game goes on without it."""

import os
import random
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from campaigns import actions as campaigns
from characters.models import Character
from rules.overlays.bases import base_of
from rules.systems import SYSTEMS
from tests.cast import page_of
from tests.overlays.additions import text_for
from tests.play.game import Game, Refusal, Talk, call
from tests.systems.casts import gather_for
from tests.systems.test_contract import any_of

SEEDS = range(int(os.environ.get("RANDOM_GAMES", "1")))
# The three Fate games share their code, so a short run plays one.
GAMES = [key for key in SYSTEMS if len(SEEDS) > 1 or key not in ("fate-core", "fate-accelerated")]

_FATE = {"high_concept": "Sailor", "trouble": "Proud", "stunts": [{"name": "Keen"}], "skills": {"lore": 1}}
FILLED = {
    **{key: _FATE for key in SYSTEMS if key.startswith("fate-")},
    "fatebr": {"concept": "Sailor", "extras": [{"name": "Keen"}], "skills": {"lore": 1}},
    "werewolf": {"abilities": {"brawl": 2}, "permanent": {"willpower": 3, "rage": 3, "gnosis": 3}},
}


def hideable(system):
    base = base_of(SYSTEMS[system])
    return [key for key in base.keys("field") if base.can_hide("field", key)]


def hiding(keys):
    return "".join(f'[[built_in]]\nkey = "{key}"\nhidden = true\n' for key in keys)


@contextmanager
def done_or_refused():
    """A 404 here is the rules asking for a field that is gone."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status not in (400, 409):
            raise


def play_out(game, talk, chance):
    gm = game.cast.gm
    for _step in range(8):
        told = talk.seen_by(gm)
        if not (prompts := [each for each in told["prompts"] if each["required"]]):
            return
        option = chance.choice(prompts[0]["options"])
        with done_or_refused():
            talk.send(gm, told["step"], prompts[0]["key"], option["key"], **any_of(option["inputs"], chance))


def make_the_gms_moves(game, chance):
    """A milestone is among them, after which there is more to offer."""
    for move in game.gm("get", game.path + "moves/")["results"]:
        with done_or_refused():
            given = any_of(move["inputs"], chance)
            play_out(
                game, Talk(game, game.gm("post", f"{game.path}moves/{move['key']}/", inputs=given)), chance
            )


def make_every_move(game, hero, chance):
    for key, inputs in hero.moves().items():
        with done_or_refused():
            play_out(game, hero.move(key, **any_of(inputs.values(), chance)), chance)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_random_play_needs_no_field_that_can_be_hidden(db, monkeypatch, system, seed):
    """The first game hides them all, and the others some. Every third has all of its switches on."""
    chance, game = random.Random(seed), Game(gather_for(system), dice=None)
    monkeypatch.setattr("scenes.dice.source", SimpleNamespace(roll=chance.choice))
    gm, hidden = game.cast.gm, [key for key in hideable(system) if not seed or chance.random() < 0.4]
    if seed % 3 == 2:
        switches = SYSTEMS[system].option_inputs(game.cast.campaign.options)
        game.set_options(**{each.key: True for each in switches if each.kind == "flag"})
    game.iara.write(**FILLED.get(system, {}))
    campaigns.save_game(gm.member, text_for(system, hiding(hidden)))
    for character in game.cast.pc, game.cast.npc:
        character.refresh_from_db()
    heroes = [game.iara.run_by(gm), *([game.captain] if seed else [])]
    game.start_session()
    scene = game.open_scene("The crossroads", game.captain)
    make_the_gms_moves(game, chance)
    if seed % 2:
        for hero in heroes:
            make_every_move(game, hero, chance)
    fight = game.start_conflict(scene)
    for hero in heroes:
        make_every_move(game, hero, chance)
    for path in game.cast.table, page_of(game.cast.pc), page_of(game.cast.pc, "print/"):
        assert gm.pages.get(path).status_code == 200
    for ending in fight.end_round, fight.end, lambda: game.end_scene(scene):
        with done_or_refused():
            ending()
    for character in game.cast.pc, game.cast.npc:
        stored = Character.objects.get(pk=character.pk).values
        assert [stored.get(key) for key in hidden] == [character.values.get(key) for key in hidden]
        assert call(gm, "get", f"characters/{character.pk}/")["sheet"].keys().isdisjoint(hidden)
