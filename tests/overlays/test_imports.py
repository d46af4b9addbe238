"""Other tools' files, and Destino's own, fill an overlay's fields where their names match."""

import json

import pytest
from django.core.files.base import ContentFile
from django.utils import translation

from campaigns.models import Campaign, Member
from characters.importers import read_files
from characters.importers.plans import Corrections, Plan
from rules.systems import SYSTEMS, rules_from
from rules.systems.fate.condition_lists import NAMES
from tests.characters.files import brought
from tests.characters.foreign.samples import SAMPLES, block, boxes, fari, fatex, fco
from tests.overlays.additions import overlaid, text_for
from tests.play.game import call
from tests.systems.casts import gather_for

MORE = """
[[sections]]
key = "more"
fields = [
  { kind = "number", key = "debt", label = { en = "Debt", pt = "Dívida de jogo", de = "Schulden" } },
  { kind = "number", key = "doom", set_by = "gm" },
  { kind = "number", key = "plot", seen_by = "gm" },
  { kind = "text", key = "oath", aspect = true },
  { kind = "tick", key = "wanted" },
  { kind = "die", key = "luck_die" },
  { kind = "choice", key = "school", choices = [{ key = "fire" }, { key = "ice", label = { ru = "Лёд" } }] },
  { kind = "list", key = "spells", columns = [
    { kind = "text", key = "name" },
    { kind = "text", key = "does" },
  ] },
  { kind = "list", key = "bonds", aspect = true, columns = [{ kind = "text", key = "text" }] },
  { kind = "slots", key = "curses", slots = [{ key = "mild" }] },
  { kind = "ratings", key = "tongues", style = "ranks" },
]

[[built_in]]
key = "fate_points"
label = "Grit"

[[built_in]]
part = "trait"
key = "fight"
label = "Combat"
"""


def planned(content, role="gm", more=MORE, options=None, **corrections):
    campaign = Campaign(system="fate-core", chosen_options=options or {})
    campaign.draft_rules = rules_from(text_for("fate-core", more), "fate-core")
    [newcomer] = read_files([ContentFile(json.dumps(content).encode())])
    plan = Plan(Member(campaign=campaign, role=role), newcomer, Corrections(**corrections))
    return plan, campaign.rules.sheet(plan.values, campaign.options, npc=plan.is_npc)


def without_ids(value):
    is_rows = isinstance(value, list) and isinstance(value[0], dict)
    return [list(row.values())[1:] for row in value] if is_rows else value


@pytest.mark.parametrize(
    ("heading", "given", "key", "value"),
    [
        ("Skills", block("Skill", " SÓRCERY ", "+3"), "arts", {"sorcery": 3, "scrying": 0}),
        ("", block("Numeric", "Scrying", "2"), "arts", {"sorcery": 0, "scrying": 2}),
        (
            "",
            block("SlotTracker", "Sorcery", boxes([True, True, False])),
            "arts",
            {"sorcery": 2, "scrying": 0},
        ),
        ("Tongues", block("Skill", "Elvish", "2"), "tongues", {"Elvish": 2}),
        ("", block("Numeric", "divida  de-jogo", "12"), "debt", 12),
        ("", block("PointCounter", "Schulden:", "7"), "debt", 7),
        ("", block("PointCounter", "Mana", "1", max="2"), "mana", 1),
        ("Stress", block("SlotTracker", "Taint", [{}, {"checked": True}, {}]), "taint", [False, True, False]),
        (
            "Stress",
            block("SlotTracker", "Taint (Will)", boxes([True, False, False])),
            "taint",
            [True, False, False],
        ),
        ("Stress", block("SlotTracker", "Taint stress", boxes([False] * 5)), "taint", [False] * 3),
        ("", block("PointCounter", "Taint", "2"), "taint", [True, True, False]),
        ("Aspects", block("Text", "Oath", "Never again"), "oath", "Never again"),
        ("", block("Text", "Wanted", "", checked=True), "wanted", True),
        ("", block("DicePool", "Luck die", "", commands=["1d8"]), "luck_die", 8),
        ("", block("Text", "School", "ЛЁД"), "school", "ice"),
        ("Spells", block("Text", "Spark", "Lights a fire"), "spells", [["Spark", "Lights a fire"]]),
        ("", block("Text", "Spells", "Spark<br>Frost"), "spells", [["Spark", ""], ["Frost", ""]]),
        ("Bonds", block("Text", "First", "My sister"), "bonds", [["My sister"]]),
        ("Curses", block("Text", "Mild", "Hiccups"), "curses", {"mild": {"text": "Hiccups"}}),
        ("", block("PointCounter", "Grit", "5"), "fate_points", 5),
        ("Skills", block("Skill", "Combat", "2"), "skills", {"fight": 2}),
        ("Perícias", block("Skill", "Lutar", "2"), "skills", {"fight": 2}),
    ],
)
def test_a_fari_block_goes_to_the_field_of_its_name(heading, given, key, value):
    plan, sheet = planned(fari(6, {heading: [given]}))
    assert without_ids(sheet[key]) == value
    assert (plan.warnings, plan.custom_fields, sheet["notes"]) == ([], [], "")


