"""The roll-under sheet."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Flag, Name, Number
from rules.sheets import Figure, Health, List, Scores, Section
from rules.sheets.rows import Row
from rules.system import Values
from rules.systems.roll_under import target
from rules.systems.roll_under.traits import ATTRIBUTES, AVERAGE, GROUPS, HIGHEST, SAMPLES, SKILLS, TRAITS
from rules.vocabulary import Vocabulary

OTHER_TRAITS = Vocabulary(ATTRIBUTES)
SKILL_COLUMNS = (
    Name("name", pgettext_lazy("roll-under", "Skill"), vocabulary=SKILLS, required=True),
    Number("rank", _("Points"), low=0, high=HIGHEST, default=1),
    Choice("base", _("Base attribute"), choices=ATTRIBUTES, default="intelligence"),
    Flag("combat", _("Combat skill"), folded=True),
    Flag("ranged", _("Used at range"), folded=True),
)


def sections(stored: Values, options: Values, *, npc: bool) -> list[Section]:
    attributes = dict.fromkeys(ATTRIBUTES, AVERAGE) | stored.get("attributes", {})
    spent_on_skills = sum(skill["rank"] for skill in stored.get("skills", ()))

    def tally(spent: int, budget: int) -> str:
        return "" if npc else _("%(spent)d of %(budget)d points") % {"spent": spent, "budget": budget}

    def test_value(skill: Row) -> int:
        return int(attributes[skill["base"]] + skill["rank"])

    scores = Scores(
        "attributes",
        _("Attributes"),
        hint=_("An average human has 2 in each."),
        tally=tally(sum(attributes.values()), options["attribute_points"]),
        trait_label=_("Attribute"),
        vocabulary=TRAITS,
        offered=list(ATTRIBUTES),
        start=AVERAGE,
        low=0,
        high=HIGHEST,
        rank_name=str,
        move="test",
    )
    skills = List(
        "skills",
        pgettext_lazy("roll-under", "Skills"),
        hint=_("1 beginner · 2 practitioner · 3 could live off it · 4 professional · 5 among the best"),
        tally=tally(spent_on_skills, target.skill_points(attributes)),
        columns=SKILL_COLUMNS,
        add_label=_("Or invent a skill"),
        folded_label=_("Combat"),
        samples={key: {"base": sample.base, "combat": sample.combat} for key, sample in SAMPLES.items()},
        sample_groups=[(group, list(samples)) for group, samples in GROUPS],
        worth=test_value,
        move="test",
        on_card=True,
        other_traits=OTHER_TRAITS,
    )
    condition = [
        Health(
            "hit_points",
            _("Hit points"),
            maximum=target.hit_points(attributes),
            empty_label=_("Down"),
            out_as="down",
        ),
        Figure("melee_bonus", _("Melee damage bonus"), value=target.damage_bonus(attributes["strength"])),
        Figure("ranged_bonus", _("Ranged bonus"), value=target.damage_bonus(attributes["dexterity"])),
        Figure("skill_points", _("Skill points"), value=target.skill_points(attributes)),
    ]
    return [
        Section("condition", _("Condition"), condition, aside=True),
        Section("attributes", _("Attributes"), [scores]),
        Section("skills", pgettext_lazy("roll-under", "Skills"), [skills]),
    ]
