"""Today's labels for the keys in a formula, which stay as they were when a part is renamed."""

import re
from collections.abc import Iterable, Iterator, Mapping

from django.utils.translation import gettext_lazy as _

from destino.editor.places import Placed
from destino.editor.references import known_fields
from rules.definitions.checked import AMOUNT, LEFT, TAKEN
from rules.definitions.parts import Named
from rules.definitions.roll_names import HAS_TARGET, OUTCOME, SIDES, TOTAL
from rules.definitions.rolls import Roll
from rules.definitions.sheet_names import TARGET
from rules.formulas.scopes import FACE
from rules.formulas.syntax import TOKEN, as_name
from rules.refusals import Words

Labels = Mapping[str, Words]  # a choice or an outcome is under its key in quotes

BUILT_IN: Labels = {
    TOTAL: _("Total"),
    OUTCOME: _("Outcome"),
    TARGET: _("Target"),
    HAS_TARGET: _("Whether there is a target"),
    FACE: _("What one die shows"),
    SIDES: _("Sides"),
    AMOUNT: _("All of the damage"),
    TAKEN: _("What this step took"),
    LEFT: _("What is left of the damage"),
    "max": _("Maximum"),
    "worth": _("Worth in a roll"),
    "value": _("Its number"),
    "key": _("Which one it is"),
}


def labels_at(placed: Placed) -> Labels:
    """Of two parts with one key, the nearer."""
    fields, roll = known_fields(placed.game), placed.within(Roll) or Roll("")
    columns, traits = list(_inside(fields, "columns")), list(_inside(fields, "traits"))
    own = (*roll.inputs, *roll.dice, *roll.readings, *roll.flags, *roll.options)
    named = (*columns, *_inside(fields, "slots"), *placed.game.tables, *traits, *fields, *own)
    quoted = (*traits, *_inside([*columns, *fields, *roll.inputs], "choices"), *roll.outcomes)
    return {
        **BUILT_IN,
        **{each.key: each.name for each in named},
        **{f"'{each.key}'": each.name for each in quoted},
    }


def label_for(name: str, labels: Labels) -> str:
    return " › ".join(str(labels.get(step, step)) for step in name.split("."))


def in_words(formula: str, labels: Labels) -> str:
    def word(token: re.Match[str]) -> str:
        is_function = formula[token.end() :].lstrip().startswith("(")
        name = _name_of(token)
        is_known = name.partition(".")[0] in labels and not is_function
        return label_for(name, labels) if is_known else token[0]

    return TOKEN.sub(word, formula)


def names_in(formula: str) -> list[str]:
    """With each step of a dotted one."""
    return [step for token in TOKEN.finditer(formula) for step in _name_of(token).split(".") if step]


def _name_of(token: re.Match[str]) -> str:
    text = token["text"] or token["quoted"]
    return f"'{text}'" if text else as_name(token["name"] or "")


def _inside(parts: Iterable[Named], attribute: str) -> Iterator[Named]:
    for part in parts:
        yield from getattr(part, attribute, ())
