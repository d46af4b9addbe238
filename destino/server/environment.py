"""What the settings take from the environment and from the data folder.

Nothing here writes: tools that merely import the settings leave no trace. `installation` does the writing.
"""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from destino.server.errors import CannotRun
from destino.server.postgres import outside
from destino.server.postgres.cluster import Cluster

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries templates/, static/ and locale/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent

SECRET_KEY_FILE = "secret-key"
ADDRESS_FILE = "address"
BACKUPS_FOLDER = "backups"
# Set by `serve` for itself and its workers, whose connections then go by a name that `restore` looks for.
SERVING = "_DESTINO_SERVING"
SERVER_NAME = "destino serve"
# Set by `serve` for itself and its workers. Anything else would risk reading a stale collection.
COLLECTS_STATIC = "_DESTINO_COLLECTS_STATIC"


def data_dir() -> Path:
    if chosen := os.environ.get("DESTINO_DATA"):
        return Path(os.path.realpath(Path(chosen).expanduser()))
    if os.geteuid() == 0:
        # Postgres refuses to run as root, and no other user can enter root's home.
        return Path("/var/lib/destino").resolve()
    return platformdirs.user_data_path("destino").resolve()


def secret_key() -> str:
    # Every command that uses the database stores a key first, so the last resort signs nothing that lasts.
    return os.environ.get("DESTINO_SECRET_KEY") or _stored(SECRET_KEY_FILE) or secrets.token_urlsafe(50)


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    entry = outside.settings(url) if url else Cluster(data_dir()).settings()
    if SERVING in os.environ:
        entry.setdefault("OPTIONS", {})["application_name"] = SERVER_NAME
    return entry


def has_private_postgres() -> bool:
    return not os.environ.get("DATABASE_URL")


def site_url() -> str:
    return chosen_url() or _stored(ADDRESS_FILE) or "http://127.0.0.1:8000"


def chosen_url() -> str | None:
    """DESTINO_URL, spelled as browsers spell an origin."""
    url = os.environ.get("DESTINO_URL", "").strip()
    if not url:
        return None
    try:
        return _origin(url)
    except ValueError:
        raise CannotRun(
            f"DESTINO_URL must be an address with no path, such as https://destino.example.org, not {url!r}."
        ) from None


def static_root() -> Path:
    return data_dir() / "static"


def collects_static() -> bool:
    return COLLECTS_STATIC in os.environ


def static_storage() -> str:
    if collects_static():
        return "servestatic.storage.CompressedManifestStaticFilesStorage"
    return "django.contrib.staticfiles.storage.StaticFilesStorage"


def _origin(url: str) -> str:
    parts = urlsplit(url)
    default_port = {"http": 80, "https": 443}.get(parts.scheme)
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc or " " in url
    if not default_port or not parts.hostname or extras:
        raise ValueError(url)
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    port = "" if parts.port in (None, default_port) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def _stored(name: str) -> str:
    try:
        return (data_dir() / name).read_text(encoding="utf-8").strip()
    except OSError:
        return ""
