import re

from scenes.actions import place_aspect, put_in_scene
from tests.table.play import fight
from tests.table.test_region_costs import deliver


def test_a_move_sends_its_line_and_the_map_alone(cast):
    scene = fight(cast, cast.pc, cast.npc).scene_id
    place_aspect(cast.gm.member, scene, {"text": "Bilge water", "zone": "Hold"})
    put_in_scene(cast.owner.member, scene, cast.pc.pk, "Hold")
    queries, renders, sent = deliver(cast, cast.campaign.events.latest("number"), devices=1)
    assert queries <= 10
    assert renders <= 6  # a line for GMs and one for the rest, and each member's map
    assert set(re.findall('hx-swap-oob="(.*?)"', sent)) == {"log:#lines", f"morph:#map-{scene}"}
