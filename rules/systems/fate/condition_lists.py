"""The dial that puts conditions in place of consequences, with the lists that the SRDs give."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Flag, Name, Number, Text
from rules.rows_input import Preset, Row, Rows
from rules.vocabulary import Vocabulary

FLEETING, STICKY, LASTING = "fleeting", "sticky", "lasting"
LEVELS = {
    "mild": pgettext_lazy("Fate condition", "Mild"),
    "moderate": pgettext_lazy("Fate condition", "Moderate"),
    "severe": pgettext_lazy("Fate condition", "Severe"),
    FLEETING: pgettext_lazy("Fate condition", "Fleeting"),
    STICKY: pgettext_lazy("Fate condition", "Sticky"),
    LASTING: pgettext_lazy("Fate condition", "Lasting"),
}
NAMES = Vocabulary(
    {
        "hurt": pgettext_lazy("Fate condition", "Hurt"),
        "scared": pgettext_lazy("Fate condition", "Scared"),
        "injured": pgettext_lazy("Fate condition", "Injured"),
        "shaken": pgettext_lazy("Fate condition", "Shaken"),
        "wounded": pgettext_lazy("Fate condition", "Wounded"),
        "demoralized": pgettext_lazy("Fate condition", "Demoralized"),
        "angry": pgettext_lazy("Fate condition", "Angry"),
        "frightened": pgettext_lazy("Fate condition", "Frightened"),
        "exhausted": pgettext_lazy("Fate condition", "Exhausted"),
        "hungry": pgettext_lazy("Fate condition", "Hungry"),
        "broken": pgettext_lazy("Fate condition", "Broken"),
    }
)
TERM_OF = {name: f"condition.{name}" for name in NAMES.labels}
NAMED = {term: NAMES.labels[name] for name, term in TERM_OF.items()}
ENDED_BY = {"exhausted": _("some sleep"), "hungry": _("a good meal")}  # by name, unless the GM says otherwise
HARMS = {
    "": pgettext_lazy("harm", "Any"),
    "physical": pgettext_lazy("harm", "Physical"),
    "mental": pgettext_lazy("harm", "Mental"),
}


def _condensed(**cells: object) -> list[Row]:
    pairs = {
        "mild": ("hurt", "scared"),
        "moderate": ("injured", "shaken"),
        "severe": ("wounded", "demoralized"),
    }
    return [
        {"name": name, "kind": level, "worth": worth, "harm": harm, **cells}
        for worth, (level, pair) in enumerate(pairs.items(), start=1)
        for name, harm in zip(pair, ("physical", "mental"), strict=True)
    ]


_TOOLKIT: list[Row] = [
    *({"name": name, "kind": FLEETING, "worth": 1} for name in ("angry", "frightened")),
    *({"name": name, "kind": STICKY, "worth": 2} for name in ("exhausted", "hungry")),
    *({"name": name, "kind": LASTING, "worth": 4, "boxes": 2} for name in ("broken", "wounded")),
]

DIAL = Rows(
    "conditions",
    _("Conditions in place of consequences"),
    hint=_("Start from a list, then change it as you like. What is written or marked on sheets is kept."),
    columns=[
        Name("name", pgettext_lazy("of a thing", "Name"), vocabulary=NAMES, required=True),
        Choice("kind", _("Kind"), choices=LEVELS, default="mild"),
        Number("worth", _("Absorbs"), low=1, high=8, default=1),
        Number("boxes", _("Boxes"), low=1, high=6, default=1),
        Choice("harm", _("Suits harm that is"), choices=HARMS, folded=True),
        Text("until", _("If sticky, it ends with"), limit=100, folded=True),
        Flag(
            "apart",
            _("Kept apart"),
            hint=_("It takes only that harm, and shares a limit with the others of its kind."),
            folded=True,
        ),
    ],
    add_label=_("Add a condition"),
    presets={
        "none": Preset(_("No conditions"), _("Consequences, as in the book."), []),
        "condensed": Preset("Fate Condensed", _("Three pairs that absorb 1, 2 and 3."), _condensed()),
        "apart": Preset(
            _("Condensed, further apart"),
            _("Two boxes each, and two at most in a row."),
            _condensed(boxes=2, apart=True),
        ),
        "toolkit": Preset("Fate System Toolkit", _("Fleeting, sticky and lasting."), _TOOLKIT),
    },
    limit=12,
)