@pytest.mark.parametrize(
    ("given", "kept", "warned"),
    [
        (block("Skill", "Sorcery", "9"), "Sorcery: 9", "does not fit"),
        (block("Numeric", "Debt", "a lot"), "Debt: a lot", "has no place"),
        (block("PointCounter", "Mana", "1", max="8"), "maximum in the file was 8", "does not fit"),
        (block("SlotTracker", "Taint", boxes([True] * 4)), "☒1 ☒2 ☒3 ☒4", "does not fit"),
        (block("Skill", "Sorcery", "", checked=True), "Ticked: Sorcery", "has no place"),
        (block("InfoText", "Oath", "Write it here"), "Oath: Write it here", "has no place"),
        (block("Numeric", "Doom", "3"), "Doom: 3", "for the GM to set"),
        (block("Numeric", "Plot", "3"), "Plot: 3", "has no place"),
    ],
)
def test_what_that_field_will_not_take_is_kept_and_warned_of(given, kept, warned):
    plan, sheet = planned(fari(6, {"": [given]}), role="player")
    assert kept in sheet["notes"]
    assert [warned in each for each in plan.warnings] == [True]
    assert (sheet["arts"]["sorcery"], sheet["oath"], sheet["doom"], sheet["plot"]) == (0, "", 0, 0)


@pytest.mark.parametrize(
    ("given", "marks", "kept"),
    [
        (
            block("SlotTracker", "Taint", [True, False, True, False, True]),
            [True, False, True],
            "its boxes in the file were ☒ ☐ ☒ ☐ ☒",
        ),
        (block("Numeric", "Taint", "5"), [True] * 3, "5"),
    ],
)
def test_a_track_keeps_its_own_length(given, marks, kept):
    _plan, sheet = planned(fari(6, {"": [given]}))
    assert (sheet["taint"], sheet["notes"]) == (marks, f"Taint: {kept}")


def test_an_active_fatex_condition_ticks_a_tick_in_spite_of_its_unused_box():
    content = fatex()
    content["items"] = [
        {"type": "consequence", "system": {"label": "Wanted", "type": 1, "active": True, "boxAmount": 1}}
    ]
    _plan, sheet = planned(content)
    assert (sheet["wanted"], "Wanted" in sheet["notes"]) == (True, False)


def test_foundrys_skills_tracks_aspects_and_conditions_are_matched_too():
    official, other = fco(), fatex()
    official["system"]["skills"]["x"] = {"name": "Sorcery", "rank": 3}
    official["system"]["aspects"]["x"] = {"name": "Oath", "value": "Never again", "notes": "Sworn at sea."}
    official["system"]["tracks"] |= {
        "x": {"name": "Taint", "box_values": [True, False, False], "label": "none"},
        "y": {"name": "Wanted", "box_values": [True]},
    }
    other["items"] += [
        {"type": "skill", "name": "Sorcery", "system": {"rank": 3}},
        {
            "type": "aspect",
            "system": {"label": "Oath", "value": "Never again", "description": "Sworn at sea."},
        },
        {"type": "stress", "name": "Taint", "system": {"size": 3, "value": 1, "labelType": 1}},
        {"type": "consequence", "name": "Wanted", "system": {"type": 1, "active": True}},
    ]
    for content in official, other:
        _plan, sheet = planned(content)
        assert (sheet["arts"]["sorcery"], sheet["taint"][0], sheet["wanted"]) == (3, True, True)
        assert (sheet["oath"], "Oath: Sworn at sea." in sheet["notes"]) == ("Never again", True)
        assert sheet["skills"] == {"physique": 1, "notice": 3, "Semaphore": 2}


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_file_that_names_nothing_of_the_overlays_goes_where_it_would_without(sample):
    [newcomer] = read_files([ContentFile(json.dumps(sample).encode())])
    usual = Plan(Member(campaign=Campaign(system="fate-core"), role="gm"), newcomer)
    plan, _sheet = planned(sample, more=MORE.partition("[[built_in]]")[0].replace('"mild"', '"old"'))
    assert [(each.label, each.place) for each in plan.placements] == [
        (each.label, each.place) for each in usual.placements
    ]
    assert plan.warnings == usual.warnings


