"""The phase trio's passing round: who guest-stars in whose first adventure."""

from collections import Counter
from collections.abc import Mapping, Sequence

GUESTS = 2  # in each adventure, and so the adventures that each character guest-stars in

Part = tuple[str, str]  # a guest, and the character whose adventure it is


def deal(
    wanted: Mapping[str, int], hosts: Sequence[str], ready: Sequence[str], taken: Sequence[Part]
) -> list[Part]:
    """The parts that can be handed out now.

    `wanted` has how many each character still lacks. `hosts` have or will have an adventure, and those who
    are `ready` are done with their own. A part is held back only if it would leave an adventure
    short of guests.
    """
    lacking, parts = dict(wanted), list(taken)
    most = _most_parts(lacking, hosts, parts)
    for guest in [*ready] * GUESTS:
        if not lacking.get(guest):
            continue
        guests = Counter(host for _guest, host in parts)
        after = ready.index(guest) + 1
        others = [host for host in [*ready[after:], *ready[: after - 1]] if host in hosts]
        for host in sorted(others, key=guests.__getitem__):
            if (guest, host) in parts:
                continue
            fewer = lacking | {guest: lacking[guest] - 1}
            left = _most_parts(fewer, hosts, [*parts, (guest, host)])
            # A latecomer finds every adventure full, and joins as one more.
            if left + (guests[host] < GUESTS) == most:
                lacking, most = fewer, left
                parts.append((guest, host))
                break
    return parts[len(taken) :]


def _most_parts(lacking: Mapping[str, int], hosts: Sequence[str], taken: Sequence[Part]) -> int:
    """How many more there is room for: a maximum matching, by augmenting paths."""
    given = set(taken)
    guests = Counter(host for _guest, host in taken)
    seated: dict[str, list[str]] = {host: [] for host in hosts}

    def seat(guest: str, tried: set[str]) -> bool:
        for host, there in seated.items():
            if host == guest or host in tried or guest in there or (guest, host) in given:
                continue
            tried.add(host)
            if guests[host] + len(there) < GUESTS:
                there.append(guest)
                return True
            for other in there:
                if seat(other, tried):
                    there[there.index(other)] = guest
                    return True
        return False

    return sum(seat(guest, set()) for guest, count in lacking.items() for _part in range(count))
