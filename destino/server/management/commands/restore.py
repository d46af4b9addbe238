import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from destino.server import installation
from destino.server.backups.file import reading
from destino.server.backups.restoring import restore


class Command(BaseCommand):
    help = "Bring back the whole installation from a backup. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="Replace the data that is here.")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with reading(file) as backup:
            restore(backup, force=force)
        key = backup.manifest.secret_key
        installation.replace_secret_key(key)
        self.stdout.write(f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        if os.environ.get("DESTINO_SECRET_KEY") not in (None, "", key):
            self.stdout.write(
                "DESTINO_SECRET_KEY is not the backup's: unset it, or earlier sign-ins and links will fail."
            )
