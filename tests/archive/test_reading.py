"""An import reads many rows at a time, and still says where one is wrong."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions import adjust_pool
from journal.actions import say, write_post
from rules.refusals import Invalid
from scenes import actions
from tests.archive.files import entries, exported, imported, packed, rows, with_rows


@pytest.fixture
def play_turns(cast):
    gm, player, hero = cast.gm.member, cast.owner.member, cast.pc.pk
    scene = actions.create_scene(gm, {"name": "The ferry"})
    actions.open_scene(gm, scene.pk)

    def play(turns):
        for _ in range(turns):
            actions.make_move(player, hero, "test", {"skill": "pilot", "difficulty": 2})
            adjust_pool(player, hero, "fate_points", 1)
            say(player, "Hold the tiller!", hero)
            write_post(player, scene.pk, "The road is *white* with salt.", character=hero)
        return entries(exported(gm))

    return play


def refusal(cast, files):
    with pytest.raises(Invalid) as raised:
        imported(cast.outsider.user, packed(files))
    return str(raised.value)


def test_twice_the_play_takes_no_more_queries(cast, play_turns):
    def count(files):
        with CaptureQueriesContext(connection) as queries:
            imported(cast.outsider.user, packed(files))
        return len(queries)

    assert count(play_turns(20)) == count(play_turns(20))


@pytest.mark.parametrize(("column", "value"), [("who", "0" * 12), ("entered", 0)])
def test_a_last_step_is_read_if_it_is_not_as_its_exchange_stands(
    cast, play_turns, monkeypatch, column, value
):
    """A 0 is not the exchange's `false`, though Python takes them as equal."""
    monkeypatch.setattr("campaigns.log.BATCH", 4)
    files = play_turns(3)
    events = rows(files, "events")
    step = [each for each in events if each["kind"] == "exchange.started"][1]
    step["secret"]["state"]["contest"]["side"][column] = value
    first = step["number"] - (step["number"] - 1) % 4
    assert f"events.jsonl, {first}–{first + 3}: " in refusal(cast, with_rows(files, "events", events))
