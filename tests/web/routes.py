"""Reads the files in rows/."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest

ROLES = ("anonymous", "outsider", "spectator", "other", "owner", "gm")


@dataclass(frozen=True)
class Row:
    method: str
    path: str
    statuses: dict[str, int]
    body: str

    @classmethod
    def read(cls, line):
        method, path, *rest = line.split(maxsplit=2 + len(ROLES))
        statuses = dict(zip(ROLES, map(int, rest[: len(ROLES)]), strict=True))
        return cls(method, path, statuses, "".join(rest[len(ROLES) :]) or "{}")

    @property
    def is_api(self):
        return self.path.startswith("/api/")

    @property
    def doer(self):
        """A role for whom the route does its work."""
        needs_sign_in = self.method == "GET" and self.statuses["anonymous"] == 302
        roles = ("gm", "owner") if needs_sign_in else ("anonymous", "gm", "owner")
        return min(roles, key=lambda role: self.statuses[role] >= 400)


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: f"{row.method} {row.path}")


_folder = Path(__file__).with_name("rows")
AREAS = [import_module(f"tests.web.rows.{each.stem}") for each in sorted(_folder.glob("[a-z]*.py"))]
_lines = [line for each in sorted(_folder.glob("*.txt")) for line in each.read_text().splitlines()]
_rows = [Row.read(line) for line in _lines if line and not line.startswith("#")]
REQUESTS = [row for row in _rows if row.method != "SOCKET"]
SOCKETS = [row for row in _rows if row.method == "SOCKET"]
