"""After any actions, a live page equals a fresh one, and no player's browser has been sent a secret."""

import os
import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from rules.refusals import Refusal as Refused
from scenes import actions as scenes
from tests.browser.pages import overhear
from tests.cast import HIDDEN_NAME
from tests.play.game import Game, Refusal
from tests.server.hosts import wait_until
from tests.systems.test_contract import take_a_step
from tests.table.shown import SECRET

SEEDS = range(int(os.environ.get("LIVE_SEEDS", "1")))
ROUNDS, STEPS = 8, 4

# Both as lists of tags and texts, less what only the browser knows.
LIVE_AND_FRESH = """async () => {
  const local = ["open", "style", "data-draft-key"];
  const flat = (node) => node.nodeType === Node.TEXT_NODE ? [node.data.trim()].filter(Boolean)
    : node.nodeType !== Node.ELEMENT_NODE || node.id === "toasts" ? []
    : [
      `<${node.tagName} ` + [...node.attributes].filter(({ name }) => !local.includes(name))
        .map(({ name, value }) => `${name}=${value}`).filter((each) => each !== "class=").sort().join(" "),
      ...[...node.childNodes].flatMap(flat),
    ];
  const fresh = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  return [document, fresh].map((each) => flat(each.getElementById("main")));
}"""


def small_actions(cast, chance):
    """With secrets of every kind."""
    gm, owner, anyone = (
        cast.gm.member,
        cast.owner.member,
        chance.choice([cast.pc, cast.npc, cast.hidden_npc]).pk,
    )
    by, marked, words = chance.choice([1, -1]), chance.random() < 0.7, f"Words {chance.randrange(1000)}"
    return [
        lambda: characters.adjust_pool(owner, cast.pc.pk, "fate_points", by),
        lambda: characters.adjust_pool(gm, anyone, "fate_points", by),
        lambda: characters.mark_box(gm, anyone, "physical_stress", chance.randint(1, 3), marked),
        lambda: characters.edit_sheet(gm, anyone, {"description": words}),
        lambda: characters.edit_sheet(gm, anyone, {"gm_notes": f"{SECRET} {words}"}),
        lambda: characters.set_hidden(gm, cast.npc.pk, not marked),
        lambda: journal.say(owner, words, cast.pc.pk),
        lambda: journal.say(gm, SECRET, hidden=True),
        lambda: journal.create_page(gm, SECRET, text=SECRET, audience="gms"),
        lambda: scenes.roll(owner, "2d6"),
        lambda: scenes.roll(gm, "1d6", hidden=True, note=SECRET),
        lambda: scenes.create_scene(gm, {"name": SECRET}),
        lambda: counters.create_counter(gm, {"preset": "chase", "name": SECRET, "visibility": "hidden"}),
    ]


def check_against_a_fresh_load(page):
    both = []

    def agree():
        both[:] = page.evaluate(LIVE_AND_FRESH)
        return both[0] == both[1]

    with suppress(AssertionError):
        wait_until(agree, patience=15)
    assert both[0] == both[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_live_pages_equal_fresh_ones_and_keep_secrets(cast, visit, monkeypatch, seed):
    chance, game = random.Random(seed), Game(cast, dice=None)
    monkeypatch.setattr("scenes.dice.source", SimpleNamespace(roll=chance.choice))
    game.start_conflict(game.open_scene("The crossroads", game.captain, game.unseen))
    gm, *players = (visit(person, cast.table) for person in (cast.gm, cast.owner, cast.spectator))
    heard = [overhear(page) for page in players]
    for _ in range(ROUNDS):
        for _ in range(STEPS):
            with suppress(Refusal, Refused):
                take_a_step(game, chance) if chance.random() < 0.4 else chance.choice(
                    small_actions(cast, chance)
                )()
        for page in gm, *players:
            check_against_a_fresh_load(page)
    assert SECRET in gm.content()
    for everything in (each() for each in heard):
        assert "hx-swap-oob" in everything
        assert [secret for secret in (SECRET, HIDDEN_NAME) if secret in everything] == []
