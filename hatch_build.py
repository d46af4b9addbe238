"""Puts compiled translations in the wheel, so that installing needs no gettext tools."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogueHook(BuildHookInterface):  # type: ignore[type-arg]  # They vary with the version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # By path: the package being built is not importable.
        catalogues = runpy.run_path(str(root / "destino/server/catalogues.py"))
        for compiled in catalogues["compile_catalogues"](root / "locale"):
            build_data["force_include"][str(compiled)] = f"destino/{compiled.relative_to(root)}"
