import base64
import json
import random
from copy import deepcopy

import pytest
from django.core.files.base import ContentFile

from campaigns.models import Campaign, Member
from characters.importers import read_files
from characters.importers.foreign.markup import prose
from characters.importers.plans import Plan
from rules.refusals import Refusal
from rules.systems import SYSTEMS
from tests.characters.files import bring, brought
from tests.characters.foreign.samples import ASPECTS, MARKS, SAMPLES, STUNT, block, boxes, fari, fatex, fco
from tests.characters.pictures import upload
from tests.systems.casts import gather_for


class Imported:
    """A plan and its sheet, with no database."""

    def __init__(self, content, system="fate-core"):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        member = Member(campaign=Campaign(system=system), role="gm")
        self.plans = [Plan(member, each) for each in read_files([ContentFile(content)])]
        plan = self.plan = self.plans[0]
        self.sheet = SYSTEMS[system].sheet(plan.values, member.campaign.options, custom=plan.custom_fields)
        self.extras = {spec["label"]: self.sheet[spec["key"]] for spec in plan.custom_fields}

    def __getitem__(self, key):
        return self.sheet[key]

    @property
    def gist(self):
        return {
            "name": self.plan.name,
            "aspects": [self["high_concept"], self["trouble"], *(each["text"] for each in self["aspects"])],
            "skills": self["skills"],
            "stunts": [(each["name"], each["text"]) for each in self["stunts"]],
            "harm": (self["physical_stress"], self["consequences"]["mild"]["text"]),
            "points": (self["fate_points"], self["refresh"]),
        }


GIST = {
    "name": "Inês",
    "aspects": list(ASPECTS.values()),
    "skills": {"physique": 1, "notice": 3, "Semaphore": 2},
    "stunts": [STUNT],
    "harm": (MARKS, "Winded"),
    "points": (2, 4),
}
each_sample = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)


def retyped(value, change):
    if isinstance(value, dict):
        return {key: retyped(each, change) for key, each in value.items()}
    return [retyped(each, change) for each in value] if isinstance(value, list) else change(value)


