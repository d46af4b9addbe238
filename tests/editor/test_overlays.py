"""The editor of a built-in game."""

import re
from html import unescape

import pytest
from django.http import QueryDict

from campaigns import actions
from characters import actions as characters
from characters.models import Character
from destino.editor.saving.actions import save_draft
from destino.editor.saving.proposal import Proposal
from rules.definitions import file
from rules.definitions.game import BuiltIn, Reset
from rules.definitions.merging import Merge
from rules.overlays import empty_overlay
from rules.overlays.hiding import with_hidden
from rules.systems import SYSTEMS
from tests.editor.conftest import Editor

CONDITION, SKILLS = "within.condition.character", "within.skills.character"


@pytest.fixture
def fate(db):
    return Editor(system="fate-condensed")


def hide(editor, part, key, sheet="character", **asked):
    return editor.gm.click(editor.url("game-hide"), {"part": part, "key": key, "sheet": sheet, **asked})


def line_of(page, part, key):
    return unescape(re.search(f'id="built-in-{part}-{key}".*?</form>', page, re.DOTALL)[0])


def layout(editor, **stored):
    rules = editor.draft.rules
    return {
        each.key: [f.key for f in each.fields] for each in rules.sheet(stored, rules.options({})).sections
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_outline_has_the_games_own_parts_in_order(db, system):
    editor, game = Editor(system=system), SYSTEMS[system]
    page = editor.page()
    sections = [each.key for each in game.sections({}, game.options({}), npc=False)]
    assert re.findall(r'id="built-in-section-(\w+)"', page)[: len(sections)] == sections
    assert re.findall(r'id="built-in-move-([\w-]+)" hx', page) == [each.key for each in game.moves]
    assert "Turn order" not in page
    assert ("An aspect" in editor.page(place=CONDITION, add="")) == bool(game.aspect_rules)


def test_a_part_is_hidden_and_shown_in_one_click(fate):
    assert hide(fate, "field", "extras", hidden="on").status_code == 204
    assert layout(fate)["extras"] == []
    assert "Show: Extras" in line_of(fate.page(), "field", "extras")
    hide(fate, "field", "extras")
    assert not fate.draft.has_changes


def test_what_the_rules_need_says_so_and_stays(fate):
    assert "the rules need it" in line_of(fate.page(), "field", "fate_points")
    assert hide(fate, "field", "fate_points", hidden="on").status_code == 400
    assert hide(fate, "field", "nonsense", hidden="on").status_code == 404
    assert hide(fate, "field", "extras", "nonsense", hidden="on").status_code == 404


def test_a_new_name_is_given_changed_and_taken_away(fate):
    assert fate.send("built_in", "trait-shoot", label="Blast") == "#built-in-trait-shoot"
    again = QueryDict(re.search(r'href="\?(.*?)"', line_of(fate.page(), "trait", "shoot"))[1])
    fate.send(again["place"], label="Zap")
    assert fate.draft.rules.game.built_in == (BuiltIn(part="trait", key="shoot", label="Zap"),)
    fate.send(again["place"], label="")
    assert not fate.draft.has_changes


def test_additions_start_like_the_games_own_and_join_its_sections(fate):
    fate.send(SKILLS, "ratings", traits="Psionics, Shoot!")
    fate.send(CONDITION, "pool", label="Psi", maximum="psionics + will")
    fate.send("rolls", "beat", label="Probe")
    game, sheet = fate.draft.rules.game, layout(fate)
    powers, skills = (
        fate.part("sections.skills.fields.powers"),
        SYSTEMS["fate-condensed"].sheet({}, fate.member.campaign.options).fields["skills"],
    )
    assert (powers.low, powers.high) == (skills.low, skills.high)
    assert [each.key for each in powers.traits] == ["psionics", "shoot_2"]
    assert (sheet["skills"], "psi" in sheet["condition"]) == (["skills", "powers"], True)
    assert game.resets == (Reset("session_start", "psi"),)
    assert [(each.count, each.sides) for each in game.rolls[0].dice] == [(4, "F")]
    assert game.rolls[0].inputs[0].among == ("powers",)


@pytest.mark.parametrize("system", ["squad", "werewolf"])
def test_every_common_roll_that_is_offered_can_be_added_as_it_opens(db, system):
    editor = Editor(system=system)
    offered = re.findall(
        r'class="card" href="\?place=rolls&amp;add=(\w+)"', editor.page(place="rolls", add="")
    )
    for key in offered:
        editor.send("rolls", key, label=key)
    assert len(editor.draft.rules.game.rolls) == len(offered) > 5


def test_a_pools_form_has_its_refresh(fate):
    psi = "sections.condition.fields.psi"
    fate.send(CONDITION, "pool", label="Psi")
    fate.send(psi, refill="scene")
    assert fate.draft.rules.game.resets == (Reset("scene", "psi"),)
    assert fate.attempt(psi, refill="often").status_code == 400
    fate.arrange(psi, do="remove")
    assert not fate.draft.has_changes


def test_the_sample_and_the_tryout_follow_the_campaigns_options(fate):
    actions.change_campaign(fate.member, options={"skill_list": ["fight", "Piloting"]})
    fate.send("rolls", "beat", label="Dodge")
    assert "Piloting" in fate.gm.pages.get(fate.url("game-sample", "ratings/skills/")).text
    tried = fate.gm.click(fate.url("game-try") + "?roll=dodge", {}).text
    assert "Piloting" in tried
    assert "Burglary" not in tried


def test_the_review_says_that_hiding_and_renaming_lose_nothing(fate):
    ana = characters.create_character(fate.member, "Ana", "pc")
    fate.gm.api.patch(f"/api/v1/characters/{ana.pk}/", {"sheet": {"trouble": "In debt"}}, format="json")
    hide(fate, "field", "trouble", hidden="on")
    fate.send("built_in", "field-fate_points", label="Luck")
    impact = Proposal(fate.member).impact
    assert [(str(each.name), each.detail) for each in impact.parts] == [
        ("Trouble", "Hidden. Sheets keep what is written in it"),
        ("Luck", "Was “Fate points”"),
    ]
    assert [each.text for each in impact.by_character[ana]] == [
        "“Trouble” leaves the sheet. What it holds is kept, and comes back with it."
    ]
    save_draft(fate.member)
    hide(fate, "field", "trouble")
    assert [each.code for each in Proposal(fate.member).impact.by_character[ana]] == ["returned"]


def test_a_ship_is_one_form_away_and_goes_with_all_its_parts(fate):
    assert fate.send("sheets", "ship", label="Starship") == "?sheet=ship"
    assert layout(fate, sheet_type="ship")["section-ship"] == [
        "ship_concept",
        "ship_trouble",
        "systems",
        "hull",
    ]
    assert list(layout(fate, sheet_type="ship"))[:3] == ["face", "section-ship", "condition"]
    hide(fate, "field", "stunts", "ship", hidden="on")
    assert ("stunts" in layout(fate)["stunts"], "stunts" in layout(fate, sheet_type="ship")["stunts"]) == (
        True,
        False,
    )
    assert "Starship" in fate.page(sheet="ship")
    assert fate.arrange("sheets.ship", do="remove").status_code == 204
    assert (fate.draft.rules.game.sections, fate.draft.rules.game.built_in) == ((), ())


def test_the_ship_is_named_as_the_game_is_saved(fate):
    fate.send("sheets", "ship", label="Ship")
    assert 'name="first-ship"' in fate.gm.pages.get(fate.url("game-review")).text
    sent = {"seen": Proposal(fate.member).tag}
    assert fate.gm.click(fate.url("game-review"), sent | {"first-ship": "K" * 500}).status_code == 400
    assert fate.gm.click(fate.url("game-review"), sent | {"first-ship": "Kestrel"}).status_code == 200
    [ship] = Character.objects.filter(campaign=fate.member.campaign_id)
    assert (ship.name, ship.sheet.is_shared) == ("Kestrel", True)


def test_two_gms_hide_parts_that_share_a_key():
    start = file.read(empty_overlay(SYSTEMS["fate-core"]))
    mine, theirs = (with_hidden(start, part, "extras", ["character"]) for part in ("section", "field"))
    merged = file.from_data(Merge(start, mine, theirs).data)
    assert set(merged.built_in) == {*mine.built_in, *theirs.built_in}


@pytest.mark.parametrize(
    ("kind", "typed", "refusal"),
    [
        ("ratings", {"traits": "Magic, fight"}, "already has “fight”, under “Skills”"),
        ("number", {"label": "Fight"}, "already has “Fight”"),
        ("pool", {"label": "Psi", "maximum": "2 + 1/0"}, "divides by 0"),
    ],
)
def test_a_slip_does_not_go_into_the_draft(fate, kind, typed, refusal):
    assert refusal in fate.attempt(SKILLS, kind, **typed).text
    assert not fate.draft.has_changes


def test_a_track_starts_as_secret_as_the_games_own_harm(db):
    editor = Editor(system="werewolf")
    editor.send("fields", "hit-track", label="Taint")
    assert editor.draft.rules.game.sections[0].fields[0].seen_by == "sheet"


def test_the_review_says_that_a_hidden_field_is_shown_again(fate):
    characters.create_character(fate.member, "Ana", "pc")
    hide(fate, "field", "mental_stress", hidden="on")
    actions.save_game(fate.member, fate.draft.text)
    actions.discard_draft(fate.member)
    hide(fate, "field", "mental_stress")
    assert "“Mental stress” is shown again." in fate.gm.pages.get(fate.url("game-review")).text


@pytest.mark.parametrize(("system", "invokes"), [("fatebr", [True, True]), ("squad", [])])
def test_a_common_roll_can_be_invoked_on_where_that_has_a_price(db, system, invokes):
    editor = Editor(system=system)
    editor.send("rolls", "beat", label="Probe")
    assert [each.invokes for each in editor.draft.rules.game.rolls[0].options] == invokes
