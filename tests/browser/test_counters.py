"""An evening with counters, as a GM and a player on a phone see it."""

from playwright.sync_api import expect

from characters.actions import create_character, rename
from counters.actions import Entry, create_counter, enter
from counters.models import Counter
from destino.table.upkeep.actions import end_session, start_session
from tests.browser.pages import button, dialog, field, log, overhear

UNFIRED = ("Sabotage within", "Broken treaties", "Bloody harvest", "The invasion")


def counter(page, name, of=""):
    return page.locator(".counter").filter(
        has=page.get_by_role("heading", name=name, exact=True), has_text=of
    )


def level(card, name):
    return card.locator(".level").filter(has=card.page.locator(".label", has_text=name))


def marked(within):
    return within.locator('.box[aria-checked="true"]')


def severity(within, name):
    return within.locator(".severities").get_by_role("button", name=name)


def confirm(page, verb):
    button(dialog(page), verb).click()
    expect(dialog(page)).to_have_count(0)


def new_counter(gm, shape, **choices):
    button(gm, "New counter").click()
    field(dialog(gm), "Shape").select_option(label=shape)
    for label, choice in choices.items():
        dialog(gm).locator(f"[name={label}]").select_option(label=choice)
    confirm(gm, "Create")


def test_an_evening_of_counters(cast, visit):
    rename(cast.owner.member, cast.pc.pk, "Ana")
    create_character(cast.other.member, "Bento")
    start_session(cast.gm.member)
    gm, player = (
        visit(cast.gm, f"{cast.table}counters/"),
        visit(cast.owner, f"{cast.table}counters/", phone=True),
    )
    table, her_table = visit(cast.gm, cast.table), visit(cast.owner, cast.table, phone=True)
    heard, heard_at_table = overhear(player), overhear(her_table)

    # 1. One counter for each PC, the goblins, the chase and a hidden invasion.
    new_counter(gm, "A character's situation", home="Each player character")
    new_counter(gm, "Group of foes")
    new_counter(gm, "Chase")
    new_counter(gm, "Invasion", visibility="Nothing")
    expect(gm.locator(".counter")).to_have_count(5)
    expect(player.locator(".counter")).to_have_count(4)
    ana, bento = (counter(gm, "A character's situation", name) for name in ("Ana", "Bento"))
    her_own = counter(player, "A character's situation", "Ana")
    goblins, chase, invasion = (counter(gm, name) for name in ("Group of foes", "Chase", "Invasion"))

    # 2. One click, on that row.
    expect(severity(goblins, "Moderate")).to_contain_text("+1")
    severity(goblins, "Moderate").click()
    expect(marked(level(counter(player, "Group of foes"), "Moderate"))).to_have_count(1)

    # 3. A third Limited lands on Moderate, says why, and can be reworded.
    for condition in "Soaked", "Grazed", "Twisted foot":
        field(ana, "Condition").fill(condition)
        if condition == "Twisted foot":
            expect(severity(ana, "Limited")).to_contain_text("→ Moderate")
        severity(ana, "Limited").first.click()
        expect(ana.locator(".levels")).to_contain_text(condition)
        expect(field(ana, "Condition")).to_have_value("")
    expect(level(her_own, "Moderate")).to_contain_text("Twisted foot Limited was full")
    ana.get_by_role("button", name="Twisted foot").click()
    field(dialog(gm), "Condition").fill("Twisted ankle")
    confirm(gm, "Save")
    expect(level(her_own, "Moderate")).to_contain_text("Twisted ankle")

    # 4. A rockfall on everyone, with overflow worked out for each.
    button(gm, "Mark several").click()
    dialog(gm).get_by_role("radio", name="Moderate").check()
    for name in "Ana", "Bento":
        dialog(gm).get_by_role("checkbox", name=name).check()
    expect(dialog(gm).locator(".chore", has_text="Ana").locator("small:visible")).to_have_text("→ Intense")
    field(dialog(gm), "Condition").fill("Rockfall")
    confirm(gm, "Mark")
    expect(level(her_own, "Intense")).to_contain_text("Rockfall")
    expect(level(bento, "Moderate")).to_contain_text("Rockfall")

    # 5. A Dramatic would finish the goblins, so two boxes by hand.
    expect(severity(goblins, "Dramatic")).to_contain_text("closes it")
    for box in 1, 2:
        goblins.get_by_role("checkbox", name=f"Intense, {box}").click()
        expect(marked(level(goblins, "Intense"))).to_have_count(box)
    expect(marked(counter(player, "Group of foes"))).to_have_count(3)

    # 6. Both tracks in one action. The last level of Capture has a trigger.
    stored = Counter.objects.get(name="Chase")
    cast.gm.api.patch(
        f"/api/v1/counters/{stored.pk}/levels/{stored.order['failure'][-1]}/", {"title": "In irons"}
    )
    button(chase, "Both sides at once").click()
    field(dialog(gm), "Escape").select_option("intense")
    field(dialog(gm), "Capture").select_option("moderate")
    confirm(gm, "Mark")
    expect(counter(player, "Chase")).to_contain_text("Escape 3/10")
    expect(counter(player, "Chase")).to_contain_text("Capture 2/6")

    # 7. A wrong click closes it. Undo reopens it and arms the trigger, which reached the GM alone.
    severity(chase.get_by_role("group", name="Capture"), "Dramatic").click()
    expect(counter(player, "Chase")).to_contain_text("Closed: Capture")
    expect(table.locator("#decisions")).to_contain_text("In irons")
    button(log(table), "Undo").last.click()
    expect(counter(player, "Chase")).to_contain_text("Capture 2/6")
    expect(counter(player, "Chase")).not_to_contain_text("Closed")
    expect(table.locator("#decisions")).not_to_contain_text("In irons")
    expect(chase.locator(".trigger.armed")).to_contain_text("In irons")

    # 8. The invasion moves. Its first trigger is rewritten and revealed.
    severity(invasion, "Limited").click()
    button(table, "Reword it first").click()
    field(dialog(table), "What happens").fill("The envoy's horse comes home alone.")
    confirm(table, "Reveal")
    expect(log(her_table)).to_contain_text("The envoy's horse comes home alone.")

    # 9. They rest. The invasion outlasts the session.
    ana.get_by_role("button", name="Twisted ankle").click()
    confirm(gm, "Remove")
    expect(her_own).not_to_contain_text("Twisted ankle")
    expect(level(her_own, "Intense")).to_contain_text("Rockfall")
    chase.locator("summary").click()
    button(chase, "Archive").click()
    expect(counter(player, "Chase")).to_have_count(0)
    end_session(cast.gm.member)
    start_session(cast.gm.member)
    expect(log(table)).to_contain_text("Session 2 begins.")
    expect(marked(invasion)).to_have_count(1)

    for told in heard(), heard_at_table():
        assert "Rockfall" in told
        assert [secret for secret in (*UNFIRED, "In irons") if secret in told] == []


