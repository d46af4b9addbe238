from rules.sheets.credits import Credit, Due
from rules.sheets.custom import custom_field, custom_inputs
from rules.sheets.dots import Dots, FixedDots
from rules.sheets.fields import Derived, Field, Sight, TextField
from rules.sheets.gauges import Pool, Track
from rules.sheets.ratings import Ratings
from rules.sheets.review import Finding
from rules.sheets.rows import List, Slot, Slots
from rules.sheets.scores import Figure, Health, Printout, Reserve, Scores
from rules.sheets.sheet import Change, Section, Sheet
from rules.sheets.states import Adjustable, State, Wounds

__all__ = [
    "Adjustable",
    "Change",
    "Credit",
    "Derived",
    "Dots",
    "Due",
    "Field",
    "Figure",
    "Finding",
    "FixedDots",
    "Health",
    "List",
    "Pool",
    "Printout",
    "Ratings",
    "Reserve",
    "Scores",
    "Section",
    "Sheet",
    "Sight",
    "Slot",
    "Slots",
    "State",
    "TextField",
    "Track",
    "Wounds",
    "custom_field",
    "custom_inputs",
]
