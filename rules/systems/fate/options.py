"""The dials that the games leave to each table."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Flag, Input, Names, Number
from rules.play.picks import REAL_DICE
from rules.refusals import Words
from rules.system import Values
from rules.systems.fate import condition_lists, full_defence, scale, skill_roles, targets, weapons
from rules.systems.fate.editions import Edition
from rules.systems.fate.traits import TOP, TRACKS, TRAITS

STURDY = {"physical": "physique", "mental": "will"}  # the skill that lengthens each track


def skill_choices(game: Edition, options: Values) -> dict[str, Words]:
    chosen = [options.get(f"{track}_skill", skill) for track, skill in STURDY.items()]
    listed = [*(options.get("skill_list") or game.skills), *([] if game.has_approaches else chosen)]
    return {skill: TRAITS.label(skill) for skill in TRAITS.in_order(set(filter(None, listed)))}


def option_inputs(game: Edition, options: Values) -> list[Input]:
    elective = Flag("elective", _("Whoever has acted picks who goes next"), default=game.elective)
    return [
        *_under(_("Characters"), _characters(game)),
        *_under(_("Stress"), _stress(game, options)),
        *_under(_("At the table"), [elective, REAL_DICE]),
        *_under(game.skills_label, _skills(game, options)),
        *_under(pgettext_lazy("optional rules", "Dials"), _dials(game, options)),
    ]


def _under(heading: Words, inputs: list[Input]) -> list[Input]:
    return [replace(each, heading=heading) for each in inputs]


def _characters(game: Edition) -> list[Input]:
    top = Number("pyramid_top", _("Top of the skill pyramid"), low=1, high=TOP, default=4)
    return [
        Number("refresh", _("Starting refresh"), low=1, high=20, default=3),
        Number("free_stunts", _("Free stunts"), low=0, high=20, default=3),
        Number("aspects", _("Aspects"), hint=_("High concept and trouble count."), low=2, high=20, default=5),
        *([] if game.has_approaches else [top]),
    ]


def _stress(game: Edition, options: Values) -> list[Input]:
    return [
        *([] if game.has_approaches else _sturdy_skills(game, options)),
        Number("stress_boxes", _("Boxes on each stress track"), low=1, high=12, default=game.boxes),
        Names(
            "tracks",
            _("Stress tracks"),
            hint=_("One to a line. Add your own, such as Wealth, and attacks can be aimed at it."),
            vocabulary=TRACKS,
            default=game.tracks,
            keeps_order=True,
            limit=6,
        ),
        Flag("extreme", _("Extreme consequences"), default=game.extreme),
        condition_lists.DIAL,
    ]


def _sturdy_skills(game: Edition, options: Values) -> list[Input]:
    choices = {"": _("No skill"), **skill_choices(game, options)}
    labels = {
        "physical": _("Skill that adds physical stress boxes"),
        "mental": _("Skill that adds mental stress boxes"),
    }
    return [
        Choice(f"{track}_skill", labels[track], choices=choices, default=STURDY[track]) for track in STURDY
    ]


def _skills(game: Edition, options: Values) -> list[Input]:
    return [
        Names(
            "skill_list",
            game.skills_label,
            hint=_("Paste your own list: one to a line, or with commas, semicolons or tabs between."),
            vocabulary=TRAITS,
            default=sorted(game.skills),
            pasted=True,
        ),
        skill_roles.option(game, options),
    ]


def _dials(game: Edition, options: Values) -> list[Input]:
    """One that is the `detail_of` another is shown beneath it, while that is on."""
    return [
        weapons.DIAL,
        scale.DIAL,
        scale.LEVELS,
        full_defence.DIAL,
        targets.DIAL,
    ]