def chip(page, name):
    return page.locator(".counter-chip", has_text=name)


def test_a_clock_is_made_and_turned_at_the_table(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    button(gm, "New counter").click()
    expect(field(dialog(gm), "Name")).to_be_focused()
    gm.keyboard.type("The ship sails")
    field(dialog(gm), "Segments, for a clock").fill("8")
    confirm(gm, "Create")
    clock = chip(gm, "The ship sails")
    expect(button(clock, "Erase one")).to_be_disabled()
    button(clock, "Mark one").click(click_count=3)
    expect(chip(player, "The ship sails")).to_contain_text("3 of 8")
    button(clock, "Erase one").click()
    expect(player.locator(".wedge.marked")).to_have_count(2)
    expect(chip(player, "The ship sails").get_by_role("button")).to_have_count(0)
    size = clock.bounding_box()
    assert size["width"] <= 240
    assert size["height"] <= 46

    clock.get_by_role("link").click()
    confirm(gm, "Hide")
    expect(player.locator(".counter")).to_have_count(0)


def test_every_other_counter_is_small_at_the_table_and_marked_there(cast, visit):
    for preset in "character", "foes", "chase", "invasion":
        create_counter(cast.gm.member, {"preset": preset, "name": preset})
    gm = visit(cast.gm, cast.table)
    chip(gm, "foes").get_by_role("button", name="Intense").click()
    expect(chip(gm, "foes").get_by_role("button", name="Intense 1/2")).to_be_visible()
    button(chip(gm, "chase").get_by_role("group", name="Capture"), "Moderate +2").click()
    expect(chip(gm, "chase")).to_contain_text("Capture 2/6")
    chip(gm, "character").get_by_role("button", name="Moderate").click()
    field(dialog(gm), "Condition").fill("Soaked")
    confirm(gm, "Mark")
    expect(chip(gm, "character").get_by_role("button", name="Moderate 1/1")).to_be_visible()
    expect(chip(gm, "character")).to_contain_text("Soaked")
    for size in (each.bounding_box() for each in gm.locator(".counter-chip").all()):
        assert size["width"] <= 360
        assert size["height"] <= 80

    # By hand, in its whole card.
    chip(gm, "foes").get_by_role("link").click()
    dialog(gm).get_by_role("checkbox", name="Limited, 3").click()
    expect(chip(gm, "foes").get_by_role("button", name="Limited 1/4")).to_be_visible()

    # Three triggers at once wait their turn.
    button(chip(gm, "invasion"), "Intense +3").click()
    expect(gm.locator("#decisions .ask:visible")).to_contain_text("Whispers from the border")
    expect(gm.locator("#decisions summary")).to_contain_text("(2)")
    button(gm, "Keep it to myself").click()
    expect(gm.locator("#decisions .ask:visible")).to_contain_text("Sabotage within")


def test_the_editor_shapes_a_counter_that_can_be_saved_and_used_again(cast, visit):
    made = create_counter(cast.gm.member, {"preset": "event", "name": "Storm"})
    gm = visit(cast.gm, made.get_absolute_url())
    expect(counter(gm, "Storm")).to_contain_text("Some levels have no trigger yet.")
    button(gm, "Add a level").click()
    top = gm.get_by_role("group", name="Level 4")
    for label, value in ("Boxes", "3"), ("Trigger", "Landfall"):
        field(top, label).fill(value)
        field(top, label).blur()
    expect(counter(gm, "Storm")).to_contain_text("Landfall")
    expect(counter(gm, "Storm").locator(".box")).to_have_count(6)
    button(gm, "Save as a preset").click()
    expect(gm.locator("#toasts")).to_contain_text("Saved as a preset.")
    gm.goto(f"{cast.table}counters/")
    new_counter(gm, "Storm")
    expect(counter(gm, "Storm", "Landfall")).to_have_count(2)


def test_a_player_who_was_offline_finds_the_counter_right(cast, visit, errors):
    errors.allow_lost_connection()
    clock = create_counter(cast.gm.member, {"preset": "clock"})
    player = visit(cast.owner, cast.table)
    player.context.set_offline(True)
    expect(player.locator("#offline")).to_be_visible()
    enter(cast.gm.member, [Entry(clock.pk, "intense")])
    player.context.set_offline(False)
    expect(player.locator(".wedge.marked")).to_have_count(3)
    expect(log(player).get_by_text("Clock")).to_have_count(1)


def test_only_a_clock_asks_for_segments(cast, visit):
    gm = visit(cast.gm, f"{cast.table}counters/")
    button(gm, "New counter").click()
    expect(field(dialog(gm), "Shape")).to_be_visible()
    expect(field(dialog(gm), "Segments, for a clock")).to_be_hidden()
    field(dialog(gm), "Shape").select_option("clock")
    expect(field(dialog(gm), "Segments, for a clock")).to_be_visible()