def with_conditions(content):
    rules = SYSTEMS["fate-condensed"]
    [dial] = [each for each in rules.option_inputs(rules.options({})) if each.key == "conditions"]
    campaign = Campaign(system=rules.key, chosen_options={dial.key: dial.clean("toolkit")})
    [newcomer] = read_files([ContentFile(json.dumps(content).encode())])
    plan = Plan(Member(campaign=campaign, role="gm"), newcomer)
    sheet = rules.sheet(plan.values, campaign.options)
    marks = {each.name: sheet[dial.key][each.key]["marked"] for each in sheet.fields[dial.key].slots}
    return plan, {name: marked for name, marked in marks.items() if marked}


def named_boxes(*pairs):
    return [{"label": label, "checked": marked} for label, marked in pairs]


@pytest.mark.parametrize(
    ("given", "marked", "warnings"),
    [
        (block("SlotTracker", "ANGRY (1)", boxes([True])), {"Angry": 1}, 0),
        (block("SlotTracker", "Hungry", boxes([False])), {}, 0),
        (block("Text", "Broken", "", checked=True), {"Broken": 2}, 0),
        (
            block("SlotTracker", "Fleeting", named_boxes(("Angry", False), ("Frightened", True))),
            {"Frightened": 1},
            0,
        ),
        (
            block("SlotTracker", "Lasting", named_boxes(("Wounded", True), ("Cursed", True))),
            {"Wounded": 1},
            1,
        ),
        (block("SlotTracker", "Angry", boxes([True, True])), {"Angry": 1}, 1),
        (block("SlotTracker", "Sleepy", boxes([True])), {}, 1),
    ],
)
def test_a_fari_block_marks_the_condition_of_its_name(given, marked, warnings):
    plan, found = with_conditions(fari(6, {"Conditions": [given]}))
    assert (found, len(plan.warnings)) == (marked, warnings), plan.warnings


def test_foundrys_conditions_are_marked_in_any_language():
    with translation.override("ru"):
        angry = NAMES.label("angry")
    official, other = fco(), fatex()
    official["system"]["tracks"] = {
        "x": {"name": angry, "box_values": [True], "harm_can_absorb": 1, "aspect": {"as_name": True}},
        "y": {
            "name": "Broken",
            "box_values": [True, True],
            "harm_can_absorb": 4,
            "aspect": {"as_name": True},
        },
        "z": {"name": "Hungry", "boxes": 1, "harm_can_absorb": 2},
    }
    other["items"] = [
        {"type": "consequence", "name": angry, "system": {"type": 1, "active": True}},
        {"type": "consequence", "name": "Broken", "system": {"type": 1, "boxAmount": 2, "boxValues": 3}},
    ]
    for content in official, other:
        plan, found = with_conditions(content)
        assert (found, plan.custom_fields) == ({"Angry": 1, "Broken": 2}, [])


def test_the_preview_can_send_a_matched_skill_elsewhere():
    content = fari(6, {"Skills": [block("Skill", "Sorcery", "3"), block("Skill", "Lore", "1")]})
    [number] = [each.number for each in planned(content)[0].placements if each.place == "arts"]
    _plan, sheet = planned(content, places={number: "skills"})
    assert (sheet["arts"]["sorcery"], sheet["skills"]) == (0, {"lore": 1, "Sorcery": 3})


def test_a_character_file_keeps_an_overlays_fields_and_its_extra_fields_find_theirs(db):
    game = overlaid("fate-core")
    gm, hero = game.cast.gm, game.iara
    hero.write(skills={"physique": 3}, physical_stress={"4": True}, arts={"sorcery": 3}, taint={"2": True})
    game.set_options(conditions="toolkit")
    hero.write(mana=4, conditions={"hungry": {"marked": 1}})
    file = call(gm, "get", hero.path + "export/")
    copy, warnings = brought(gm, file)
    assert (copy["sheet"], warnings) == (call(gm, "get", hero.path)["sheet"], [])
    notes = brought(gather_for("fate-core", "2").gm, file)[0]["sheet"]["notes"]
    assert [each in notes for each in ("Sorcery 3", "Hungry: Boxes marked: 1", "Angry")] == [
        True,
        True,
        False,
    ]

    by_hand = {"key": "extra_1", "label": "mana", "kind": "pool", "extra": True, "value": 1, "sight": "sheet"}
    copy, warnings = brought(
        gm, {"format": "destino-character", "system": "fate-core", "name": "Old", "fields": [by_hand]}
    )
    assert (copy["sheet"]["mana"], "extra_1" in copy["sheet"], warnings) == (1, False, [])
