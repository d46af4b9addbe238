"""The five forms. They change what is rolled, and never what is written on the sheet."""

from collections.abc import Mapping

from rules.system import Values

CHANGED = ("strength", "dexterity", "stamina", "manipulation", "appearance")
MODIFIERS = {
    "glabro": (2, 0, 2, -2, -1),
    "crinos": (4, 1, 3, -3, -5),  # enough to bring any Appearance to 0
    "hispo": (3, 2, 3, -3, 0),
    "lupus": (1, 2, 2, -3, 0),
}
CLAWED = ("crinos", "hispo", "lupus")
PRINTED_DIFFICULTY = {"homid": 6, "glabro": 7, "crinos": 6, "hispo": 7, "lupus": 6}  # of leaving the form


def in_form(attributes: Mapping[str, int], form: str, options: Values) -> dict[str, int]:
    return {key: max(rating + options.get(f"{form}_{key}", 0), 0) for key, rating in attributes.items()}
