import argparse
import os
import platform
import sys
from importlib import import_module

import django
from django.core.management import call_command
from django.db import connection

from benchmarks import versions
from destino.server import environment, installation, workers
from destino.server.catalogues import compile_catalogues
from destino.server.errors import CannotRun
from destino.server.signals import stop_on_termination

COMPARING = ["actions", "rolls", "evening", "pages"]  # these measure each version that they are given
PARTS = [
    "actions",
    "rolls",
    "evening",
    "idle",
    "clicks",
    "start",
    "pages",
    "search",
    "archive",
    "worst",
    "dice",
    "games",
    "refusals",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--against", metavar="REV", help=f"a commit, for {', '.join(COMPARING)}")
    arguments = parser.parse_args()
    parts = arguments.parts or [part for part in PARTS if part not in ("actions", "rolls")]  # in `evening`
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in [name for name in os.environ if name.startswith("DESTINO_")]:
        del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "destino.settings"
    stop_on_termination()
    workers.allow_many_sockets()
    compile_catalogues(environment.ASSETS / "locale")
    with versions.checked_out(arguments.against) as earlier, installation.throwaway(durable=True):
        django.setup()
        call_command("migrate", verbosity=0)
        postgres = connection.get_database_version()[0]
        print(f"{os.cpu_count()} cores, Python {platform.python_version()}, Postgres {postgres}")
        measured = versions.installed(earlier)
        for part in parts:
            import_module(f"benchmarks.{part}").run(*([measured] if part in COMPARING else []))


if __name__ == "__main__":
    try:
        main()
    except CannotRun as problem:
        sys.exit(str(problem))
