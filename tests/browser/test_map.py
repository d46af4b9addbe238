from itertools import combinations, product

from playwright.sync_api import expect

from campaigns.pictures import read_picture
from scenes import actions as scenes
from scenes.maps.layout import Box
from scenes.models import Scene
from tests.browser.pages import button, log, show_tab, submit
from tests.characters.pictures import encoded, upload
from tests.table.play import open_scene


def zone(page, name):
    return page.locator(".map").get_by_role("group", name=name, exact=True)


def token(page, character):
    return page.locator(f".map [data-character='{character.pk}']")


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold(page, element, to):
    page.mouse.move(*middle(element))
    page.mouse.down()
    page.mouse.move(*to, steps=3)


def fingers(page):
    """Gives a function that lands fingers on the first points, slides them to the second and lifts them."""
    session = page.context.new_cdp_session(page)

    def slide(starts, ends):
        halfway = [
            ((x + to_x) / 2, (y + to_y) / 2) for (x, y), (to_x, to_y) in zip(starts, ends, strict=True)
        ]
        for kind, points in ("Start", starts), ("Move", halfway), ("Move", ends), ("End", []):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    return slide


def test_a_token_moves_by_mouse_keyboard_and_finger_whatever_is_redrawn_meanwhile(cast, visit):
    scene = open_scene(cast, cast.npc).pk
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table, phone=True)
    show_tab(player, "scene")
    hold(gm, token(gm, cast.npc), middle(zone(gm, "Hold")))
    slide = fingers(player)
    slide([middle(token(player, cast.pc))], [middle(zone(player, "Deck"))])
    expect(zone(gm, "Deck")).to_contain_text("Iara Valente")
    gm.mouse.up()
    expect(zone(player, "Hold")).to_contain_text("Toll captain")
    expect(log(gm)).to_contain_text("Toll captain moves to Hold")
    expect(gm.locator("#point, .map-ghost").locator("visible=true")).to_have_count(0)

    token(gm, cast.pc).press("ArrowRight")
    scenes.put_in_scene(cast.gm.member, scene, cast.npc.pk, "Deck")
    expect(zone(gm, "Deck")).to_contain_text("Toll captain")
    expect(button(gm, "Move here: Hold")).to_be_focused()
    gm.keyboard.press("Enter")
    expect(zone(gm, "Hold")).to_contain_text("Iara Valente")
    expect(token(gm, cast.pc)).to_be_focused()

    stage, (x, y) = player.locator(".map-stage"), middle(player.locator(".map-view"))
    width = stage.bounding_box()["width"]
    slide([(x - 20, y + 110), (x + 20, y + 110)], [(x - 60, y + 110), (x + 60, y + 110)])
    assert stage.bounding_box()["width"] > 1.4 * width


def test_the_gm_draws_on_the_map_and_players_follow(cast, visit):
    scene = open_scene(cast).pk
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    button(gm, "New zone").click()
    submit(gm, "Add", {"Name": "Bilge", "Hidden from the players": True})
    zone(gm, "Bilge").hover()
    button(zone(gm, "Bilge"), "Link to another zone").click()
    submit(gm, "Add", {"To": "Hold", "What lies between": "Trapdoor", "Difficulty": "2"})
    expect(gm.locator(".link-words")).to_have_text("Trapdoor · +2")

    was, name = Scene.objects.get(pk=scene).map.boxes()["Deck"], button(gm, "Change: Deck")
    x, y = middle(name)
    hold(gm, name, (x + gm.locator(".map-stage").bounding_box()["width"] / 20, y))
    gm.mouse.up()
    expect(zone(player, "Deck")).to_have_attribute(
        "data-box", f"{was.x + 5} {was.y} {was.width} {was.height}"
    )
    name.press("Shift+ArrowLeft")
    expect(zone(player, "Deck")).to_have_attribute(
        "data-box", f"{was.x + 5} {was.y} {was.width - 2} {was.height}"
    )
    assert [word for word in ("Bilge", "Trapdoor") if word in player.content()] == []
    button(gm, "Reveal: Bilge").click()
    expect(player.locator(".link-words")).to_have_text("Trapdoor · +2")


def test_a_picture_is_shown_whole_and_a_zoom_outlasts_a_redraw(cast, visit):
    scene = open_scene(cast, cast.npc).pk
    scenes.set_picture(cast.gm.member, scene, read_picture(upload(encoded(size=(900, 300)))))
    gm = visit(cast.gm, f"/scenes/{scene}/")
    picture, view = gm.locator(".map-picture"), gm.locator(".map-view")
    whole = picture.bounding_box()
    assert [round(whole["width"]), round(whole["height"] * 3)] == [round(view.bounding_box()["width"])] * 2

    gm.mouse.move(whole["x"] + 4, whole["y"] + 4)
    gm.mouse.wheel(0, -120)
    expect(gm.locator(".map.is-zoomed")).to_be_visible()
    button(gm, "Zoom in").click()
    before = picture.bounding_box()
    x, y = middle(view)[0], view.bounding_box()["y"] + 4
    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x - 50, y, steps=2)
    gm.mouse.up()
    panned = picture.bounding_box()
    assert round(before["x"] - panned["x"]) == 50
    scenes.put_in_scene(cast.gm.member, scene, cast.npc.pk, "Hold")
    expect(zone(gm, "Hold")).to_contain_text("Toll captain")
    assert picture.bounding_box() == panned


def boxes(page, selector):
    return [Box(**each.bounding_box()) for each in page.locator(f".map {selector}:visible").all()]


def test_nothing_covers_a_token_or_a_name_over_a_narrow_picture(cast, visit):
    scene, member = open_scene(cast, cast.npc).pk, cast.gm.member
    for zone_id, x in zip(
        [each.id for each in Scene.objects.get(pk=scene).map.zones.values()], (2, 36), strict=True
    ):
        scenes.change_zone(member, scene, zone_id, {"x": x, "y": 35, "width": 28, "height": 30})
    scenes.add_zone(member, scene, {"name": "Forecastle", "x": 70, "y": 35, "width": 28, "height": 30})
    scenes.add_link(member, scene, {"from": "Deck", "to": "Hold", "words": "Anchor chain", "difficulty": 2})
    scenes.add_link(member, scene, {"from": "Deck", "to": "Forecastle", "words": "Service tunnel"})
    for npc in scenes.add_npcs(member, scene, "Deckhand", 4):
        scenes.put_in_scene(member, scene, npc.pk, "Hold")
    gm = visit(cast.gm, cast.table)
    picture = {"name": "mast.png", "mimeType": "image/png", "buffer": encoded(size=(100, 900))}
    gm.locator(".map").get_by_label("Choose a picture").set_input_files(picture)
    expect(gm.locator(".map-picture")).to_have_js_property("naturalWidth", 100)

    player = visit(cast.owner, cast.table, phone=True)
    show_tab(player, "scene")
    for page in gm, player:
        expect(page.locator(".link-words:visible")).to_have_count(2)
        assert not any(one.overlap(other) for one, other in combinations(boxes(page, ".zone"), 2))
        held = boxes(page, ".zone :is(.map-token, .zone-name)")
        assert not any(one.overlap(other) for one, other in product(boxes(page, ".link-words"), held))
        names = page.locator(".zone-name")
        assert names.evaluate_all("names => names.every(name => name.scrollWidth <= name.clientWidth)")
        turns = page.locator(".map-link polyline").evaluate_all(
            "lines => lines.map(line => line.points.length - 2)"
        )
        assert sorted(turns) == [0, 2]  # one goes round the Hold
    assert {each.width for each in boxes(player, ".zone .token")} == {44}
