import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles.finders import find

from campaigns.pictures import read_picture
from campaigns.undo import undo
from characters import actions
from characters.tokens import Colour, initials
from journal import actions as journal
from rules.refusals import Refused
from scenes import actions as scenes
from tests.cast import page_of, route_of
from tests.characters.files import brought, frozen
from tests.characters.pictures import upload
from tests.play.game import Game


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Iara", "Ia"),
        ("Deckhand 2", "D2"),
        ("Deckhand 12", "D12"),
        ("Marina Sardinha", "MS"),
        ("boy in the rigging", "BR"),
        ("Сержант Ветрова", "СВ"),
        ("И\u0306орик", "Йо"),
        ("X", "X"),
        ("“Doc” (retired)", "DR"),
        ("R2-D2", "R2"),
        ("Ana 🔥", "An"),
        ("🐺 Wolf", "🐺"),
        ("👩🏽‍🚀👩🏽‍🚀", "👩🏽‍🚀"),
        ("🇧🇷", "🇧🇷"),
        ("???", "?"),
        ("", "?"),
    ],
)
def test_initials(name, shown):
    assert initials(name) == shown


def test_the_first_of_some_npcs_does_not_pass_for_a_numbered_one(cast):
    shown = {"Drowned sailor": "Ds", "Drowned one": "Do", "Дикий зверь": "Дз", "Night watchman": "NW"}
    assert {name: actions.create_character(cast.gm.member, name, "npc").initials for name in shown} == shown
    assert actions.create_character(cast.gm.member, "Marina Sardinha").initials == "MS"


def test_white_meets_aa_on_every_colour():
    css = Path(find("css/tokens.css")).read_text()
    tints = dict(re.findall(r"\.tint-(\w+) \{ --tint: (.+);", css))
    assert list(tints) == Colour.values
    for tint in re.findall(r"#(\w{6})", str(tints)):
        red, green, blue = (((each / 255 + 0.055) / 1.055) ** 2.4 for each in bytes.fromhex(tint))
        assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5, tint


def colour_of(cast, character):
    return cast.gm.api.get(route_of(character)).json()["colour"]


def test_player_characters_are_dealt_different_colours_until_they_run_out(cast):
    dealt = [actions.create_character(cast.other.member, "Bento").colour for _ in range(10)]
    assert [cast.pc.colour, *dealt] == [*Colour.values[:10], "rust"]
    assert cast.npc.colour == "slate"


def test_a_colour_is_free_again_once_its_character_has_retired(cast):
    bento = actions.create_character(cast.other.member, "Bento")
    actions.set_retired(cast.owner.member, cast.pc.pk, True)
    assert actions.create_character(cast.owner.member, "Heir").colour == "rust"
    assert colour_of(cast, bento) == "blue"


def test_the_migration_deals_them_to_those_who_were_there(cast):
    bento = actions.create_character(cast.other.member, "Bento")
    actions.set_retired(cast.owner.member, cast.pc.pk, True)
    cast.campaign.characters.update(colour="slate")
    import_module("characters.migrations.0002_colour").deal_colours(apps, None)
    assert [colour_of(cast, each) for each in (bento, cast.pc, cast.npc)] == ["rust", "blue", "slate"]


def test_copies_of_an_npc_share_its_colour_and_those_of_a_pc_get_their_own(cast):
    actions.set_colour(cast.gm.member, cast.npc.pk, "red")
    assert [each.colour for each in actions.clone(cast.gm.member, cast.npc.pk, 2)] == ["red", "red"]
    assert [each.colour for each in actions.clone(cast.gm.member, cast.pc.pk, 2)] == ["blue", "green"]


def test_an_npc_wears_the_colour_of_whoever_it_is_handed_to_until_that_is_undone(cast):
    actions.create_character(cast.other.member, "Bento")
    handed = []
    for owner, colour in (cast.owner.member.pk, "rust"), (cast.other.member.pk, "blue"), (None, "slate"):
        assert cast.gm.api.patch(route_of(cast.npc), {"owner": owner}).json()["colour"] == colour
        handed.append(cast.last_event)
    for colour in "blue", "rust", "slate":
        undo(cast.gm.member, handed.pop())
        assert colour_of(cast, cast.npc) == colour
    assert cast.campaign.characters.get(pk=cast.npc.pk).owner is None


