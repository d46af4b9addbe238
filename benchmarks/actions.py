"""The quick part of an evening, for tuning: what each kind of action costs, at one table."""

from collections.abc import Sequence

import uvloop

from benchmarks import servers
from benchmarks.evening import costs
from benchmarks.versions import Version


def run(versions: Sequence[Version]) -> None:
    with servers.side_by_side(versions) as served:
        costs.show(uvloop.run(costs.measure(served, tables=1)))
