"""The statements of the requests that make up an evening, with those of the session, receipt and lock."""

import pytest

from counters.actions import create_counter
from tests.cast import page_of
from tests.table.play import BLANK, PLUS, fight, make


@pytest.fixture
def click(cast, django_assert_max_num_queries):
    fight(cast, cast.pc, cast.npc)

    def within(most, person, path, form, **headers):
        person.pages  # noqa: B018, which signs in
        with django_assert_max_num_queries(most):
            return person.click(path, form, **headers, **{"Idempotency-Key": path}).status_code

    return within


def test_a_fate_point(cast, click):
    assert click(13, cast.owner, page_of(cast.pc, "pools/fate_points/"), {"by": -1}) == 204


@pytest.mark.parametrize(("headers", "most", "status"), [({"Shows-Log": "yes"}, 22, 204), ({}, 29, 200)])
def test_a_roll_with_a_toast_only_where_the_log_is_out_of_sight(cast, click, dice, headers, most, status):
    dice(*BLANK)
    form = {"skill": "pilot", "difficulty": 9}
    assert click(most, cast.owner, page_of(cast.pc, "moves/test/"), form, **headers) == status


def test_an_answer(cast, click, dice):
    dice(*PLUS, *BLANK)
    attack = make(cast.owner, cast.pc, "attack", target=cast.npc.pk, skill="brawl")
    [prompt] = attack["prompts"]
    path = f"/exchanges/{attack['id']}/{attack['step']}/{prompt['key']}/roll/"
    assert click(21, cast.gm, path, {"skill": "athletics"}) == 204


def test_a_new_aspect(cast, click):
    assert click(17, cast.gm, cast.table + "aspects/", {"text": "The deck is awash"}) == 204


def test_a_clocks_tick(cast, click):
    clock = create_counter(cast.gm.member, {"name": "The tide", "preset": "clock"})
    assert click(14, cast.gm, f"/counters/{clock.pk}/boxes/", {"tick": f"{clock.order['main'][0]}.1"}) == 204
