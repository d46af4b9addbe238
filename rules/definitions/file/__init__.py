"""A game's file. A refusal's `field` is the place of the fault, which `with_place` puts in its sentence."""

from rules.definitions.file.data import as_data, from_data
from rules.definitions.file.reading import decode, read, with_place
from rules.definitions.file.writing import write

__all__ = ["as_data", "decode", "from_data", "read", "with_place", "write"]
