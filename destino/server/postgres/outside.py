"""A database that someone else runs, named by DATABASE_URL. No message here repeats its password."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from destino.server.errors import CannotRun
from destino.server.postgres.programs import OLDEST_MAJOR

SETTINGS = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}


def settings(url: str) -> dict[str, Any]:
    options = _parse(url)
    entry = {setting: options.pop(name, "") for setting, name in SETTINGS.items()}
    return {"ENGINE": "core.postgres", **entry, "OPTIONS": options}


def check(url: str) -> None:
    """Fail now and plainly, where Django's pool would retry and then report only a timeout."""
    parameters = _parse(url)
    parameters.setdefault("connect_timeout", 10)
    try:
        with psycopg.connect(**parameters) as connection:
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


def _parse(url: str) -> dict[str, Any]:
    """With libpq's own parser, so that any URL that works for psql works here."""
    try:
        parts: dict[str, Any] = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        parts = {}
    # An unescaped @ or / in the password spills the rest of it into the host, the port or the name.
    spilled = "@" in parts.get("host", "") + parts.get("dbname", "")
    if spilled or not parts.get("dbname") or not re.fullmatch(r"[\d,]*", parts.get("port", "")):
        raise CannotRun(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with any @, / or % in the password written as %40, %2F or %25."
        )
    return parts
