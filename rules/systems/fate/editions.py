"""All that tells the three games apart. The rest of this package asks an Edition, never which game it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.play import Moment
from rules.refusals import Words
from rules.system import Values
from rules.systems.fate.traits import APPROACHES, SKILLS, on_ladder


@dataclass(frozen=True)
class Milestone:
    """What one gives besides a change to the sheet, which they all do."""

    label: Words
    skill_points: int = 0
    refresh: int = 0
    heals: bool = False  # a severe consequence that is on the mend
    major: bool = False
    treats: Sequence[str] = ()  # consequences whose recovery it begins, with no roll
    heals_moderate: bool = False  # that is on the mend


MINOR = Milestone(_("Minor milestone"), treats=["moderate"])
SIGNIFICANT = Milestone(_("Significant milestone"), skill_points=1, heals=True, treats=["moderate", "severe"])
MAJOR = replace(SIGNIFICANT, label=_("Major milestone"), refresh=1, major=True)
BREAKTHROUGH = replace(MAJOR, refresh=0, heals_moderate=True)  # Condensed's major one


@dataclass(frozen=True, kw_only=True)
class Edition:
    key: str
    skills: Sequence[str]
    skill_label: Words
    skills_label: Words
    bottom: int  # of the ladder
    has_approaches: bool = False  # a fixed spread, in place of a pyramid that grows in columns
    cap: int | None = None  # that no advancement passes
    cap_gives_way: bool = False  # the pyramid's top is a cap until a major milestone
    fewest_aspects: int | None = None  # if the rest may be written in play

    tracks: Sequence[str]
    boxes: int
    added_boxes: tuple[int, int]  # by a skill at +1, and at +3
    one_box: bool  # a hit takes one box, worth its number; or else any number, worth 1 each
    stress_clears: Moment
    extreme: bool = False
    needs_treatment: bool = True
    waits_whole_scenario: bool = True  # a treated severe consequence; or else for the next milestone
    severe_sessions: int = 0  # that a severe consequence must last before a milestone clears it

    order: Mapping[str, Sequence[str]]  # by kind of conflict, with what breaks ties
    elective: bool = False
    helpers_need_skill: bool = True
    help_is_capped: bool = False
    defends_overcome: bool = False  # else it is only opposed, which earns no boost
    full_defence_is_focused: bool = False  # else it adds to every defence
    idle_defence_boosts: bool = False  # a full defence that was never rolled
    pays_after_conflict: bool = True  # for a concession; or else at once
    tie_discovers: bool = True
    failure_backfires: bool = True  # on an aspect that is in play already
    milestones: Mapping[str, Milestone]

    def rank_name(self, rank: int) -> str:
        return on_ladder(rank, self.bottom)


CORE = Edition(
    key="fate-core",
    skills=[skill for skill in SKILLS if skill != "academics"],
    skill_label=pgettext_lazy("Fate", "Skill"),
    skills_label=pgettext_lazy("Fate", "Skills"),
    bottom=-2,
    cap_gives_way=True,
    tracks=["physical", "mental"],
    boxes=2,
    added_boxes=(1, 2),
    one_box=True,
    stress_clears=Moment.CONFLICT,
    extreme=True,
    order={"physical": ["notice", "athletics", "physique"], "mental": ["empathy", "rapport", "will"]},
    milestones={"minor": MINOR, "significant": SIGNIFICANT, "major": MAJOR},
)

ACCELERATED = replace(
    CORE,
    key="fate-accelerated",
    skills=list(APPROACHES),
    skill_label=_("Approach"),
    skills_label=_("Approaches"),
    has_approaches=True,
    cap=5,
    cap_gives_way=False,
    fewest_aspects=3,
    tracks=["stress"],
    boxes=3,
    stress_clears=Moment.SCENE,
    extreme=False,
    needs_treatment=False,
    severe_sessions=2,
    order={"physical": ["quick"], "mental": ["careful"]},
    helpers_need_skill=False,
    defends_overcome=True,
    pays_after_conflict=False,
    failure_backfires=False,
)

CONDENSED = replace(
    CORE,
    key="fate-condensed",
    skills=list(SKILLS),
    bottom=-4,
    cap_gives_way=False,
    boxes=3,
    added_boxes=(1, 3),
    one_box=False,
    stress_clears=Moment.SCENE,
    extreme=False,
    waits_whole_scenario=False,
    elective=True,
    help_is_capped=True,
    defends_overcome=True,
    full_defence_is_focused=True,
    idle_defence_boosts=True,
    tie_discovers=False,
    milestones={
        "minor": replace(MINOR, treats=[]),
        "major": BREAKTHROUGH,
        "power_up": replace(BREAKTHROUGH, label=_("Major milestone, with a point of refresh"), refresh=1),
        "second_raise": replace(
            BREAKTHROUGH, label=_("Major milestone, with a second raise"), skill_points=2
        ),
        "full_power_up": replace(
            BREAKTHROUGH,
            label=_("Major milestone, with refresh and a second raise"),
            skill_points=2,
            refresh=1,
        ),
    },
)


class Options(dict[str, Any]):
    """A campaign's options, which every sheet and table has, and with them the game that they are for."""

    def __init__(self, game: Edition, chosen: Values) -> None:
        super().__init__(chosen)
        self.game = game


def edition(options: Values) -> Edition:
    assert isinstance(options, Options), "they come from Fate.options"
    return options.game
