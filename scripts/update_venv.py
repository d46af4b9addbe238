"""Installs into .venv Destino's dependencies and the named dependency groups, at their pinned versions."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
PINS = ROOT / "requirements.txt"


def requirements(groups: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    grouped = [line for group in groups for line in project["dependency-groups"][group]]
    return [*project["project"]["dependencies"], *grouped]


def make_venv() -> None:
    # pip is the last thing that venv installs, so a folder without it was left half-made.
    if PYTHON.exists() and (VENV / "bin" / "pip").exists():
        return
    # Not sys.executable itself, which may be inside the folder about to be cleared.
    interpreter = Path(sys.executable).resolve()
    if subprocess.call([interpreter, "-m", "venv", "--clear", VENV]) != 0:
        sys.exit(f"Python could not make {VENV}; on Debian and Ubuntu that takes the package python3-venv.")


def with_pip(wanted: list[str]) -> bool:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return subprocess.call([*pip, "--constraint", str(PINS), *wanted]) == 0


def with_uv(wanted: list[str]) -> bool:
    uv = [str(VENV / "bin" / "uv"), "pip", "install", "--quiet", "--python", str(PYTHON)]
    # From the root, because uv would split a path with a space in it.
    return with_pip(["uv"]) and subprocess.call([*uv, "--constraint", PINS.name, *wanted], cwd=ROOT) == 0


def install(groups: list[str]) -> None:
    wanted = requirements(groups)
    digest = hashlib.sha256(repr(wanted).encode() + PINS.read_bytes()).hexdigest()
    receipt = VENV / "-".join(["receipt", *groups])
    if receipt.exists() and receipt.read_text() == digest:
        return
    print("Installing Python packages into .venv...", file=sys.stderr)
    # The tools for development are many, and uv is far quicker. But only pip knows of pip's mirrors.
    if not (groups and with_uv(wanted)) and not with_pip(wanted):
        sys.exit("The packages could not be installed; pip's message above says why.")
    receipt.write_text(digest)


if __name__ == "__main__":
    # One installer at a time, when the server and the tests are started together.
    fcntl.flock(os.open(__file__, os.O_RDONLY), fcntl.LOCK_EX)
    try:
        make_venv()
        install(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
