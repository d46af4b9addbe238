"""The games that ship as files. A campaign starts with a copy of one, which its GM can then change."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from rules.defined import DefinedGame, game_from
from rules.definitions.game import BLANK

KEYS = ("moves-2d6", "forged", "ironsworn", "24xx", "d20", "percentile", BLANK)


@cache
def _starter(key: str) -> DefinedGame:
    return game_from(files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8"), key)


class _Starters(Mapping[str, DefinedGame]):
    """Each is read when it is first asked for, so that a command that plays no game starts quickly."""

    def __getitem__(self, key: str) -> DefinedGame:
        if key not in KEYS:
            raise KeyError(key)
        return _starter(key)

    def __iter__(self) -> Iterator[str]:
        return iter(KEYS)

    def __len__(self) -> int:
        return len(KEYS)


STARTERS: Mapping[str, DefinedGame] = _Starters()
