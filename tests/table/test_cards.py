"""What each member's cards hold, and who gets one."""

import re

from characters import actions as characters
from destino.table.board import Board
from destino.table.upkeep.actions import end_scene
from scenes.actions import add_npcs
from scenes.in_play import InPlay
from tests.table.fights import fight_in
from tests.table.play import open_scene


def page(person):
    return person.pages.get(person.member.campaign.get_absolute_url()).text


def seated(person):
    return {int(each) for each in re.findall(r'id="seat-(\d+)"', page(person))}


def groups(person):
    person.member.campaign.refresh_from_db()
    return [(each.name, len(each.members)) for each in Board(person.member).areas[0].npc_groups]


def test_every_aspect_on_a_card_is_one_that_the_rules_know(db):
    fight = fight_in("fate-core")
    characters.edit_sheet(fight.gm.member, fight.heroes[0], {"consequences": {"mild": {"text": "Burnt"}}})
    table = InPlay.of(fight.gm.member.campaign).table(fight.gm.member)
    shown = re.findall(r'role="button" tabindex="0" data-aspect="(.*?)">(.*?)<', page(fight.gm))
    assert len(shown) == 4 * 5 + 6 * 2 + 1
    assert all(table.aspect(ref).text == text.replace("&#x27;", "'") for ref, text in shown)
    assert page(fight.gm).count('class="trouble"') == 10


def test_a_player_is_sent_no_aspect_or_stunt_of_an_npc(db):
    fight = fight_in("fate-core")
    characters.edit_sheet(fight.gm.member, fight.foes[0], {"stunts": [{"name": "Bribes"}]})
    assert "Terrified of heights" in page(fight.gm)
    assert f"#character-{fight.foes[0]}-stunts" in page(fight.gm)
    seen = page(fight.players[0])
    assert "Terrified of heights" not in seen
    assert f"#character-{fight.foes[0]}-stunts" not in seen
    assert seen.count("Dead letter office") == 1  # their own, in full


def test_npcs_have_cards_until_scenes_are_used_and_then_only_in_theirs(cast):
    assert seated(cast.gm) == {cast.pc.pk, cast.npc.pk, cast.hidden_npc.pk}
    scene = open_scene(cast, cast.npc)
    assert seated(cast.gm) == seated(cast.owner) == {cast.pc.pk, cast.npc.pk}
    end_scene(cast.gm.member, scene.pk)
    assert seated(cast.gm) == seated(cast.owner) == {cast.pc.pk}
    assert "NPCs in no scene (2)" in page(cast.gm)


def test_like_npcs_fold_only_in_a_crowd_and_hidden_ones_make_no_crowd_for_players(cast):
    scene = open_scene(cast, cast.npc)
    add_npcs(cast.gm.member, scene.pk, "Rat", 5)
    assert groups(cast.gm) == [("", 1)] * 6
    add_npcs(cast.gm.member, scene.pk, "Rat", 1, hidden=True)
    assert groups(cast.gm) == [("Rat", 6), ("", 1)]
    assert groups(cast.owner) == [("", 1)] * 6