@each_sample
def test_every_format_gives_the_same_character_however_it_was_saved(sample):
    text = json.dumps(sample, indent=2, ensure_ascii=False)
    savings = [
        sample,
        *(text.replace("\n", "\r\n").encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be")),
        retyped(sample, lambda each: each if isinstance(each, str) else json.dumps(each)),
        retyped(sample, lambda each: float(each) if str(each).isdigit() else each),
        sample | {"version": 1},
        {key: each for key, each in sample.items() if key not in ("version", "fariType")},
        {"fariType": "character", "entity": sample},
    ]
    for saved in savings:
        imported = Imported(saved)
        assert imported.gist == GIST
        assert imported.plan.warnings == [
            "Not on the campaign's list, and kept as the character's own: Semaphore."
        ]


@each_sample
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_words_are_lost_in_any_game(sample, system):
    kept = json.dumps(Imported(sample, system).plan.values)
    assert [
        words
        for words in [*ASPECTS.values(), "Semaphore", STUNT[0], "Even at night.", "Winded"]
        if words not in kept
    ] == []


def test_fari_labels_in_other_languages_and_rows_of_the_pyramid():
    imported = Imported(
        fari(
            6,
            {
                "АСПЕКТЫ": [block("Text", "Концепция", "Смотритель"), block("Text", "Род", "Из поморов")],
                "Aspectos": [block("Text", "Conceito principal", "Faroleira")],
                "perícias": [
                    block("Skill", "+4 Skills: Lutar, Стрельба", "4"),
                    block("Skill", "+3 Skills:", "3"),
                    block("Text", "Fair (+2)", "Vigor"),
                    block("Skill", "Roubo", "−1 (à noite, +1)"),
                    block("Skill", "Magia", "0"),
                ],
                "Consequências": [block("Text", "Severa", "Perna quebrada", checked=True)],
                "": [
                    block("PointCounter", "Momentum", "2", isMainPointCounter=True),
                    block("PointCounter", "Жетоны судьбы", "5"),
                ],
            },
        )
    )
    assert (imported["high_concept"], [each["text"] for each in imported["aspects"]]) == (
        "Смотритель",
        ["Из поморов", "Faroleira"],
    )
    assert imported["skills"] == {"fight": 4, "shoot": 4, "physique": 2, "burglary": -1}
    assert (imported["consequences"]["severe"]["text"], imported["fate_points"], imported.extras) == (
        "Perna quebrada",
        5,
        {"Momentum": 2},
    )
    for kept in "Род: Из поморов", "(à noite, +1)", "Magia 0", "Ticked: Severa":
        assert kept in imported["notes"]


def test_a_sheet_of_another_game_lands_in_dots_extra_fields_and_notes():
    def dots(label, count):
        return block("DicePool", label, "1d10", commands=["1d10"] * count)

    sections = {
        "Physical": [dots("Strength", 3)],
        "Mental": [dots("Wits", 2)],
        "Health": [block("SlotTracker", "Blood", [{"label": ""}] * 2), block("Numeric", "Humanity", "7")],
    }
    sheet = fari(5, sections) | {"name": ""}
    wolf, fate = Imported(sheet, "werewolf"), Imported(sheet)
    assert (wolf["attributes"]["strength"], wolf["attributes"]["wits"], wolf["notes"]) == (
        3,
        2,
        "Humanity: 7",
    )
    assert (fate.plan.name, fate["skills"], "Strength 3" in fate["notes"]) == ("Unnamed", {}, True)
    assert "Blood" in fate.extras
    assert len(fate.plan.warnings) == 5


def test_a_track_keeps_the_files_length_where_the_game_allows_and_says_so():
    sheet = fari(6, {"Stress": [block("SlotTracker", "Mental", boxes([False, False, False, True]))]})
    core = Imported(sheet)
    assert (core["mental_stress"], core["mental_stress_boxes"]) == ([False, False, False, True], 4)
    assert "The rules would give 2." in core.plan.warnings[0]
    assert "☐1 ☐2 ☐3 ☒4" in Imported(sheet, "fatebr")["notes"]


def test_fco_stunts_extras_and_nameless_entries():
    actor = fco()
    sheet = actor["system"]
    sheet["stunts"]["x"] = {
        "name": "Duelist",
        "linked_skill": "Fight",
        "attack": True,
        "bonus": 2,
        "refresh_cost": 0,
    }
    sheet["skills"] |= {"y": {"name": "Shoot", "rank": 2, "extra_id": "gun"}, "z": {"value": "Orphan"}}
    gun = {"active": True, "description": {"value": "Loud."}, "skills": {"y": {"name": "Shoot", "rank": 2}}}
    actor["items"] = [
        {"name": "Gun", "type": "Extra", "system": gun},
        {"name": "Bow", "type": "Extra", "system": gun | {"active": False}},
    ]
    imported = Imported(actor)
    assert (
        imported["stunts"][1].items() >= {"skill": "fight", "action": "attack", "bonus": 2, "cost": 0}.items()
    )
    assert [(each["name"], each["text"]) for each in imported["extras"]] == [
        ("Gun", "Loud."),
        ("Bow (switched off)", "Loud.\nShoot: 2"),
    ]
    assert (imported["skills"]["shoot"], "Orphan" in imported["notes"]) == (2, True)


def test_fatex_bits_may_lie_past_a_tracks_size():
    actor = fatex()
    next(each for each in actor["items"] if each["type"] == "stress")["system"]["value"] = 0b1001
    assert Imported(actor)["physical_stress"] == [True, False, False, True]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One</p>\n<p>Two<br>Three</p>", "One\nTwo\nThree"),
        ("<ul><li>a</li><li><b>b</b></li></ul>", "- a\n- b"),
        ("&lt;b&gt; &amp;amp; Tom <the Cat> 1 < 2", "<b> &amp; Tom <the Cat> 1 < 2"),
        ('<a href="http://a.example/?x&amp;y">map</a><script>x()</script>', "map (http://a.example/?x&y)"),
        ('<img src="data:image/png;base64,AAAA">', "🖼"),
    ],
)
def test_html_becomes_plain_text(html, text):
    assert prose(html).text == text


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        ({"fariType": "scene", "aspects": {}, "name": "Inn"}, "a Fari scene"),
        ({"fariType": "full", "characters": [], "scenes": []}, "a Fari backup"),
        ({"guard": {"default_name": "Guard", "aspects": {}, "tracks": {}}}, "a character framework"),
        ({"Sail": {"name": "Sail", "overcome": "", "pc": True}}, "a skill list"),
        (fco() | {"type": "Thing"}, "a Foundry container"),
        ({"type": "character", "system": {"abilities": {}}, "items": []}, "a system other than"),
    ],
)
def test_a_file_that_is_no_character_is_told_what_it_seems_to_be(content, seems):
    with pytest.raises(Refusal, match=seems):
        Imported(content)


