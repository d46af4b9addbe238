"""What a sheet takes, and its signature under a post."""

import json

import pytest

from journal.actions import say
from tests.play.game import call


@pytest.mark.parametrize(
    "sheet",
    [
        {"attributes": {"wits": 6}},
        {"attributes": {"wits": 0}},
        {"abilities": {"law": -1}},
        {"rage": 5},
        {"health": "A"},
        {"form": "bat"},
    ],
)
def test_a_value_out_of_range_is_refused(game, garra, sheet):
    assert game.refusal(garra.write, **sheet)[0] == 400


def test_a_post_keeps_its_signature_and_an_npcs_is_secret(game, garra, enemy):
    garra.write(health="GC", rage=3)
    say(game.cast.owner.member, "I howl.", garra.id)
    say(game.cast.gm.member, "So do I.", enemy.id)
    garra.write(health="", rage=4)
    hers, his = (event["data"] for event in game.cast.other.feed() if event["kind"] == "chat.said")
    lines = hers["signature"].splitlines()
    assert lines[3:6] == ["Furia", "[X] " * 4 + "[ ] " * 5 + "[ ]", "(X) " * 3 + "( ) " * 6 + "( )"]
    assert lines[9:14] == [
        "",
        "Niveis de Vitalidade",
        "(G) - Escoriado",
        "(C) - Machucado (-1)",
        "( ) - Ferido (-1)",
    ]
    assert "signature" not in his
    assert "Furia" not in json.dumps(call(garra.player, "get", enemy.path))