def test_a_chosen_colour_and_a_player_characters_outlast_a_hand_over(cast):
    actions.create_character(cast.other.member, "Bento")
    actions.set_colour(cast.gm.member, cast.npc.pk, "olive")
    for each in cast.npc, cast.pc:
        actions.hand_over(cast.gm.member, each.pk, cast.other.member.pk)
    assert [colour_of(cast, each) for each in (cast.npc, cast.pc)] == ["olive", "rust"]


def test_its_player_changes_it_and_takes_that_back(cast):
    assert cast.other.api.patch(route_of(cast.pc), {"colour": "teal"}).status_code == 403
    assert cast.owner.api.patch(route_of(cast.pc), {"colour": "teal"}).json()["colour"] == "teal"
    told = cast.other.feed()[-1]
    assert (told["data"]["before"], told["data"]["after"]) == ("rust", "teal")
    assert "<del>Rust</del> <ins>Teal</ins>" in cast.owner.pages.get(page_of(cast.pc, "history/")).text
    undo(cast.owner.member, told["number"])
    assert colour_of(cast, cast.pc) == "rust"


def test_an_undo_leaves_a_later_choice_alone(cast):
    for colour in ("teal", "plum"):
        actions.set_colour(cast.gm.member, cast.pc.pk, colour)
    with pytest.raises(Refused):
        undo(cast.gm.member, cast.last_event - 1)
    assert colour_of(cast, cast.pc) == "plum"


@pytest.mark.parametrize("colour", ["#ff0000", "", "Teal"])
def test_any_other_colour_is_refused(cast, colour):
    assert list(cast.owner.api.patch(route_of(cast.pc), {"colour": colour}).json()["fields"]) == ["colour"]
    assert cast.owner.click(page_of(cast.pc, "colour/"), {"colour": colour}).status_code == 400


def test_a_character_file_brings_its_colour(cast):
    actions.set_colour(cast.owner.member, cast.pc.pk, "teal")
    file = cast.owner.api.get(route_of(cast.pc, "export/")).content
    assert brought(cast.other, file)[0]["colour"] == "teal"
    npc = cast.other.api.get(route_of(cast.npc, "export/")).content
    assert brought(cast.other, npc)[0]["colour"] == "rust"  # as their own, and so not slate


def test_an_unknown_colour_in_a_file_goes_to_the_notes(cast):
    character, _warnings = brought(cast.other, frozen(colour="sea green"))
    assert (character["colour"], "sea green" in character["sheet"]["private_notes"]) == ("blue", True)


def edges(cast, person):
    return re.findall(r"voiced tint-(\w+)", person.pages.get(cast.table).text)


def test_earlier_lines_follow_the_colour_and_the_portrait(cast):
    journal.say(cast.owner.member, "Ahoy", cast.pc.pk)
    scenes.roll(cast.owner.member, "2d6", cast.pc.pk)
    journal.say(cast.owner.member, "Back in five")
    assert edges(cast, cast.other) == ["rust", "rust"]
    actions.set_colour(cast.owner.member, cast.pc.pk, "teal")
    assert edges(cast, cast.other) == ["teal", "teal"]
    actions.set_portrait(cast.owner.member, cast.pc.pk, read_picture(upload()))
    assert cast.other.pages.get(f"{cast.table}history/").text.count(page_of(cast.pc, "portrait/")) == 2
    actions.delete_character(cast.owner.member, cast.pc.pk)
    assert page_of(cast.pc, "portrait/") not in cast.other.pages.get(cast.table).text


def test_an_unseen_attacker_has_no_token_and_no_colour_for_players(cast, dice):
    game = Game(cast, dice)
    actions.set_colour(cast.gm.member, cast.npc.pk, "olive")
    game.captain.attack(game.iara, 1)
    assert edges(cast, cast.owner) == ["olive"]
    actions.set_hidden(cast.gm.member, cast.npc.pk, True)
    page = cast.owner.pages.get(cast.table).text
    assert edges(cast, cast.gm) == ["olive"]
    assert "Someone unseen" in page
    assert "olive" not in page
    assert 'data-initials="TC"' not in page
