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


def compared(figures: Sequence[float], show: Callable[[float], str] = ms) -> list[str]:
    """A cell for each version and, if there are two, one for this tree's figure over the other's."""
    ours, *others = figures
    return [*map(show, figures), *(f"{ours / theirs:.2f} ×" if theirs else "" for theirs in others)]


def versions(names: Sequence[str]) -> list[str]:
    """The heads of those cells."""
    return [*names, *["Ratio"] * (len(names) - 1)]


def percentile(times: Sequence[float], share: int) -> float:
    # The default method would put the p99 of a few dozen times above the longest.
    return statistics.quantiles(times, n=100, method="inclusive")[share - 1]


def medians(calls: Sequence[Callable[[], object]], runs: int) -> list[float]:
    """Taken in turns, so that whatever else the machine is doing falls on all alike."""
    rounds = [[timeit.timeit(call, number=1) for call in calls] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
