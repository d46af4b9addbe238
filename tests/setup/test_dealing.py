from collections import Counter
from random import Random

import pytest

from rules.play.trio import deal


def play(cast, arrivals, parts=()):
    """Deals again as each finishes their first adventure."""
    parts, ready = list(parts), set(cast) - set(arrivals)
    for each in arrivals:
        ready.add(each)
        had = Counter(guest for guest, _host in parts)
        parts += deal({key: 2 - had[key] for key in cast}, cast, sorted(ready), parts)
    return parts


@pytest.mark.parametrize("size", [3, 4, 5, 6, 9])
def test_in_any_order_each_has_two_guests_and_joins_two_others(size):
    cast = list("abcdefghi"[:size])
    for seed in range(8):
        parts = play(cast, Random(seed).sample(cast, size))
        assert len(set(parts)) == len(parts)
        assert all(guest != host for guest, host in parts)
        assert sorted(guest for guest, _ in parts) == sorted(host for _, host in parts) == sorted(cast * 2)


def test_the_first_two_to_write_need_not_wait_for_the_rest():
    assert deal(dict.fromkeys("abcde", 2), "abcde", "bd", []) == [("b", "d"), ("d", "b")]


def test_a_latecomer_joins_two_adventures_that_are_full():
    parts = play("abc", "abc")
    assert play("abcd", "d", parts)[len(parts) :] == [("d", "a"), ("d", "b")]
