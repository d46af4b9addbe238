from random import Random

import pytest
from django.utils import translation

from campaigns.models import Campaign, Member
from characters.layouts import LONGEST_KEPT, sheet_of
from rules.systems import SYSTEMS
from tests.characters.sheets import any_character


def layout(values, **options):
    campaign = Campaign(system="fate-core", chosen_options=options)
    return sheet_of(campaign, campaign.rules, values, npc=False, custom=[]).sections


def described(sheet):
    return [
        (key, type(field), str(field.label), field.load(None), sheet[key])
        for key, field in sheet.fields.items()
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_kept_layout_is_the_one_that_the_rules_would_give(system):
    random, campaign = Random(system), Campaign(system=system)
    characters = [any_character(random, Member(campaign=campaign)) for _ in range(6)]
    for language in "en", "ru":
        with translation.override(language):
            for each in characters:
                more = {"npc": each.is_npc, "custom": each.custom_fields}
                fresh = campaign.rules.sheet(each.values, campaign.options, **more)
                assert described(sheet_of(campaign, campaign.rules, each.values, **more)) == described(fresh)


def test_a_layout_is_shared_until_something_that_it_follows_from_differs():
    first = layout({"skills": {"physique": 1}, "fate_points": 3})

    assert layout({"skills": {"physique": 1}, "fate_points": 2, "description": "Tall"}) is first
    assert layout({"skills": {"physique": 3}, "fate_points": 3}) != first
    assert layout({"skills": {"physique": 1}, "fate_points": 3}, refresh=5) != first


def test_one_that_follows_from_a_long_text_is_not_kept():
    values = {"stunts": [{"id": "a", "name": "x" * LONGEST_KEPT}]}
    assert layout(values) is not layout(values)
