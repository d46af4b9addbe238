"""The forum's signature. Its layout is fixed, so its words are not translated."""

from collections.abc import Mapping

RESERVES = {"willpower": "Força de Vontade", "rage": "Furia", "gnosis": "Gnose"}
LEVELS = (
    "Escoriado",
    "Machucado (-1)",
    "Ferido (-1)",
    "Ferido Gravemente (-2)",
    "Espancado (-2)",
    "Aleijado (-5)",
    "Incapacitado",
)
MARKS = 10


def signature(permanent: Mapping[str, int], temporary: Mapping[str, int], wounds: str) -> str:
    lines = []
    for key, name in RESERVES.items():
        lines += [name, _marks("[%s]", permanent[key]), _marks("(%s)", temporary[key])]
    levels = [f"({mark}) - {name}" for mark, name in zip(wounds.ljust(len(LEVELS)), LEVELS, strict=True)]
    return "\n".join([*lines, "", "Niveis de Vitalidade", *levels])


def _marks(shape: str, filled: int) -> str:
    return " ".join(shape % mark for mark in ("X" * filled).ljust(MARKS))
