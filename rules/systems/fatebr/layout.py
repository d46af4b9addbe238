"""The FateBR sheet."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.creation import pyramid_shape
from rules.fate_mechanics.paying import POINTS
from rules.fate_mechanics.uses import USE_COLUMNS
from rules.inputs import Flag, Number, Text
from rules.refusals import Words
from rules.sheets import Field, List, Pool, Ratings, Section, Sight, TextField, Track
from rules.system import Values
from rules.systems.fatebr import ladder
from rules.systems.fatebr.consequences import consequences
from rules.systems.fatebr.equipment import equipment
from rules.systems.fatebr.extras import MOST_RAISED
from rules.systems.fatebr.skills import SKILLS

ASPECTS = Section(
    "aspects",
    _("Aspects"),
    [
        TextField(
            "concept", _("Concept"), hint=_("Who you are, in one phrase."), is_aspect=True, on_card=True
        ),
        TextField(
            "motivation", _("Motivation"), hint=_("What you would risk everything for."), is_aspect=True
        ),
        List(
            "aspects",
            _("Other aspects"),
            hint=_("Short phrases. The best ones help in one scene and get you into trouble in the next."),
            columns=[Text("text", _("Aspect"), required=True)],
            add_label=_("Write an aspect"),
            is_aspect=True,
        ),
    ],
)

EXTRAS = List(
    "extras",
    _("Extras"),
    hint=_("A knack, an item, allies or a bent rule. The stronger its effect, the narrower its scope."),
    columns=[
        Text("name", pgettext_lazy("of a thing", "Name"), limit=100, required=True),
        Text("effect", _("Effect"), limit=1000),
        Text("scope", _("Scope"), limit=1000),
        Number("bonus", _("Bonus to the roll"), low=-10, high=10, default=0, folded=True),
        *USE_COLUMNS,
        Number("raised", _("Raised, this session"), low=0, high=MOST_RAISED, default=0, folded=True),
        Flag("consequence", _("Grants one more consequence"), folded=True),
    ],
    add_label=_("Name an extra"),
    folded_label=_("Bonus and uses"),
    on_card=True,
)


def sections(stored: Values, options: Values, *, npc: bool) -> list[Section]:
    return [
        Section("condition", _("Condition"), _condition(stored, options, npc=npc), aside=True),
        ASPECTS,
        Section("skills", _("Skills"), [skills(options)]),
        Section("extras", _("Extras"), [EXTRAS]),
        equipment(stored),
    ]


def skills(options: Values) -> Ratings:
    return Ratings(
        "skills",
        _("Skills"),
        hint=_("Any skill that is not here rolls at Mediocre 0."),
        trait_label=_("Skill"),
        low=ladder.BOTTOM,
        high=ladder.TOP,
        vocabulary=SKILLS,
        offered=options["skill_list"],
        shape=pyramid_shape(options["pyramid_top"]),
        rank_name=ladder.name,
        move="test",
        is_lent=True,
        on_card=True,
    )


def _condition(stored: Values, options: Values, *, npc: bool) -> list[Field]:
    def track(harm: str, label: Words, short_label: Words) -> Track:
        rank = stored.get("skills", {}).get(options[f"{harm}_skill"], 0)
        boxes = options["stress_boxes"] + max(rank, 0)
        return Track(f"{harm}_stress", label, short_label=short_label, boxes=boxes, sight=Sight.FACE)

    fields: list[Field] = [
        track("physical", _("Physical stress"), pgettext_lazy("stress", "Physical")),
        track("mental", _("Mental stress"), pgettext_lazy("stress", "Mental")),
        consequences(stored),
    ]
    if not npc or options["npc_fate_points"]:
        fields.insert(0, Pool(POINTS, _("Fate points"), start=options["fate_points"], is_coin=True))
    return fields
