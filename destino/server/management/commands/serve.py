import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

import django
import environ
from django.core.management.base import BaseCommand
from django.db import connection

from destino.server import environment, installation, network, schema, smtp, static, workers
from destino.server.catalogues import compile_catalogues
from destino.server.errors import CannotRun
from destino.server.postgres import watchdog
from destino.server.postgres.cluster import Cluster


class Command(BaseCommand):
    help = "Start the database, bring it up to date, and serve Destino until Ctrl-C."
    # Checks would load the settings, which must wait until the address is known.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in.")
        parser.add_argument("--port", type=between(0, 65535), default=8000, help="0 picks a free one.")
        parser.add_argument("--workers", type=between(1, workers.MAX_WORKERS), default=1, help="Processes.")
        parser.add_argument("--demo", action="store_true", help="Add a sample campaign, with sign-in links.")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen_url = environment.chosen_url()
        smtp.relay()  # Refuse a malformed one before anything starts.
        # Ctrl-C is how a server is meant to end.
        with (
            suppress(KeyboardInterrupt),
            network.listen(options["host"], options["port"]) as listener,
            installation.opened(),
        ):
            urls = network.urls(listener)
            self.load_django(chosen_url or urls[0])
            self.greet(urls, with_demo=options["demo"])
            private = environment.has_private_postgres()
            with watchdog.watching(Cluster(environment.data_dir())) if private else nullcontext():
                workers.run(listener, options["workers"])

    def load_django(self, site_url: str) -> None:
        installation.remember_address(site_url)
        # Through the environment, which the workers inherit.
        os.environ["DESTINO_URL"] = site_url
        os.environ[environment.SERVING] = "1"
        if not environ.Env().bool("DESTINO_DEBUG", default=False):
            os.environ[environment.COLLECTS_STATIC] = "1"
        try:
            compile_catalogues(environment.ASSETS / "locale")
        except OSError as error:
            raise CannotRun(f"Cannot compile the translations: {error}.") from error
        django.setup()
        schema.migrate_if_behind()
        if environment.collects_static():
            static.collect_if_changed()

    def greet(self, urls: list[str], *, with_demo: bool) -> None:
        from destino.server.welcome import welcome  # noqa: PLC0415 - it imports models.

        self.stdout.write(welcome(urls, with_demo=with_demo))
        self.stdout.flush()
        connection.close()  # Back to the pool: requests are served by other threads.


def between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return whole_number