def test_a_pack_has_an_actor_on_each_line():
    assert len(Imported("\r\n".join(map(json.dumps, [fco(), fatex()])).encode()).plans) == 2


def any_json(chance, depth=2):
    scalars = [
        None,
        True,
        0,
        -1,
        3.5,
        10**30,
        float("nan"),
        "",
        "7",
        "\0\ud800",
        "<b",
        "+4 Skills",
        "x" * 300,
        "data:image/,A",
    ]
    if not depth or chance.random() < 0.6:
        return chance.choice(scalars)
    values = [any_json(chance, depth - 1) for _each in range(chance.randrange(4))]
    keys = chance.sample(
        ["name", "value", "type", "blocks", "pages", "system", "label", "characters"], len(values)
    )
    return values if chance.random() < 0.5 else dict(zip(keys, values, strict=True))


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


def test_any_json_gives_a_character_or_a_sentence():
    chance, outcomes = random.Random(8), set()
    for _each in range(400):
        holder = [deepcopy(chance.choice([*SAMPLES.values(), None]))]
        for _damage in range(chance.randint(1, 12)):
            part = chance.choice(list(containers(holder)))
            part[chance.choice(list(part) if isinstance(part, dict) else range(len(part)))] = any_json(chance)
        try:
            plan = Imported(holder[0], chance.choice(list(SYSTEMS))).plan
        except Refusal as refusal:
            outcomes.add((refusal.status, str(refusal)[-1]))
        else:
            stored = json.dumps(
                [plan.name, plan.values, plan.custom_fields], ensure_ascii=False, allow_nan=False
            )
            outcomes.add(b"\\u0000" not in stored.encode())
    assert outcomes == {True, (400, ".")}


def test_a_backup_brings_every_character_or_none(db):
    cast = gather_for("fate-accelerated")
    portrait = "data:image/png;base64," + base64.b64encode(upload().read()).decode()
    pictured = fari(6, {"": [block("Image", "", portrait), block("Image", "Map", "http://a.example/m.png")]})
    backup = {"fariType": "full", "characters": [SAMPLES["fari-1"], pictured], "scenes": [{"name": "Inn"}]}
    refused = bring(cast.gm, backup, b"{]")
    assert (refused.status_code, cast.campaign.characters.count()) == (400, 3)
    reply = bring(cast.gm, backup).json()
    first, second = reply["characters"]
    assert (first["sheet"]["stress"], second["sheet"]["notes"]) == (MARKS, "Map: http://a.example/m.png")
    assert cast.campaign.characters.get(pk=second["id"]).portrait
    assert "left out: 1 in this file" in reply["warnings"][0]


def test_what_foundry_hid_stays_hidden_even_from_the_player_who_brings_it(db):
    cast, actor = gather_for("fate-core"), fco()
    details = actor["system"]["details"]
    details["notes"] = {"value": "<p>She is the kraken.</p>", "GM": True}
    details["biography"] = {
        "value": 'Born at sea.<section class="secret" id="s"><p>A changeling.</p></section>'
    }
    character, warnings = brought(cast.owner, actor)
    assert "kraken" not in json.dumps([character, warnings])
    seen = {
        who: getattr(cast, who).api.get(f"/api/v1/characters/{character['id']}/").text
        for who in ("other", "gm")
    }
    assert ["changeling" in seen["other"], "changeling" in character["sheet"]["private_notes"]] == [
        False,
        True,
    ]
    assert json.loads(seen["gm"])["sheet"]["gm_notes"] == "She is the kraken."
