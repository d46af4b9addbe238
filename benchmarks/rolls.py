"""The part of an evening that sets a roll of a GM's own game beside a built-in one."""

from collections.abc import Sequence

from benchmarks import servers
from benchmarks.evening import own_game
from benchmarks.versions import Version


def run(versions: Sequence[Version]) -> None:
    with servers.side_by_side(versions[:1]) as served:
        own_game.run(versions[0], served[versions[0]])
