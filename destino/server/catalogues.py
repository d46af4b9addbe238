"""Compiles translations without gettext. The wheel's build hook runs this file too, so it needs no Django."""

import os
from pathlib import Path

import polib


def compile_catalogues(locale: Path) -> list[Path]:
    """Bring every .mo file up to date with its .po file, and list them."""
    return [_compile(source) for source in sorted(locale.glob("*/LC_MESSAGES/*.po"))]


def _compile(source: Path) -> Path:
    compiled = source.with_suffix(".mo")
    if not compiled.exists() or compiled.stat().st_mtime_ns <= source.stat().st_mtime_ns:
        # Renamed into place, because another process may be reading the catalogue.
        draft = source.with_suffix(f".{os.getpid()}.mo")
        polib.pofile(str(source)).save_as_mofile(str(draft))
        draft.replace(compiled)
    return compiled
