"""The guide's examples, the example bot, and a generated client, each against the real server."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from destino.api.docs import SCHEMA
from tests.cast import Person
from tests.play.game import Game, Talk
from tests.server.hosts import wait_until
from tests.systems.casts import gather_for

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/api.md").read_text()


def environment(person):
    return os.environ | {"TOKEN": person.token, "no_proxy": "*"}


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_the_guides_examples_answer_as_their_comments_say(live):
    """A comment after a call lists words that its reply holds."""
    script = "\n".join(re.findall("```sh\n(.*?)```", GUIDE, re.DOTALL)).replace(
        "http://127.0.0.1:8000", live.url
    )
    run = subprocess.run(
        ["sh", "-e"], input=script, env=environment(Person("gm")), capture_output=True, text=True, check=True
    )
    calls = re.split("^api ", script, flags=re.MULTILINE)[1:]
    assert len(calls) > 10
    for call, reply in zip(calls, run.stdout.splitlines(), strict=True):
        promised = [
            words for comment in re.findall("^# (.*)", call, re.MULTILINE) for words in comment.split(" … ")
        ]
        assert [words for words in promised if words not in reply] == [], reply
        assert "detail" not in json.loads(reply) or '"code"' in call, reply


def test_the_bot_plays_an_npc_until_it_falls(live, monkeypatch):
    monkeypatch.setattr("scenes.dice.source", SimpleNamespace(roll=lambda faces: 0))
    game = Game(gather_for("fate-core"), dice=lambda *faces: None)
    john, foe, seat = game.iara, game.captain, game.cast.other
    foe.write(skills={"fight": 1}, nameless="1")
    foe.change(owner=seat.member.pk)
    fight = game.start_conflict(game.open_scene("The yard", foe))
    command = [sys.executable, ROOT / "examples/npc_bot.py", live.url, str(foe.id)]

    def asked_of_john():
        def waiting():
            found = john.player.api.get(game.cast.route("exchanges/?waiting=true")).json()["results"]
            return [each for each in found if any(p["required"] and p["yours"] for p in each["prompts"])]

        wait_until(waiting)
        return Talk(game, waiting()[0])

    with subprocess.Popen(command, env=environment(seat)) as bot:
        try:
            john.move("attack", skill="luck", modifier=2, target=foe.id)
            asked_of_john().say(john, "stand")
            asked_of_john().say(john, "roll", skill="luck")
            asked_of_john().say(john, "take")
            assert (foe["stress"], john.stress) == ([True], 1)
            fight.end_round()
            john.move("attack", skill="luck", modifier=2, target=foe.id)
            asked_of_john().say(john, "stand")
            asked_of_john().say(john, "skip")
            assert fight.out == {foe.id: "taken_out"}
            game.gm("delete", f"{game.path}members/{seat.member.pk}/")
            assert bot.wait(20) == 0
        finally:
            bot.kill()


def test_a_generated_client_creates_a_campaign_and_plays_an_exchange(live, dice, tmp_path, monkeypatch):
    as_bytes = dict.fromkeys(["application/zip", "image/webp"], "application/octet-stream")
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": [], "content_type_overrides": as_bytes}))
    generate = [
        sys.executable,
        "-m",
        "openapi_python_client",
        "generate",
        "--fail-on-warning",
        "--meta",
        "none",
    ]
    subprocess.run(
        [*generate, "--path", SCHEMA, "--config", "config.json", "--output-path", "made"],
        cwd=tmp_path,
        check=True,
    )
    monkeypatch.syspath_prepend(tmp_path)
    models = import_module("made.models")
    client = import_module("made").AuthenticatedClient(
        live.url, token=Person("gm").token, httpx_args={"trust_env": False}
    )

    def call(operation, *path, shape, **body):
        module = import_module(f"made.api.{operation.partition('_')[0]}.{operation}")
        return module.sync(*path, client=client, body=getattr(models, shape).from_dict(body))

    table = call("campaigns_create", shape="NewCampaignRequest", name="Low Tide", system="fate-core").id
    ana, foe = (
        call("campaigns_characters_create", table, shape="NewCharacterRequest", name=name).id
        for name in ("Ana", "Foe")
    )
    dice(1, 0, 0, 0, 0, 0, 0, 0)
    exchange = call(
        "characters_moves_create",
        ana,
        "attack",
        shape="NewMoveRequest",
        inputs={"skill": "fight", "target": foe},
    )
    while exchange.waiting:
        prompt = next(each for each in exchange.prompts if each.required)
        choice = {"step": exchange.step, "prompt": prompt.key, "option": prompt.options[0].key}
        exchange = call("exchanges_answer_create", exchange.id, shape="AnswerRequest", **choice)
    assert (exchange.verdict, exchange.lines[-1]) == ("success", "Box 1 marked")
