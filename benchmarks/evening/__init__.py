"""An evening of Fate Core: tables of five pages that roll, fight and talk."""

from collections.abc import Sequence

import uvloop

from benchmarks import servers
from benchmarks.evening import capacity, costs, own_game
from benchmarks.versions import Version

TABLES = 3  # whose actions are measured one at a time


def run(versions: Sequence[Version]) -> None:
    with servers.side_by_side(versions) as served:
        measured = uvloop.run(costs.measure(served, TABLES))
        costs.show(measured)
        own_game.run(versions[0], served[versions[0]])  # an earlier commit may have no such games
        capacity.show(uvloop.run(capacity.search(measured)))
