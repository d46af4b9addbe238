"""Other tools' files fill what Fate's dials add. The samples are shaped as those tools' own templates are."""

import json

import pytest
from django.core.files.base import ContentFile
from django.utils import translation

from campaigns.models import Campaign, Member
from characters.importers import read_files
from characters.importers.plans import Plan
from rules.systems.fate import scale
from rules.systems.fate.condition_lists import DIAL
from tests.characters.foreign.samples import block, boxes, fari

CONDITIONS = [
    {"name": "In Peril", "kind": "sticky", "worth": 4},
    {"name": "Indebted", "kind": "sticky", "boxes": 5},
    {"name": "Disfavored", "kind": "sticky"},
    {"name": "demoralized", "kind": "severe"},
]


def imported(content):
    options = {"conditions": DIAL.clean(CONDITIONS), "weapons": True, "scale": True}
    campaign = Campaign(system="fate-condensed", chosen_options=options)
    [newcomer] = read_files([ContentFile(json.dumps(content).encode())])
    plan = Plan(Member(campaign=campaign, role="gm"), newcomer)
    assert plan.custom_fields == []
    return campaign.rules.sheet(plan.values, campaign.options)


def in_fari(heading, *blocks):
    return fari(6, {heading: list(blocks)})


def in_fco(*items, **track):
    tracks = {"x": {"label": "none", "aspect": "No", "enabled": True, **track}} if track else {}
    return {"name": "Dalva", "system": {"aspects": {}, "tracks": tracks}, "items": items}


def in_fatex(kind, name="", **data):
    return {
        "name": "Veit",
        "system": {"fatepoints": {}},
        "items": [{"type": kind, "name": name, "system": data}],
    }


def fatex_condition(**data):
    return in_fatex("consequence", "New consequence", type=1, boxAmount=1, boxValues=0, **data)


def extra(name, text, active=True):
    return {"type": "Extra", "name": name, "system": {"description": {"value": text}, "active": active}}


def when_marked(text):
    return {"name": text, "when_marked": True, "as_name": False}


@pytest.mark.parametrize(
    ("content", "marked", "notes"),
    [
        (in_fari("Conditions", block("Text", "4 - In peril", "", checked=True)), {"In Peril": 1}, ""),
        (in_fari("Conditions", block("Text", "4 - In peril", "", checked=False)), {}, ""),
        (
            in_fari("Stress and conditions", block("Text", "4 - In peril", "Cornered", checked=True)),
            {"In Peril": 1},
            "4 - In peril: Cornered",
        ),
        (in_fari("", block("SlotTracker", "Indebted", boxes([True, False, True]))), {"Indebted": 2}, ""),
        (in_fari("", block("SlotTracker", "Disfavoured (sticky)", [True])), {"Disfavored": 1}, ""),
        (
            in_fari("", block("SlotTracker", "Demoralised", [True, True])),
            {"Demoralized": 1},
            "Demoralised: its boxes in the file were ☒ ☒",
        ),
        (
            in_fari("Consequences", block("Text", "Severe", "Demoralized", checked=True)),
            {"Demoralized": 1},
            "",
        ),
        (
            in_fari("Consequências", block("Text", "suave", "Tornozelo torcido", checked=True)),
            {},
            "Consequence (suave): Tornozelo torcido",
        ),
        (in_fari("Stress", block("SlotTracker", "Mental", boxes([False] * 2))), {}, ""),
        (
            in_fco(name="In Peril", box_values=[True], harm_can_absorb=4, aspect=when_marked("Cornered")),
            {"In Peril": 1},
            "In Peril: Cornered",
        ),
        (in_fco(name="In Peril", boxes=1, harm_can_absorb=4, aspect=when_marked("")), {}, ""),
        (in_fco(name="Indebted", box_values=[True] * 3 + [False] * 2), {"Indebted": 3}, ""),
        (
            in_fco(name="Mild Consequence", boxes=0, harm_can_absorb=2, aspect=when_marked("Winded")),
            {},
            "Mild Consequence: Winded",
        ),
        (fatex_condition(label="In Peril", active=True), {"In Peril": 1}, ""),
        (fatex_condition(label="Sticky", value="In Peril", active=True), {"In Peril": 1}, ""),
        (fatex_condition(label="Sticky", value="In Peril", active=False), {}, ""),
        (in_fatex("stress", "Indebted", size=5, value=3), {"Indebted": 2}, ""),
        (in_fatex("stress", "Indebted", size=5, value=3, disabled=True), {}, "Indebted (switched off): 3"),
    ],
)
def test_conditions_arrive_marked_or_clear_and_their_words_are_kept_once(content, marked, notes):
    sheet = imported(content)
    marks = {each.name: sheet["conditions"][each.key]["marked"] for each in sheet.fields["conditions"].slots}
    assert ({name: count for name, count in marks.items() if count}, sheet["notes"]) == (marked, notes)


