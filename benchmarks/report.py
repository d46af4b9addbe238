import statistics
import timeit
from collections.abc import Callable, Sequence


def table(title: str, heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for the manual."""
    print(f"\n## {title}\n")
    for cells in heads, ["---"] * len(heads), *rows:
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def percentile(times: Sequence[float], share: int) -> float:
    return statistics.quantiles(times, n=100)[share - 1]


def medians(calls: Sequence[Callable[[], object]], runs: int) -> list[float]:
    """Taken in turns, so that whatever else the machine is doing falls on all alike."""
    rounds = [[timeit.timeit(call, number=1) for call in calls] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
