"""What a GM's own game calls the keys inside a value. A file has it, as its reader may lack the game."""

from collections.abc import Mapping
from typing import Any

from rules.inputs import Choice, Text
from rules.sheets import Field, List, Ratings, Sight, Slot, Slots, State
from rules.sheets.conditions import MARKED, Conditions
from rules.vocabulary import Vocabulary


def labels_in(field: Field, value: Any) -> dict[str, str]:
    match field:
        case Ratings():
            return {key: field.vocabulary.label(key) for key in value}
        case List():
            return {each.key: str(each.label) for each in field.columns}
        case Conditions():
            return {each.key: each.name for each in field.slots}
        case Slots():
            return {each.key: str(each.label) for each in field.slots}
        case State(input=Choice() as choice):
            return {str(value): choice.show(value)}
    return {}


def field_with(labels: Mapping[str, str], key: str, kind: str) -> Field | None:
    """Enough of the field that a value came from to put that value in words."""
    unknown: dict[str, Any] = {"key": key, "label": "", "sight": Sight.OWNER}
    match kind if labels else "":
        case Ratings.kind:
            return Ratings(low=0, high=0, trait_label="", vocabulary=Vocabulary(dict(labels)), **unknown)
        case List.kind:
            return List(columns=[Text(*each) for each in labels.items()], add_label="", **unknown)
        case Slots.kind:
            return Slots(
                slots=[Slot(*each, [Text("text", ""), MARKED]) for each in labels.items()], **unknown
            )
        case State.kind:
            return State(input=Choice(key, "", choices=labels), **unknown)
    return None
