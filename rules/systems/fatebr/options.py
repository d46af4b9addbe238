"""The numbers that FateBR leaves to the GM."""

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input, Names, Number
from rules.play.picks import REAL_DICE
from rules.refusals import Words
from rules.system import Values
from rules.systems.fatebr import ladder
from rules.systems.fatebr.skills import SKILLS

DEFAULT_SKILLS = sorted(SKILLS.labels)


def skill_choices(options: Values) -> dict[str, Words]:
    in_use = [options[key] for key in ("physical_skill", "mental_skill") if options.get(key)]
    # A GM who keeps no list can still name one of the usual skills.
    skills = SKILLS.in_order({*(options.get("skill_list") or DEFAULT_SKILLS), *in_use})
    return {skill: SKILLS.label(skill) for skill in skills}


def option_inputs(options: Values) -> list[Input]:
    track_skills = {"": _("No skill"), **skill_choices(options)}
    return [
        Number(
            "pyramid_top",
            _("Top of the skill pyramid"),
            hint=_("A top of +4 gives ten skills; +3 gives six, and +5 fifteen."),
            low=1,
            high=ladder.TOP,
            default=4,
        ),
        Number("aspects", _("Aspects"), hint=_("Concept and motivation count."), low=1, high=30, default=10),
        Number("extras", _("Extras"), hint=_("3 is realistic, 5 cinematic."), low=0, high=20, default=3),
        Number("fate_points", _("Starting fate points"), low=0, high=100, default=10),
        Number("stress_boxes", _("Boxes on each stress track"), low=1, high=20, default=3),
        Choice("physical_skill", _("Skill that adds physical stress boxes"), choices=track_skills),
        Choice("mental_skill", _("Skill that adds mental stress boxes"), choices=track_skills),
        Choice(
            "dice",
            _("Dice"),
            hint=_("d6 − d6 swings wider: it rolls +3 or better one time in six, against one in sixteen."),
            choices={
                "4dF": _("Four Fudge dice"),
                "4d6": _("Four d6, read as Fudge dice"),
                "d6-d6": "d6 − d6",
            },
            default="4dF",
        ),
        Choice(
            "refresh",
            _("Fate points when a session starts"),
            choices={
                "reset": _("Go back to the starting number"),
                "top_up": _("Are topped up to it"),
                "add": _("Grow by it"),
            },
            default="reset",
        ),
        Choice(
            "stress_clears",
            _("Stress clears"),
            choices={
                "conflict": _("When a conflict ends"),
                "scene": _("When a scene ends"),
                "manual": _("Only by hand"),
            },
            default="conflict",
        ),
        Flag("tie_hits", _("A tied attack hits, for weapon minus armour")),
        Flag("several_consequences", _("One hit can be met with several consequences"), default=True),
        Flag("stack_aspects", _("One aspect can be invoked more than once on a roll")),
        REAL_DICE,
        Flag("npc_fate_points", _("NPCs hold fate points of their own"), default=True),
        Flag("own_skills", _("Players may invent skills that are not on the list")),
        Names(
            "skill_list",
            _("Skill list"),
            hint=_("One to a line. Split, merge or replace them; with an empty list, any skill goes."),
            vocabulary=SKILLS,
            default=DEFAULT_SKILLS,
            pasted=True,
        ),
    ]
