"""Files that people take for characters."""

from typing import Any

from django.utils.translation import gettext as _

from characters.importers.foreign.foundry import payload
from characters.importers.foreign.loose import as_text, records


def seems_to_be(data: dict[str, Any]) -> str:
    """What it is, or nothing if there is no telling."""
    fari_type, kind, entries = as_text(data.get("fariType")), as_text(data.get("type")), records(data)
    guesses = [
        (
            fari_type == "scene" or ("indexCards" in data and fari_type != "index-card-template"),
            _("a Fari scene"),
        ),
        (fari_type == "index-card-template", _("a collection of Fari index cards")),
        (fari_type == "full", _("a Fari backup of an empty library")),
        (fari_type == "character", _("a Fari character that has lost its pages")),
        (
            any("default_name" in each for each in [data, *entries]),
            _("a character framework from Foundry's fate-core-official"),
        ),
        (
            any({"name", "overcome", "pc"} <= each.keys() for each in entries),
            _("a skill list from Foundry's fate-core-official"),
        ),
        (
            any("linked_skill" in each for each in entries),
            _("a list of stunts from Foundry's fate-core-official"),
        ),
        (kind in ("Thing", "group") and "items" in data, _("a Foundry container or group")),
        (
            "items" in data and bool(payload(data)),
            _("a Foundry actor of a system other than fate-core-official and FateX"),
        ),
        (bool(kind and payload(data)), _("a single Foundry item")),
    ]
    return next((what for matches, what in guesses if matches), "")
