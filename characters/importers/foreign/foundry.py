"""What the actors of every Foundry system have in common."""

from typing import Any

from django.utils.translation import gettext as _

from characters.importers.foreign.loose import as_dict, as_text
from characters.importers.foreign.transcript import Transcript

Record = dict[str, Any]


def payload(document: Record) -> Record:
    """Foundry 10 renamed it."""
    return as_dict(document.get("system")) or as_dict(document.get("data"))


def html_in(field: object) -> object:
    return field.get("value") if isinstance(field, dict) else field


def begin(actor: Record) -> Transcript:
    found, picture = Transcript(actor.get("name")), as_text(actor.get("img"))
    if not picture.startswith("icons/svg/"):  # Foundry's stand-in
        found.address(_("Portrait"), picture)
    return found


def switched_off(name: str) -> str:
    return _("%s (switched off)") % name


def is_switched_off(label: str) -> bool:
    before, _name, after = switched_off("\0").partition("\0")
    return label.startswith(before) and label.endswith(after)


def paragraphs(*texts: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))
