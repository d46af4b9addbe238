"""The `destino` command: Django's own, with a database running for the commands that need one."""

import gc
import os
import sys
from contextlib import AbstractContextManager, nullcontext

from django.core.management import execute_from_command_line, load_command_class

from destino.server import installation
from destino.server.errors import CannotRun
from destino.server.signals import stop_on_termination

WITHOUT_DATABASE = {
    "--version",
    "check",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "help",
    "makemessages",
    "spectacular",
    "startapp",
    "version",
}
# These work on the code, yet consult a database on the way.
ON_AN_EMPTY_DATABASE = {"makemigrations", "optimizemigration", "sqlmigrate", "squashmigrations"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "destino.settings")
    stop_on_termination()
    try:
        _run(sys.argv)
    except CannotRun as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Or Python would spend half a second, on its way out, collecting all of Django.


def _run(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    if command == "serve":
        # Django would load the settings first, but they depend on the address that `serve` is given.
        load_command_class("destino.server", command).run_from_argv(argv)
    else:
        with _installation_for(command, argv):
            execute_from_command_line(argv)


def _installation_for(command: str, argv: list[str]) -> AbstractContextManager[None]:
    if command in WITHOUT_DATABASE or {"-h", "--help"} & set(argv):
        return nullcontext()
    return installation.throwaway() if command in ON_AN_EMPTY_DATABASE else installation.opened()
