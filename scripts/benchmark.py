"""Times the exact odds of Werewolf pools: python -m scripts.benchmark"""

import statistics
import timeit
from functools import partial

from rules.systems.werewolf.pools import MAX_DICE, USUAL_DIFFICULTY, Counting


def main() -> None:
    for size in 20, MAX_DICE:
        runs = timeit.repeat(partial(Counting().odds, size, USUAL_DIFFICULTY), repeat=25, number=1)
        print(f"{size} dice: {statistics.median(runs) * 1000:.1f} ms (median of {len(runs)})")


if __name__ == "__main__":
    main()
