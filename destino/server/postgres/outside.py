"""A database that someone else runs, named by DATABASE_URL. No message here repeats its password."""

from contextlib import suppress
from typing import Any

import environ
import psycopg

from destino.server.errors import CannotRun
from destino.server.postgres.programs import OLDEST_MAJOR


def settings(url: str) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            entry = environ.Env.db_url_config(url)
    if not entry.get("NAME"):
        raise CannotRun("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE.")
    return entry


def check(url: str) -> None:
    """Fail now and plainly, where Django's pool would retry and then report only a timeout."""
    try:
        with _connect(settings(url)) as connection:
            major = connection.info.server_version // 10_000
            encoding = connection.info.parameter_status("server_encoding")
            usable = encoding == "UTF8" and connection.execute("SELECT WHERE lower('ЁÇ') = 'ёç'").rowcount
    except psycopg.Error as error:
        reason = " ".join(str(error).partition("\n")[0].split()).removeprefix("connection failed: ")
        raise CannotRun(f"Cannot reach the database that DATABASE_URL names: {reason}.") from error
    if major < OLDEST_MAJOR:
        raise CannotRun(f"DATABASE_URL names Postgres {major}, and Destino needs {OLDEST_MAJOR} or newer.")
    if not usable:
        raise CannotRun(
            "The database that DATABASE_URL names would mishandle accented and Cyrillic letters: "
            "make one with `createdb --template=template0 --encoding=UTF8 --locale=C.UTF-8`."
        )


def _connect(entry: dict[str, Any]) -> psycopg.Connection[Any]:
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    parameters = {name: entry[key] for key, name in names.items() if entry.get(key)}
    return psycopg.connect(**{"connect_timeout": 10, **parameters, **entry.get("OPTIONS", {})})
