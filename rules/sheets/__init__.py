from rules.sheets.custom import custom_field, custom_inputs
from rules.sheets.fields import Derived, Field, Sight, TextField
from rules.sheets.gauges import Pool, Track
from rules.sheets.ratings import Ratings
from rules.sheets.review import Finding
from rules.sheets.rows import List, Slot, Slots
from rules.sheets.scores import Figure, Health, Scores
from rules.sheets.sheet import Change, Section, Sheet

__all__ = [
    "Change",
    "Derived",
    "Field",
    "Figure",
    "Finding",
    "Health",
    "List",
    "Pool",
    "Ratings",
    "Scores",
    "Section",
    "Sheet",
    "Sight",
    "Slot",
    "Slots",
    "TextField",
    "Track",
    "custom_field",
    "custom_inputs",
]
