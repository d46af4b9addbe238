"""Backs up a throw-away installation that holds only the demos. See scripts/freeze-backup."""

import os
import tomllib
from pathlib import Path

import django
from django.core.management import call_command

from destino.server import installation
from destino.server.backups.saving import back_up

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    path = ROOT / f"tests/server/frozen/backup-{version}.zip"
    os.environ["DJANGO_SETTINGS_MODULE"] = "destino.settings"
    os.environ["DESTINO_SECRET_KEY"] = "not a secret: this backup is for tests"
    with installation.throwaway():
        django.setup()
        from destino import demo  # noqa: PLC0415 - it imports models.

        call_command("migrate", verbosity=0)
        demo.install()
        back_up(path)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
