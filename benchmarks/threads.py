"""scripts/test benchmarks/threads.py -qs"""

import statistics
import sys
import timeit
from functools import partial

import pytest
from django.db import connection

from journal import markdown
from journal.actions import mark_read
from journal.actions.posts import TEXT
from tests.cast import gather
from tests.journal.threads import fill, page
from tests.table.play import open_scene

RUNS = 41
PROSE = "The road is *white* with salt, and the toll captain does not look up from his ledger. "
AWKWARD = [
    "[",
    "![",
    "[a](",
    "*a **b ",
    "*_",
    "`a``",
    "~~a~",
    "<",
    "&#",
    "\\",
    "> ",
    "- ",
    "-\n",
    "#\n",
    "a\n",
]
AWKWARD += ["[[a]](<", "[*", "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n", "a|b\n", "> a\nb\n"]


def report(name, seconds):
    sys.stdout.write(f"\n{name}: {seconds * 1000:.0f} ms")


def medians(calls):
    """Taken in turns, so that whatever else the machine is doing falls on all alike."""
    rounds = [[timeit.timeit(call, number=1) for call in calls] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


@pytest.mark.django_db(transaction=True)
def test_opening_a_thread():
    cast, calls = gather(), {}
    for count in 50, 10_000:
        scene = open_scene(cast)
        numbers = fill(cast, scene, count, PROSE * 10, character=cast.npc)
        mark_read(cast.owner.member, scene.pk, "story")
        calls[f"{count} posts, all read"] = partial(page, cast.owner, scene)
        calls[f"{count} posts, none read"] = partial(page, cast.other, scene)
        calls[f"{count} posts, the middle one"] = partial(
            page, cast.owner, scene, f"at={numbers[count // 2]}"
        )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as Postgres would have by itself, long before the 10,000th post
    assert all(call().text.count("<article") >= 50 for call in calls.values())
    for name, seconds in zip(calls, medians(calls.values()), strict=True):
        report(name, seconds)


def test_rendering_the_longest_post():
    for piece in PROSE, *AWKWARD:
        text = (piece * TEXT.limit)[: TEXT.limit]
        report(repr(piece[:12]), min(timeit.repeat(partial(markdown.render, text), repeat=3, number=1)))
