"""What a GM chooses about a counter, for pages and API alike."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from characters.access import characters_for
from characters.models import Character
from counters.access import presets_for
from counters.models import Counter, Visibility
from rules.counters.filling import MAX_BOXES, MAX_LEVELS, MODES
from rules.counters.shapes import FAILURE, KINDS, LEVEL_INPUTS, MAIN, PRESETS, SIDES, SUCCESS
from rules.inputs import Choice, Flag, Input, Number, Text
from rules.nested import Record, Several
from rules.play.picks import Pick
from rules.refusals import Words
from rules.vocabulary import natural_order
from scenes.access import scenes_for
from scenes.models import Scene

PARTY = "party"  # as a home: one counter for each player character

NAME = Text("name", pgettext_lazy("of a thing", "Name"), limit=100, required=True)
VISIBILITY = Choice(
    "visibility",
    _("Players see"),
    hint=_("A trigger stays yours until it fires and you reveal it."),
    choices={
        Visibility.OPEN.value: _("Its levels and what is written"),
        Visibility.PROGRESS.value: _("Only how far it has got"),
        Visibility.HIDDEN.value: _("Nothing"),
    },
    default=Visibility.OPEN.value,
)
MODE = Choice("mode", _("A consequence marks"), choices=MODES)
WRITTEN = Flag("written", _("Conditions are written in words"))
ROUND = Flag("round", _("Drawn round, as a clock"))
ARCHIVED = Flag("archived", _("Archived"))
SEGMENTS = Number("segments", _("Segments, for a clock"), low=1, high=MAX_BOXES, default=6)
BY = Number("by", _("Segments"), low=-MAX_BOXES, high=MAX_BOXES, default=1)
LABELS = [Text(side, label, limit=60) for side, label in SIDES.items()]
CONDITION = Text("text", pgettext_lazy("counter", "Condition"))

SIDE = Choice(
    "side", _("Side"), choices={MAIN: "", SUCCESS: SIDES[SUCCESS], FAILURE: SIDES[FAILURE]}, default=MAIN
)
OWN_SHAPE = (
    Choice("kind", _("Kind"), choices=KINDS, default="situation"),
    Several("levels", "", item=Record("level", "", inputs=[SIDE, *LEVEL_INPUTS]), limit=2 * MAX_LEVELS),
)


def home_input(member: Member, more: Mapping[str, Words] | None = None) -> Pick:
    """Gives the key of a scene or a character. Its choices read `scene:7` and `character:12`."""
    scenes = {f"scene:{each.pk}": each for each in scenes_for(member).order_by("-pk")}
    by_name = sorted(characters_for(member).defer("values"), key=lambda each: natural_order(each.name))
    characters = {f"character:{each.pk}": each for each in by_name}
    homes: dict[str, Scene | Character] = {**scenes, **characters}
    return Pick(
        "home",
        _("Belongs to"),
        choices={"": _("Campaign"), **(more or {}), **{choice: each.name for choice, each in homes.items()}},
        groups=dict.fromkeys(scenes, str(_("Scenes"))) | dict.fromkeys(characters, str(_("Characters"))),
        meanings={choice: each.key for choice, each in homes.items()},
    )


def home_choice(counter: Counter) -> str:
    if counter.scene_id:
        return f"scene:{counter.scene_id}"
    return f"character:{counter.character_id}" if counter.character_id else ""


def preset_input(member: Member) -> Choice:
    saved = {str(preset.pk): preset.name for preset in presets_for(member)}
    choices = {**{key: shape.name for key, shape in PRESETS.items()}, **saved}
    groups = dict.fromkeys(saved, str(_("Your presets")))
    return Pick(
        "preset",
        _("Shape"),
        choices=choices,
        groups=groups,
        meanings={key: key for key in choices},
        default="character",
    )


def new_inputs(member: Member) -> list[Input]:
    name = replace(NAME, required=False, hint=_("Empty for the shape's own."))
    return [preset_input(member), name, home_input(member), VISIBILITY, SEGMENTS]


def settings_inputs(member: Member, counter: Counter) -> list[Input]:
    common: list[Input] = [NAME, home_input(member), VISIBILITY]
    # A contest is a race, so both its tracks fill from the bottom.
    return [*common, *LABELS] if counter.kind == "contest" else [*common, MODE, WRITTEN, ROUND]
