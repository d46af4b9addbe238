from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input, Names, Number
from rules.play.picks import REAL_DICE
from rules.systems.roll_under.traits import HIGHEST, SKILLS

OPTIONS: tuple[Input, ...] = (
    Number("attribute_points", _("Points for attributes"), low=8, high=200, default=25),
    Number("lowest_attribute", _("Lowest attribute of a new character"), low=0, high=HIGHEST, default=1),
    Number("highest_attribute", _("Highest attribute of a new character"), low=1, high=HIGHEST, default=8),
    Number(
        "skill_cap", _("Highest skill of a new character"), hint=_("Empty for no limit."), low=1, high=HIGHEST
    ),
    Choice(
        "dexterity_bonus",
        _("At range, the Dexterity bonus adds to"),
        choices={"damage": _("The damage"), "attack": _("The attack")},
        default="damage",
    ),
    Flag("strictly_under", _("A roll must be under the target, not equal to it")),
    REAL_DICE,
    Names(
        "trained_only",
        _("Skills that cannot be tried untrained"),
        hint=_("One to a line, or with commas between."),
        vocabulary=SKILLS,
        default=[],
        pasted=True,
    ),
)
