from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input, Names, Number, Text
from rules.play.picks import REAL_DICE
from rules.sheets.custom import MAX_BOXES
from rules.systems.squad.traits import ATTRIBUTES, TRACKERS, WORDS

SCALE = Number(
    "scale",
    _("Scale of consequences, {C}"),
    hint=_("Slots absorb 2, 3, 4 and 5 times this."),
    low=1,
    high=20,
    default=1,
)
PARRIES = Number("parries", _("Parries a round"), low=0, high=20, default=2)

OPTIONS: tuple[Input, ...] = (
    SCALE,
    PARRIES,
    Number("boxes", _("Boxes of a stress tracker"), low=1, high=MAX_BOXES, default=5),
    Number("squad_boxes", _("Boxes for the rank and file"), low=1, high=MAX_BOXES, default=3),
    Number(
        "endurance_per_slot",
        _("Endurance for each extra light slot"),
        hint=_("0 for no extra slots."),
        low=0,
        high=20,
        default=2,
    ),
    Choice(
        "stress_clears",
        _("Stress clears"),
        choices={
            "conflict": _("When a conflict ends"),
            "scene": _("When a scene ends"),
            "interval": _("When an Episode ends"),
            "manual": _("Only by hand"),
        },
        default="scene",
    ),
    Names(
        "attributes",
        _("More attributes"),
        hint=_("One to a line, beside Endurance and Will."),
        pasted=True,
        vocabulary=WORDS,
        default=[],
        keeps_order=True,
        limit=30,
    ),
    Names("expertises", _("Expertises"), hint=_("One to a line."), default=[], pasted=True),
    Names(
        "trackers",
        _("More stress trackers"),
        hint=_("One to a line."),
        default=[],
        pasted=True,
        keeps_order=True,
        limit=8,
    ),
    Flag("substitution", _("A squad's results can be shared out at will"), default=True),
    Flag("leader_in_pool", _("The leader's rolls are shared with the squad's")),
    Flag("tie_boosts_defender", _("A tie gives the defender a Boost too")),
    Flag("boosts_stack", _("Several Boosts can be burnt on one roll"), default=True),
    Flag("boosts_expire", _("Boosts end with the scene"), default=True),
    Flag("several_consequences", _("One hit can become several consequences"), default=True),
    REAL_DICE,
    *(
        Text(f"{key}_name", format_lazy("{}: {}", _("Another name"), label), limit=60, folded=True)
        for key, label in (ATTRIBUTES | TRACKERS).items()
    ),
)