@pytest.mark.parametrize(
    ("content", "weapons", "armour", "also_in"),
    [
        (
            in_fari("Weapons", block("Text", "Harpoon", "Weapon:2"), block("Numeric", "Knife", "1")),
            {"Harpoon": 2, "Knife": 1},
            {},
            [],
        ),
        (in_fari("Armor", block("Skill", "Coat", "3")), {}, {"Coat": 3}, []),
        (in_fari("", block("Text", "Оружие", "Гарпун 2<br>Нож (1)")), {"Гарпун": 2, "Нож": 1}, {}, []),
        (in_fari("", block("Text", "Gear", "Axe (Weapon: 3), Mail (Armour 2)")), {"Axe": 3}, {"Mail": 2}, []),
        (in_fari("", block("Text", "Gear", "Axe, Weapon:3<br>Rope")), {"Axe": 3}, {}, ["notes"]),
        (in_fari("Weapons", block("Text", "Axe", "Rusty")), {}, {}, ["notes"]),
        (in_fari("Weapons", block("Text", "Axe", "Weapon:99")), {}, {}, ["notes"]),
        (in_fari("Weapons", block("Numeric", "Range", "0")), {}, {}, ["notes"]),
        (in_fari("", block("Text", "Power", "Turret: gives Weapon: 1")), {"Turret": 1}, {}, ["notes"]),
        (in_fari("Skills", block("Skill", "Weapons", "3")), {}, {}, []),
        (in_fari("", block("Text", "Story", "Drew a weapon 2 times")), {}, {}, ["notes"]),
        (in_fari("Stunts", block("Text", "Claws (Weapon:2)", "")), {"Claws": 2}, {}, ["stunts"]),
        (in_fco(extra("Cutlass", "<p>Weapon:2</p>")), {"Cutlass": 2}, {}, []),
        (in_fco(extra("Suit", "Armor:2 and flies. Weapon:1")), {"Suit": 1}, {"Suit": 2}, ["extras"]),
        (in_fco(extra("Sting", '<section class="secret">Weapon:4</section>')), {}, {}, ["extras"]),
        (in_fatex("stunt", "Thick hide", description="Armor:1"), {}, {"Thick hide": 1}, ["stunts"]),
    ],
)
def test_whatever_has_a_rating_is_listed_as_a_weapon_or_armour(content, weapons, armour, also_in):
    sheet = imported(content)
    listed = [{row["name"]: row["rating"] for row in sheet[key]} for key in ("weapons", "armour")]
    assert listed == [weapons, armour]
    assert [key for key in ("stunts", "extras", "notes") if sheet[key]] == also_in


def test_an_extra_that_is_switched_off_is_put_away():
    [row] = imported(in_fco(extra("Cutlass", "Weapon:2", active=False)))["weapons"]
    assert (row["rating"], row["put_away"]) == (2, True)


def test_scale_is_read_by_the_name_of_its_level_in_any_language():
    with translation.override("ru"):
        legendary = scale.NAMES.label("legendary")
    sheets = [
        imported(in_fari("", block("Text", "SCALE", "supernatural"))),
        imported(in_fatex("aspect", label="Scale", value=legendary)),
        imported(in_fco(extra("Scale", "Godlike"))),
        imported(in_fari("", block("Text", "Scale", "Huge"))),
    ]
    assert [(each["scale"], each["notes"]) for each in sheets] == [
        ("1", ""),
        ("3", ""),
        ("4", ""),
        ("", "Scale: Huge"),
    ]
