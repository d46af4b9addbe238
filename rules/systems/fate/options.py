"""The dials that the games leave to each table."""

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input, Names, Number
from rules.play.picks import REAL_DICE
from rules.refusals import Words
from rules.system import Values
from rules.systems.fate import full_defence
from rules.systems.fate.editions import Edition
from rules.systems.fate.traits import TOP, TRACKS, TRAITS

STURDY = {"physical": "physique", "mental": "will"}  # the skill that lengthens each track


def skill_choices(game: Edition, options: Values) -> dict[str, Words]:
    chosen = [options.get(f"{track}_skill", skill) for track, skill in STURDY.items()]
    listed = [*(options.get("skill_list") or game.skills), *([] if game.has_approaches else chosen)]
    return {skill: TRAITS.label(skill) for skill in TRAITS.in_order(set(filter(None, listed)))}


def option_inputs(game: Edition, options: Values) -> list[Input]:
    return [
        Number("refresh", _("Starting refresh"), low=1, high=20, default=3),
        Number("free_stunts", _("Free stunts"), low=0, high=20, default=3),
        Number("aspects", _("Aspects"), hint=_("High concept and trouble count."), low=2, high=20, default=5),
        Number("stress_boxes", _("Boxes on each stress track"), low=1, high=12, default=game.boxes),
        *([] if game.has_approaches else _skill_inputs(game, options)),
        Flag("extreme", _("Extreme consequences"), default=game.extreme),
        Flag("elective", _("Whoever has acted picks who goes next"), default=game.elective),
        full_defence.DIAL,
        REAL_DICE,
        Names(
            "tracks",
            _("Stress tracks"),
            hint=_("One to a line. Add your own, such as Wealth, and attacks can be aimed at it."),
            vocabulary=TRACKS,
            default=game.tracks,
            keeps_order=True,
            limit=6,
        ),
        Names(
            "skill_list",
            game.skills_label,
            hint=_("Paste your own list: one to a line, or with commas, semicolons or tabs between."),
            vocabulary=TRAITS,
            default=sorted(game.skills),
            pasted=True,
        ),
    ]


def _skill_inputs(game: Edition, options: Values) -> list[Input]:
    choices = {"": _("No skill"), **skill_choices(game, options)}
    labels = {
        "physical": _("Skill that adds physical stress boxes"),
        "mental": _("Skill that adds mental stress boxes"),
    }
    return [
        Number("pyramid_top", _("Top of the skill pyramid"), low=1, high=TOP, default=4),
        *(
            Choice(f"{track}_skill", labels[track], choices=choices, default=STURDY[track])
            for track in STURDY
        ),
    ]
