"""The sheet."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.paying import POINTS
from rules.inputs import Choice, Flag, Number, Text
from rules.sheets import Credit, Due, Field, List, Pool, Ratings, Section, Sight, State, TextField
from rules.system import Values
from rules.systems.fate import conditions, scale, stress, stunts, weapons
from rules.systems.fate.consequences import consequences
from rules.systems.fate.creation import shape
from rules.systems.fate.editions import edition
from rules.systems.fate.points import CONCEDED, OWED
from rules.systems.fate.traits import TOP, TRAITS

ASPECTS = [
    TextField(
        "high_concept", _("High concept"), hint=_("Who you are, in one phrase."), is_aspect=True, on_card=True
    ),
    TextField(
        "trouble",
        _("Trouble"),
        hint=_("What keeps making your life harder."),
        is_aspect=True,
        is_trouble=True,
    ),
    List(
        "aspects",
        _("Other aspects"),
        hint=_("A relationship, a possession, a belief: anything that could help or hinder."),
        columns=[Text("text", _("Aspect"), required=True)],
        add_label=_("Write an aspect"),
        is_aspect=True,
    ),
]
EXTRAS = List(
    "extras",
    _("Extras"),
    hint=_("Gear, magic, a ship: whatever your setting gives rules of its own."),
    columns=[stunts.NAME, stunts.EFFECT],
    add_label=_("Name an extra"),
)


def sections(stored: Values, options: Values, *, npc: bool) -> list[Section]:
    own = [stunts.stunts(stored, options), *([] if npc else [stunts.refresh(stored, options)])]
    harms = [] if npc and stress.is_nameless(stored) else stress.harms(options)
    lengths = [stress.length(stored, options, harm) for harm in harms]
    return [
        Section("condition", _("Condition"), _condition(stored, options, npc=npc), aside=True),
        Section("aspects", _("Aspects"), ASPECTS),
        Section("skills", edition(options).skills_label, [_skills(options, npc=npc)]),
        Section("stunts", _("Stunts"), own),
        *weapons.sections(stored, options),
        Section("extras", _("Extras"), [EXTRAS]),
        *scale.sections(options),
        Section("boxes", _("Stress boxes"), lengths, aside=True, on_paper=False),
        *(
            []
            if npc
            else [
                Section(
                    "milestones", _("Milestones"), _milestones(stored, options), aside=True, on_paper=False
                )
            ]
        ),
    ]


def _skills(options: Values, *, npc: bool) -> Ratings:
    game = edition(options)
    return Ratings(
        "skills",
        game.skills_label,
        hint=_("Whatever is not here rolls at 0."),
        trait_label=game.skill_label,
        low=game.bottom,
        high=TOP,
        vocabulary=TRAITS,
        offered=options["skill_list"],
        shape={} if npc else shape(options),
        rank_name=game.rank_name,
        shows_unrated=game.has_approaches and not npc,
        move="test",
        is_lent=True,
        on_card=True,
    )


def _condition(stored: Values, options: Values, *, npc: bool) -> list[Field]:
    game = edition(options)
    lasting_harm = conditions.conditions if conditions.are_on(options) else consequences
    harm: list[Field] = [*stress.named_tracks(stored, options), lasting_harm(stored, options)]
    if npc:
        mooks = _("More than one is a group, with a box for every two, whatever its kind.")
        return [
            State.of(stress.NAMELESS),
            State.of(replace(stress.MOB, hint=mooks) if game.has_approaches else stress.MOB),
            *(stress.nameless_gauges(stored, options) if stress.is_nameless(stored) else harm),
            Due(OWED, _("Points for the GM's next scene")),
        ]
    start = max(stunts.refresh(stored, options).load(stored.get("refresh")), stunts.LEAST_REFRESH)
    conceded = Due(CONCEDED, _("Points due when the conflict ends"))
    return [
        Pool(POINTS, _("Fate points"), start=start, is_coin=True),
        *harm,
        *([conceded] if game.pays_after_conflict else []),
        Due(OWED, _("Points due when the scene ends")),
    ]


def _milestones(stored: Values, options: Values) -> list[Field]:
    milestones = edition(options).milestones
    kinds = {key: each.label for key, each in milestones.items()}
    last = milestones.get(stored.get("milestone", ""))
    kind = Choice(
        "milestone", _("The last one"), choices={"": pgettext_lazy("milestone", "None yet"), **kinds}
    )
    raises = Number("skill_points", _("Raises to spend"), low=0, high=99, default=0)
    # Older sheets note only their last milestone.
    concept = Flag("new_concept", _("A new high concept"), default=bool(last and last.major))
    return [
        State.of(kind, set_by=Sight.GM),
        Credit.of(Number("changes", _("Changes to make"), low=0, high=99, default=0), set_by=Sight.GM),
        Credit.of(raises, saves_up=True, set_by=Sight.GM),
        Credit.of(concept, set_by=Sight.GM),
        Credit.of(Flag("new_stunt", _("A stunt for the new refresh")), set_by=Sight.GM),
        State.of(Text("scar", _("An old extreme consequence to reword")), set_by=Sight.GM),
    ]
