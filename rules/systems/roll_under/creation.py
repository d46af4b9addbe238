"""The limits on a new character."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from rules.sheets import Finding, Sheet
from rules.sheets.review import budget_findings, range_findings
from rules.system import Values
from rules.systems.roll_under.traits import ATTRIBUTES, SAMPLES, SKILLS


def review(sheet: Sheet) -> list[Finding]:
    return [*review_attributes(sheet["attributes"], sheet.options), *_review_skills(sheet)]


def review_attributes(attributes: Mapping[str, int], options: Values) -> Iterator[Finding]:
    yield from budget_findings("attributes", sum(attributes.values()), options["attribute_points"])
    limits = {"low": options["lowest_attribute"], "high": options["highest_attribute"]}
    for key, label in ATTRIBUTES.items():
        yield from range_findings("attributes", key, label, attributes[key], **limits)


def _review_skills(sheet: Sheet) -> Iterator[Finding]:
    skills, cap = sheet["skills"], sheet.options["skill_cap"]
    yield from budget_findings("skills", sum(skill["rank"] for skill in skills), sheet["skill_points"])
    names = [skill["name"] for skill in skills]
    for position, skill in enumerate(skills):
        name = SKILLS.label(skill["name"])
        if skill["name"] in names[:position]:
            yield Finding(
                f"twice_{skill['id']}", "skills", _("“%s” is on the sheet twice.") % name, over=True
            )
        elif skill["name"] not in SAMPLES:
            yield Finding(
                f"invented_{skill['id']}",
                "skills",
                _("“%s” is invented, so the GM has a say.") % name,
                about=skill["name"],
            )
        if cap and skill["rank"] > cap:
            sentence = _("%(name)s: a new character has from %(low)d to %(high)d.")
            yield Finding(
                f"capped_{skill['id']}",
                "skills",
                sentence % {"name": name, "low": 0, "high": cap},
                over=True,
                by=skill["rank"] - cap,
                about=skill["name"],
            )
