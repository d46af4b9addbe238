"""Exports pyproject.toml as requirements.txt: names and versions only, so that it works with any index."""

import argparse
import difflib
import sys
from importlib.metadata import Distribution, distribution

from packaging.requirements import Requirement

from scripts.update_venv import PINS, requirements

HEADER = "# The pinned export of pyproject.toml, with all its groups. Written by scripts/pin.\n"


def installed_for(lines: list[str]) -> list[Distribution]:
    """The installed distributions that these requirements pull in, directly or not."""
    found: dict[str, Distribution] = {}
    pending = [Requirement(line) for line in lines]
    seen = set(pending)
    while pending:
        requirement = pending.pop()
        package = distribution(requirement.name)
        found[package.name.lower()] = package
        extras = [{"extra": extra} for extra in ("", *requirement.extras)]
        for needed in map(Requirement, package.requires or []):
            if needed not in seen and (not needed.marker or any(map(needed.marker.evaluate, extras))):
                seen.add(needed)
                pending.append(needed)
    return [found[name] for name in sorted(found)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/pin", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is out of date")
    packages = installed_for(requirements(["test", "lint", "benchmark"]))
    export = [HEADER, *(f"{package.name}=={package.version}\n" for package in packages)]
    if not parser.parse_args().check:
        PINS.write_text("".join(export))
    elif changes := "".join(difflib.unified_diff(PINS.read_text().splitlines(keepends=True), export, n=0)):
        sys.exit(f"{changes}requirements.txt does not agree with pyproject.toml: run scripts/pin.")


if __name__ == "__main__":
    main()
